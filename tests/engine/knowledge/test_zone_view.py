"""The view and the events that have only zones, against the documented ones."""

from itertools import islice

import pytest

from facedown.engine.game import zone_events, zone_view
from facedown.plugin import BOTTOM, OUT, Step
from tests.support import SHIPPED, plugin, random_play, ruleset


def sizes(view):
    return [sum(map(bool, zone["places"])) for zone in view["zones"]]


@pytest.mark.parametrize("name", SHIPPED)
def test_the_addresses_of_events_and_moves_lead_into_the_zones(name):
    game = ruleset(name).new_game(None, 3)
    counts, since = sizes(zone_view(game, 0)), len(game.events(0))
    for _ in islice(random_play(game, 3), 40):
        view, events = zone_view(game, 0), zone_events(game, 0, since)
        since += len(events)
        for event in (event for event in events if event["kind"] == "moved"):
            counts[event["from"]["zone"]] -= 1
            if view["zones"][event["to"]["zone"]]["rows"] is None:
                on_top = counts[event["to"]["zone"]]
                assert event["to"]["index"] == (0 if "bottom" in event["to"] else on_top)
            counts[event["to"]["zone"]] += 1
        assert counts == sizes(view)
        for move in (move for move in view["moves"] if "cell" in (move["target"] or {})):
            assert view["zones"][0]["names"][move["at"]["index"]] == move["target"]["cell"]


def test_a_plugins_spots_and_the_documented_places_count_a_stack_from_its_top(load):
    class Rummage(Step):
        word = example = "rummage"

        def run(self, state):
            state.peek(("stack", 0, 1))
            state.move_tile(("stack", 0, 0), ("stack", 1, BOTTOM))
            state.move_tile(("stack", 0, 1), OUT)
            state.move_tile(state.layout.stacks[1].first, state.layout.out.first)

    game = load("{extends: plains-walker, setup: [rummage]}", x=plugin(steps=[Rummage])).new_game(2)
    first, second = game.view(0)["stacks"][:2]

    def places(events):
        return [event[key] for event in events[:4] for key in ("at", "from", "to") if key in event]

    top = {"stack": 0, "bottom": False}
    assert places(game.events(0)) == [
        {**top, "depth": 1},
        *(top, {"stack": 1, "bottom": True}),
        *({**top, "depth": 1}, {"out": True}),
        *({"stack": 1, "bottom": False, "depth": second}, {"out": True}),
    ]
    indexes = [place["index"] for place in places(zone_events(game, 0))]
    assert indexes == [first, first + 1, 0, first - 1, 0, 0, 1]
