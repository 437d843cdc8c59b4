"""The bots' search, on games so small that their values are known."""

import pytest

from facedown_plugins.bots.search import Horizon, Position, Search


class TakeAway(Horizon):
    """Two sides take one to three of some sticks, and the last stick wins."""

    def position(self, step):
        sticks, side = step
        return Position((side, 1 - side), sticks or None, side)

    def ways(self, step):
        sticks, side = step
        return {str(n): [(1.0, (sticks - n, 1 - side))] for n in (1, 2, 3) if n <= sticks}


class Rolls(Horizon):
    """A six wins, a one loses, and any other face is rolled again. To stop is worth `stop`."""

    def __init__(self, stop):
        self.worths = {"six": 1.0, "one": 0.0, "stop": stop}

    def position(self, step):
        return Position((self.worths.get(step, 0.0),), 0 if step == "roll" else None)

    def ways(self, step):
        return {"roll": [(1 / 6, "six"), (1 / 6, "one"), (4 / 6, "roll")], "stop": [(1.0, "stop")]}


def test_each_camp_plays_for_itself_and_a_position_is_searched_once():
    horizon = TakeAway()
    search = Search(horizon)
    assert search.values(horizon.ways((2001, 0))) == {"1": 1, "2": 0, "3": 0}
    assert len(search.positions) < 2 * 2001


@pytest.mark.parametrize(("stop", "worth"), [(0.2, 1 / 2), (0.8, 1 / 6 + 4 / 6 * 0.8)])
def test_play_in_circles_settles_on_its_true_worth(stop, worth):
    horizon = Rolls(stop)
    values = Search(horizon).values(horizon.ways("roll"))
    assert values == pytest.approx({"roll": worth, "stop": stop}, abs=1e-5)


def test_it_grows_from_the_most_urgent_position():
    search = Search(TakeAway())
    search.at((9, 0))
    for _ in range(2):
        search.grow()
    assert {key for key, position in search.positions.items() if position.ways} == {(9, 0), (8, 1)}
