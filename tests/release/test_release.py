"""What was released stays as it was. A later release may add keys and reword prose."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

import facedown
from tests.release.record import (
    HERE,
    PLUGINS,
    load,
    positions,
    stored,
    with_whole_views,
    without_prose,
)
from tests.release.surface import surface

RELEASES = ("v1", "v2")
SURFACES = {each: json.loads((HERE / each / "surface.json").read_text()) for each in RELEASES}
RECORDED = [
    (release, path.name.partition(".")[0])
    for release in RELEASES
    for path in sorted((HERE / release / "played").glob("*.games.json.xz"))
]
NEW_EVENTS = ("picked", "scene")
A_PICK = ("card", "from", "secret_choice")
LEAKED = {
    "dark-maze": ("told", "spot"),
    "go-fish": ("told", "book", "catch", "drawn"),
    "old-maid": ("told", "twins"),
    "goofspiel": (*A_PICK, "box"),
    "picture-lotto": ("box",),
    "noughts-and-crosses": ("supply",),
    "short-whist": A_PICK,
    "whispers": (*A_PICK, "told", "found", "revealed", "turned_down"),
}
"""By mod: the keys, zones and kinds of event in which a seat was sent more than it was shown."""
MENDED = ("half-seen", "showdown")
"""Mods that lean on a rule which the changelog says has changed."""


def differences(old, new, path=""):
    """Where `new` does not hold all of `old`."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "(missing)"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    else:
        yield f"{path}: {old!r} is now {new!r}"


def assert_kept(old, new, name=""):
    """`name` is that of the mod, where what a seat is sent is compared."""
    if name:
        old, new = (less_what_leaked(each, LEAKED.get(name, ())) for each in (old, new))
    assert next(differences(old, new), None) is None


def less_what_leaked(data, leaks):
    """Less these keys, zones and kinds of event, and those that are new."""
    if isinstance(data, list):
        kinds = (*NEW_EVENTS, *leaks)
        kept = (each for each in data if not any(name in kinds for name in names_of(each)))
        return [less_what_leaked(each, leaks) for each in kept]
    if isinstance(data, dict):
        return {k: less_what_leaked(value, leaks) for k, value in data.items() if k not in leaks}
    return data


def names_of(item):
    """An event's kind and zone, or a zone's name."""
    if not isinstance(item, dict):
        return ()
    return item.get("kind"), item.get("at", {}).get("zone"), "shape" in item and item["name"]


def test_the_comparison_allows_new_keys_and_nothing_else():
    assert_kept({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3})
    for changed in ({"a": [{"b": 2}]}, {"a": [{}]}, {"a": [{"b": 1}, {}]}, {}):
        assert list(differences({"a": [{"b": 1}]}, changed))


def as_played(release, name):
    """The rules as a save of that release holds them."""
    Path("rules.json").write_text(next(iter(stored(release, name, "saves").values()))["save"])
    return facedown.Table.peruse("rules.json", plugins=PLUGINS).ruleset


def following(game, players, expected):
    moves = iter(position["move"] for position in expected[1:])
    return list(with_whole_views(positions(game, players, lambda game: next(moves, None))))


def corrected(release, position):
    """Less what release 1 had wrong: a team's first member made all of its picks in a draft."""
    in_teams = len(position["sent"][0]["view"]["sides"][0]["seats"]) > 1
    is_drafting = any(move.startswith("draft ") for move in position["legal"])
    if not (release == "v1" and in_teams and is_drafting):
        return position
    sent = [
        {**each, "view": {k: v for k, v in each["view"].items() if k not in ("seat", "moves")}}
        for each in position["sent"]
    ]
    return {**position, "sent": sent}


@pytest.mark.parametrize(("release", "name"), RECORDED)
@pytest.mark.slow
def test_seeded_games_go_as_they_did_under_the_rules_of_their_saves(release, name):
    ruleset = as_played(release, name)
    for old in stored(release, name, "games"):
        game = ruleset.new_game(old["players"], old["seed"])
        then = list(with_whole_views(old["positions"]))
        expected = [corrected(release, position) for position in then]
        assert_kept(expected, following(game, old["players"], then), name)


@pytest.mark.parametrize(("release", "name"), [each for each in RECORDED if each[1] not in MENDED])
def test_a_mod_gives_the_same_moves_and_result_as_it_did(release, name):
    for old in stored(release, name, "games"):
        game = load(release, name, old["options"]).new_game(old["players"], old["seed"])
        *_, last = with_whole_views(old["positions"])
        for before, after in pairwise(old["positions"]):
            assert game.legal_moves() == before["legal"]
            game.play(after["move"])
        assert_kept(last["sent"][0]["view"]["result"], without_prose(game.view(0)["result"]))


@pytest.mark.parametrize(("release", "name"), RECORDED)
def test_games_stored_as_json_go_on_as_they_did(release, name):
    ruleset = as_played(release, name)
    for old in stored(release, name, "games"):
        then = list(with_whole_views(old["positions"]))
        events = [event for position in then for event in position["sent"][0]["events"]]
        for number, snapshot in old["snapshots"].items():
            game = ruleset.restore(snapshot)
            for position in then[int(number) + 1 :]:
                game.play(position["move"])
            assert_kept(events, without_prose(game.events(0)), name)
            assert_kept(then[-1]["sent"][0]["view"], without_prose(game.view(0)), name)


