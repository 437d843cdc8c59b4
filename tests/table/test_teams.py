import pytest

from facedown import SetupError, Table
from tests.support import ruleset, saves_folder

PARKS = ruleset("plains-walker")


@pytest.mark.parametrize(
    ("sizes", "sides", "movers"),
    [
        ((3, 2), ((0, 2, 4), (1, 3)), [0, 1, 2, 3, 4, 1]),
        ((2, 3), ((0, 2), (1, 3, 4)), [0, 1, 2, 3, 0, 4]),
        ((1, 3), ((0,), (1, 2, 3)), [0, 1, 0, 2, 0, 3]),
        ((2, 1, 2), ((0, 3), (1,), (2, 4)), [0, 1, 2, 3, 1, 4]),
    ],
)
def test_teams_of_given_sizes_alternate_and_their_members_rotate(sizes, sides, movers):
    game, by_turn = PARKS.new_game(sum(sizes), 1, sizes), {}
    while game.turn <= len(movers):
        by_turn[game.turn] = game.seat
        assert game.view(game.seat)["moves"]
        game.play(game.legal_moves()[0])
    assert (game.sides, [by_turn[turn + 1] for turn in range(len(movers))]) == (sides, movers)


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ((2, 2), "5 players cannot form"),
        ((5, 0), "5 players cannot form"),
        ((), "2 to 3 teams, not 0"),
        ((2, "3"), "size is a whole number"),
    ],
)
def test_sizes_that_do_not_fit_are_refused(sizes, message):
    with pytest.raises(SetupError, match=message):
        PARKS.new_game(5, 1, sizes)


def test_bots_in_a_smaller_first_team_finish_a_resumed_game_and_a_rematch_keeps_the_teams():
    with Table(PARKS, ["bot:child"] * 5, teams=[2, 3], seed=1, save=True) as table:
        for _ in range(40):
            table.play(table.bot_move())
    with Table.resume(next(saves_folder().glob("*.json"))) as table:
        while table.result is None:
            table.play(table.bot_move())
        with table.again() as rematch:
            assert [side["seats"] for side in rematch.view(None)["sides"]] == [[0, 2], [1, 3, 4]]
