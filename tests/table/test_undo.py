import pytest

from facedown import Table
from facedown.presenting.stage import Stage
from tests.plugins.test_zone_words import TABLE
from tests.support import ruleset

FOREST = "{extends: plains-walker, abilities: {forest: {active: true}}}"


def after(rules, *moves, seats=("Ann", "Bo")):
    table = Table(rules, seats, seed=1)
    for move in moves:
        table.play(move)
    return table


@pytest.mark.parametrize("rival", ["Bo", "bot:random"])
def test_a_pick_stays_once_a_rival_has_picked(rival):
    table = after(ruleset("grand-tour"), "draft tidewater/sun", seats=("Ann", rival))
    assert table.undo_seat == 0
    table.play("draft tidewater/water")
    if rival == "Bo":
        table.undo()
    assert table.undo_seat is None


def test_own_moves_in_a_row_go_back_one_by_one():
    picks = (f"draft tidewater/{slot}" for slot in ("sun", "water", "forest"))
    table = after(ruleset("grand-tour"), *picks)
    table.undo()
    table.undo()
    assert (table.moves, table.undo_seat) == (["draft tidewater/sun"], None)


@pytest.mark.parametrize("last", ["swap", "keep"])
def test_there_is_no_second_look_after_a_secret_swap(load, last):
    assert after(load(FOREST), "use forest").undo_seat == 0
    assert after(load(FOREST), "use forest", "peek a1", "peek b1", last).undo_seat is None


def test_a_guess_that_only_an_ending_tests_cannot_be_made_again(load):
    rules = load("""
        tiles: []
        variables: {code: {holds: name, lasts: game}}
        setup: [name: {among: [1, 2, 3], secret: true, as: code}, play_next: next]
        turn: [name: {among: [1, 2, 3], as: guess}, name: {among: [on], as: rest}]
        end: [{when: {is: [$guess, $code]}, winners: achiever}]
    """)
    table = after(rules, "name 3", "name 1")
    assert (table.seat, table.result, table.undo_seat) == (1, None, None)


@pytest.mark.parametrize(
    ("then", "stays"),
    [
        ("say: Hello", False),
        ("send: {cells: {top: deck}, to: {hand: next}}", True),
        ("send: {cells: {top: deck}, to: hand}", True),
        ("shuffle: deck", True),
    ],
)
def test_a_move_stays_if_anyone_learns_what_its_maker_could_not_see(load, then, stays):
    table = after(load(TABLE % f"name: {{among: [1, 2], as: n}}, {then}"), "name 1")
    assert (table.undo_seat is None) == stays


def test_everyone_is_told_who_took_back_what():
    table = after(ruleset("grand-tour"), "draft tidewater/sun")
    stages = [Stage(table, people) for people in ((), (1,), (0, 1))]
    name = table.view(None)["sides"][0]["ability_texts"]["sun"]["name"]
    table.undo()
    for stage in stages:
        [moment] = stage.latest()
        assert moment.text == f"Ann takes back a move: \u201cAnn gets {name}.\u201d"
        assert moment.view["sides"][0]["abilities"] == {}


def test_a_secret_that_is_taken_back_is_not_told(load):
    table = after(load(TABLE % "name: {among: [7, 8], secret: true, as: n}"), "name 7")
    stage = Stage(table, (1,))
    table.undo()
    assert "something in secret" in stage.latest()[0].text


def test_a_move_that_tells_whether_the_next_player_can_follow_stays(load):
    rules = load("""
        players: {min: 2, max: 2}
        tiles: [{name: Cat, copies: 4}, {name: Dog, copies: 4}]
        zones: {hand: {shape: hand, per_side: true, holds: {copies: 1}}, heap: {shape: pile}}
        turn: [pick: {in: hand, art: cat}]
        end: [{when: turns >= 6, winners: everybody}]
    """)
    table = Table(rules, ["Ann", "Ben"], seed=0)
    table.play(table.view(0)["moves"][0]["move"])
    assert table.undo_seat is None