@pytest.mark.parametrize(("release", "name"), RECORDED)
@pytest.mark.slow
def test_saves_resume_replay_and_end_as_they_did(release, name):
    for old in stored(release, name, "saves").values():
        Path("save.json").write_text(old["save"])
        table = facedown.Table.peruse("save.json", plugins=PLUGINS)
        assert_kept(old["views"], without_prose([table.view(0), table.view(1)]), name)
        assert table.rewound().moves == []
        for number, move in enumerate(old["moves"][len(table.moves) :]):
            # A thinker may get better, and the planner counts events, so any legal move will do.
            thinks = table.seats[table.seat].bot != "random"
            if table.bot_to_move and (number < 3 or not thinks):
                assert table.bot_move() == move or thinks
            table.play(move)
        assert_kept(old["end"], without_prose(table.view(None)), name)


def all_saves(release):
    names = (name for each, name in RECORDED if each == release)
    return [(name, *item) for name in names for item in stored(release, name, "saves").items()]


@pytest.mark.parametrize("release", RELEASES)
def test_a_save_can_be_undone_and_is_written_again(release):
    undoable = [(name, old) for name, why, old in all_saves(release) if why.endswith("undo")]
    assert len(undoable) > 10
    for name, old in undoable[::3]:
        Path("save.json").write_text(old["save"])
        with facedown.Table.resume("save.json", plugins=PLUGINS) as table:
            before = len(table.moves)
            table.undo()
            for move in old["moves"][len(table.moves) : before]:
                table.play(move)
        again = facedown.Table.peruse("save.json", plugins=PLUGINS)
        assert_kept(old["views"], without_prose([again.view(0), again.view(1)]), name)


def test_a_save_that_lost_a_word_when_it_was_resumed_opens():
    old = stored("v2", "dark-maze", "saves")["1 early"]
    save = json.loads(old["save"])
    save["words"].remove("selector builtin.not")
    Path("save.json").write_text(json.dumps(save))
    assert_kept(old["views"][0], without_prose(facedown.Table.peruse("save.json").view(0)))


def test_the_recorded_games_use_every_released_word():
    saves = [json.loads(old["save"]) for release in RELEASES for *_, old in all_saves(release)]
    used = {word.replace("builtin.", "") for save in saves for word in save["words"]}
    assert [len(each["words"]) for each in SURFACES.values()] == [86, 129]
    assert {word for each in SURFACES.values() for word in each["words"]} - used == set()


def _has_an_upgrade_step(difference):
    """Whether the changelog names what has changed, as `Sight.sketch` or `param.added_in`."""
    name = ".".join(difference.partition(": ")[0].split("/")[2:4]).removesuffix(".parameters")
    changelog = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
    return f"`{re.sub(r'^(facedown|plugin|rl)[.]', '', name)}`" in changelog


def newly_required(old, new):
    """Parameters and flags that old callers do not give, and now must."""
    for key, value in new.items() if isinstance(old, dict) and isinstance(new, dict) else ():
        if key in old:
            yield from newly_required(old[key], value)
        elif isinstance(value, dict) and value.get("required") is True:
            yield key


@pytest.mark.parametrize("release", RELEASES)
def test_names_signatures_commands_flags_and_routes_are_kept(release):
    then, now = SURFACES[release], surface()
    # The docs of each release say that the routes under /api are no public interface.
    then = {**then, "routes": {path: None for path in then["routes"] if "/api/" not in path}}
    loosened = "/required: True is now False"
    gained = "/first: None is now"  # a word that took nothing may take something
    changes = (each for each in differences(then, now) if not _has_an_upgrade_step(each))
    assert [each for each in changes if loosened not in each and gained not in each] == []
    kept = {k: v for k, v in then["python"].items() if not _has_an_upgrade_step(f"/python/{k}")}
    words = {k: v for k, v in then["words"].items() if not _has_an_upgrade_step(f"/words/{k}")}
    assert list(newly_required({**then, "python": kept, "words": words}, now)) == []


def test_an_older_save_keeps_the_meaning_of_repeat_and_of_the_next_player(load):
    loop = "repeat: {times: {tiles: area}, do: [remove: {from: me, to: next}]}"
    rules = load(f"""
        players: {{min: 3, max: 3}}
        tiles: [{{name: Owl, copies: 4}}]
        turn: [flip: {{count: 2, as: new}}, collect: $new, reverse, {loop}]
        end: [{{when: {{at_least: [turns, 2]}}, winners: everybody}}]
    """)
    facedown.Table(rules, ["A", "B", "C"], save="g.json").close()
    Path("g.json").write_text(json.dumps({**json.loads(Path("g.json").read_text()), "format": 2}))
    table = facedown.Table.peruse("g.json")
    for move in ("flip a1", "flip b1", "remove owl"):
        table.play(move)
    assert table.seat == 2 and [len(side["area"]) for side in table.view(0)["sides"]] == [1, 1, 0]
