"""Each person is shown what their seat has witnessed: all of it, once, and as it happened."""

import json
from pathlib import Path

import pytest

from facedown import Table
from facedown.presenting.missed import missed_moments
from facedown.presenting.stage import Stage
from tests.support import ruleset
from tests.web import odd_bots

SUN, WATER = "draft tidewater/sun", "draft tidewater/water"


def missed(table, *people):
    return [each.moment for each in missed_moments(Stage(table, people))]


def watch(table, *people):
    table.watching.note(people, table.up_to_date())


def looks(moments):
    return [(moment.private_to, moment.text) for moment in moments if moment.hold]


def reopened(table, **more):
    table.close()
    return Table.resume(table.path, **more)


@pytest.fixture
def cambio():
    """A bot has played a turn for Bo, who has not come yet. With his look at the deal."""
    table = Table(ruleset("cambio"), ["Ann", "Bo"], seed=1, save="g.json")
    [(_, look)] = looks(missed(table, 1))
    table.reseat(1, "bot:random")
    for move in ("pile", "replace cards a1", "pile", "replace cards a1"):
        table.play(move)
    watch(table, 0)
    with reopened(table) as again:
        yield again, look


def test_whoever_gets_a_seat_back_is_shown_what_the_bot_saw_and_did(cambio):
    table, look = cambio
    table.reseat(1, "Bo")
    moments = missed(table, 1)
    assert looks(moments) == [(None, look)]
    played = " ".join(moment.text for moment in moments if moment.view["turn"] == 2)
    assert "Random bot" in played and "Bo" not in played
    assert missed(table, 0) == missed(table) == []


def test_on_a_shared_screen_they_catch_up_alone(cambio):
    table, look = cambio
    table.reseat(1, "Bo")
    moments = missed(table, 0, 1)
    assert looks(moments) == [(1, look)] and {moment.private_to for moment in moments} == {1}


def test_a_newcomer_gets_the_seats_looks_but_nobody_gets_theirs_twice(cambio):
    table, look = cambio
    table.reseat(1, "Bo")
    watch(table, 1)
    table.reseat(1, "Cy")
    assert looks(missed(table, 1)) == [(None, look)]
    table.reseat(1, "Bo")
    assert missed(table, 1) == []


def test_a_look_that_was_left_open_is_there_again_and_one_that_was_hidden_is_not():
    table = Table(ruleset("cambio"), ["Ann", "Bo"], seed=1, save="g.json")
    anns, bos = (each for each in missed_moments(Stage(table)) if each.moment.hold)
    table.watching.note(anns.seats, anns.progress)
    with reopened(table) as table:
        assert looks(missed(table, 0, 1)) == [(1, bos.moment.text)]


@pytest.mark.parametrize("saw_it", [True, False])
def test_an_undo_is_told_to_whoever_had_seen_the_move_also_after_a_restart(saw_it):
    table = Table(ruleset("grand-tour"), ["Ann", "Bo"], seed=1, save="g.json")
    table.play(SUN)
    watch(table, *[1] * saw_it)
    table = reopened(table)
    table.undo()
    table.play(WATER)
    with reopened(table) as table:
        told = [moment.text for moment in missed(table, 1)]
    assert told[:-1] == ["Ann takes back a move."] * saw_it and "Driftwood" in told[-1]


def test_a_bot_is_told_the_whole_game_after_a_restart_and_an_undo():
    table = Table(ruleset("cambio"), ["Ann", "Bo"], seed=1, save="g.json")
    dealt = len(table.latest_events(1))
    table.play("pile")
    with reopened(table, plugins={"odd": odd_bots}) as table:
        table.undo()
        table.reseat(1, "bot:dreamer")
        assert table._bots._bots[1].bot.events == dealt


def test_a_save_that_does_not_say_what_was_watched_shows_nothing_again(cambio):
    table, _ = cambio
    save = json.loads(table.path.read_text())
    del save["watched"], save["undone"], save["seat_changes"][0]["watched"]
    Path("older.json").write_text(json.dumps(save))
    with Table.resume("older.json") as older:
        assert missed(older, 0) == []
        older.reseat(1, "Bo")
        assert any("Random bot" in moment.text for moment in missed(older, 1))


def test_where_the_moves_no_longer_lead_to_the_position_the_gap_is_named(cambio):
    table, _ = cambio
    table.moves[0] = "deck"
    table.reseat(1, "Bo")
    [moment] = missed(table, 1)
    assert "cannot be shown" in moment.text
