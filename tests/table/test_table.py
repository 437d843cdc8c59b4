import errno
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

import facedown
from facedown import Table
from facedown.engine.game import zone_view
from facedown.presenting.stage import Stage
from facedown.presenting.typed_moves import complete_move
from facedown.table import save_files
from facedown.table.seats import Seat
from tests.support import ROOT, ruleset

PARKS = ruleset("plains-walker")


def table(rules=PARKS, seats=("Ann", "Bo"), seed=1, **more):
    return Table(rules, seats, seed=seed, **more)


def resume(path):
    return Table.resume(path)


def step(table, chance=None):
    moves = [entry["move"] for entry in table.view(table.seat)["moves"]]
    table.play(
        table.bot_move() if table.bot_to_move else (chance or random.Random(0)).choice(moves)
    )


def play_out(table):
    while table.result is None:
        step(table)
    return table


@pytest.mark.slow
def test_resuming_in_a_draft_or_an_ability_changes_nothing_for_the_bots():
    rules = facedown.load(
        "plains-walker", draft=["plains-walker", "tidewater"], options={"pairs_to_win": 2}
    )
    seats, inside = ("bot:child:effort=20", "bot:perfect:effort=20"), set()
    game = table(rules, seats, save="g.json")
    while game.result is None:
        step(game)
        view = game.view(None)
        if view["using"] or len(game.moves) % 9 == 3:
            inside.add("ability" if view["using"] else "draft" if view["turn"] == 0 else "turn")
            game.close()
            game = resume("g.json")
    assert inside == {"draft", "ability", "turn"}
    assert game.moves == play_out(table(rules, seats)).moves


def test_a_save_outlives_its_mod(load):
    with table(
        load("{extends: classic-memory, tiles: [{name: '007', copies: 4}]}"), save="g.json"
    ) as game:
        game.play("flip a1")
    os.remove("mod.yaml")
    assert resume("g.json").view(0)["grid"]["a1"]["tile"]["name"] == "007"


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests" / "fixtures").glob("save-*.json")), ids=lambda p: p.stem
)
def test_stored_saves_of_every_format_open_replay_and_finish(path):
    game = Table.peruse(path)
    assert game.moves and game.rewound().moves == []
    assert game.ruleset.rules.kit.looks["back"].picture
    assert not play_out(game).result.unfinished


def test_there_are_stored_saves_of_the_present_format():
    assert len(list((ROOT / "tests" / "fixtures").glob(f"save-{save_files.FORMAT}-*.json"))) >= 3


def test_a_changed_history_loses_only_the_replay():
    play_out(table(save="g.json")).close()
    data = json.loads(Path("g.json").read_text())
    Path("g.json").write_text(json.dumps({**data, "seed": "2"}))
    assert resume("g.json").result
    with pytest.raises(facedown.SaveError, match="cannot be replayed"):
        Table.peruse("g.json").rewound()


def test_undo_stops_at_a_reveal_and_survives_a_resume():
    game = table(save="g.json")
    for move in ("flip a1", "flip b1"):
        game.play(move)
    before = game.view(0)
    game.play("take a1")
    game.close()
    game = resume("g.json")
    game.undo()
    assert (game.view(0), len(game.moves)) == (before, 2)
    with pytest.raises(facedown.IllegalMove, match="nothing to undo"):
        game.undo()
    while not game.moves[-1].startswith("draw"):
        step(game)
    assert game.undo_seat is None


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:900], r"g.json:1:\d+: This save is damaged or cut short"),
        (lambda text: "[]", "not a Facedown save"),
        (lambda text: text.replace('"format": 3', '"format": 4', 1), "has format 4"),
        (lambda text: text.replace('"moves"', '"mvs"'), "'moves' is a required"),
        (lambda text: text.replace('"at": "turn/flip"', '"at": "x"'), "does not fit its rules"),
        (lambda text: text.replace('"stacks": [[', '"stacks": [[999, '), "does not fit its rules"),
        (lambda text: text.replace('"bot": null', '"bot": "gone"', 1), "Unknown bot 'gone'"),
    ],
)
def test_a_damaged_save_is_named_and_left_alone(damage, message):
    table(save="g.json").close()
    text = damage(Path("g.json").read_text())
    Path("g.json").write_text(text)
    with pytest.raises(facedown.SaveError, match=message):
        resume("g.json")
    assert Path("g.json").read_text() == text


def test_a_full_disk_warns_and_keeps_the_last_good_save(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    game = table(save="g.json")
    good = Path("g.json").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        game.play("flip a1")
    assert "No space left" in game.warning and Path("g.json").read_bytes() == good
    game.play("flip b1")
    assert game.warning is None and len(json.loads(Path("g.json").read_text())["moves"]) == 2


def test_a_folder_that_cannot_be_written_only_warns():
    Path("file").touch()
    game = play_out(table(save="file/g.json"))
    assert "cannot be saved" in game.warning


def test_one_writer_at_a_time_and_no_overwriting():
    with table(save="g.json"):
        code = "import facedown; facedown.Table.resume('g.json')"
        other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
        assert "Another Facedown has this game open" in other.stderr
    with pytest.raises(facedown.SetupError, match="exists"):
        table(save="g.json")


def _play_and_report(path, report):
    """In a forked child, so that a hundred kills do not cost a hundred start-ups."""
    game = resume(path)
    while game.result is None:
        os.write(report, b".")  # this move has begun
        step(game)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.slow
def test_killed_at_a_hundred_random_moments_a_game_resumes_and_ends_the_same():
    rules, seats, chance = (
        ruleset("classic-memory", pairs=18),
        ("bot:child", "bot:random"),
        random.Random(1),
    )
    whole = play_out(table(rules, seats))
    table(rules, seats, save="g.json").close()
    saved = 0
    for attempt in range(100):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                _play_and_report("g.json", writing)
            finally:
                os._exit(0)
        os.close(writing)
        begun = len(os.read(reading, 1))
        if attempt % 10 == 0:  # let a move through, however slow the machine is
            begun += len(os.read(reading, 1))
        time.sleep(chance.random() / 400)
        os.kill(child, 9)
        os.waitpid(child, 0)
        begun += len(os.read(reading, 10**5))
        os.close(reading)
        moves = json.loads(Path("g.json").read_text())["moves"]
        assert moves == whole.moves[: len(moves)]
        assert saved + begun - len(moves) in (0, 1)
        saved = len(moves)
    resumed = play_out(resume("g.json"))
    assert saved > 0 and (resumed.moves, resumed.result) == (whole.moves, whole.result)


@pytest.mark.parametrize("name", ["plains-walker", "grand-tour", "orchard-memo", "classic-memory"])
def test_playing_the_events_out_arrives_at_the_view(name):
    game, chance = table(ruleset(name), ("Ann", "Bo", "Cy")), random.Random(1)
    stage = Stage(game, ())
    while game.result is None and len(game.moves) < 400:
        step(game, chance)
        last, now = stage.latest()[-1].view, stage.now().view
        assert all(last[key] == now[key] for key in ("markers", "tracks", "dice"))
        for part, key in (("zones", "places"), ("sides", "abilities")):
            assert [each[key] for each in last[part]] == [each[key] for each in now[part]]


def test_a_shared_screen_shows_secrets_only_privately(load):
    game = table(load("{extends: plains-walker, abilities: {forest: {active: true}}}"))
    stage, told = Stage(game), []
    for move in ("use forest", "peek a1", "peek b1", "swap"):
        game.play(move)
        for moment in (*stage.latest(), stage.now()):
            told.append(moment.text)
            assert moment.private_to == 0 or not any(
                c["tile"] for c in moment.view["zones"][0]["places"]
            )
    assert "Ann may have swapped a1 and b1." in told and stage.now().private_to is None


@pytest.mark.parametrize(
    ("typed", "move"),
    [("B2", "flip b2"), (" Flip  a1 ", "flip a1"), ("z9", "flip z9"), ("hello", "hello")],
)
def test_short_forms_of_moves(typed, move):
    assert complete_move(typed, Stage(table()).now().view) == move


def test_undo_gives_no_second_look_at_tiles_that_turned_down():
    game = table()
    while game.seat == 0:
        step(game)
    assert game.moves[-1].startswith("hiker") and game.undo_seat is None


def test_what_the_set_up_shows_is_played_out(load):
    rules = load("{extends: classic-memory, setup: [turn_up: [a1, b1], discard: a1, turn_down]}")
    moments = Stage(table(rules)).latest()
    grids = (moment.view["zones"][0] for moment in moments)
    open_cells = [
        [g["names"][n] for n, c in enumerate(g["places"]) if c and c["tile"]] for g in grids
    ]
    assert open_cells == [["a1"], ["a1", "b1"], ["b1"], [], []]


@pytest.mark.parametrize("act", [lambda game: game.play("take b1"), Table.undo])
def test_a_closed_table_leaves_a_newer_save_alone(act):
    with table(save="g.json") as old:
        for move in ("flip a1", "flip b1", "take a1"):
            old.play(move)
    with resume("g.json") as new:
        step(new)
    with pytest.raises(facedown.SetupError, match="closed"):
        act(old)
    assert len(old.moves) == 3 and old.view(0)["turn"] == 1
    assert resume("g.json").moves == new.moves


@pytest.mark.parametrize(
    ("argument", "wrong"),
    [
        ("ruleset", "plains-walker"),
        ("seats", 2),
        ("seats", ["Ann", None]),
        ("teams", "2"),
        ("seed", 1.5),
        ("abilities", ["plains-walker/sun"]),
        ("abilities", [[1]]),
        ("abilities", 3),
        ("save", None),
        ("save", b"g.json"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(argument, wrong):
    with pytest.raises(facedown.SetupError, match=f"'{argument}' is "):
        Table(**{"ruleset": PARKS, "seats": ["Ann", "bot:child"], argument: wrong})


@pytest.mark.parametrize("opener", [Table.resume, Table.peruse])
def test_a_wrong_argument_is_not_blamed_on_the_save(opener):
    table(save="g.json").close()
    with pytest.raises(facedown.SetupError, match="'save' is"):
        opener(None)
    with pytest.raises(facedown.SetupError, match="'plugins' is"):
        opener("g.json", plugins=["mine"])


def test_a_screen_works_out_the_views_it_needs_once_for_a_position(monkeypatch):
    table, asked = facedown.Table(facedown.load("plains-walker"), ["Ann", "Bo"], seed=1), []
    stage = Stage(table)
    monkeypatch.setattr(
        "facedown.table.table.zone_view",
        lambda game, seat: asked.append(seat) or zone_view(game, seat),
    )
    table.play("flip a1")
    stage.latest(), stage.look()
    assert stage.now().view["zones"][0]["places"][0]["face_up"]
    assert sorted(asked, key=str) == [0, None]


def test_names_stay_different_and_a_person_stays_a_person():
    game = table(ruleset("classic-memory"), ["A", "A", "A 2", Seat("Bot")])
    assert game.seats == (Seat("A 1"), Seat("A 3"), Seat("A 2"), Seat("Bot"))
    assert game.again().seats == game.rewound().seats == game.seats


def test_a_seat_goes_to_a_bot_that_knows_what_it_saw_and_back_and_the_save_says_so():
    with table(ruleset("classic-memory", pairs=4), ("Ann", "Bo"), save="g.json") as game:
        seen = {}
        while not any(len(cells) == 2 for cells in seen.values()):
            cell = next(c for c in game.view(0)["grid"] if all(c not in s for s in seen.values()))
            game.play(f"flip {cell}")
            seen.setdefault(game.latest_events(0)[0]["tile"]["art"], []).append(cell)
        seat, made = game.seat, len(game.moves)
        game.reseat(seat, "bot:perfect")
    with resume("g.json") as game:
        for _ in range(2 - made % 2):
            game.play(game.bot_move())
        assert game.view(0)["sides"][seat]["area"]
        game.reseat(seat, game.seats[1 - seat].name)
        assert not game.bot_to_move and game.seats[0].name != game.seats[1].name
    first, second = json.loads(Path("g.json").read_text())["seat_changes"]
    assert (first["moves"], first["seat"], first["to"]["bot"]) == (made, seat, "perfect")
    assert second["from"] == first["to"]


def test_an_unknown_bot_gets_no_seat():
    game = table()
    before = game.seats
    with pytest.raises(facedown.SetupError, match="Unknown bot"):
        game.reseat(0, "bot:nobody")
    assert game.seats == before


def test_no_seat_changes_hands_after_the_end():
    with table(ruleset("classic-memory", pairs=1), save="g.json") as game:
        for cell in game.view(0)["grid"]:
            game.play(f"flip {cell}")
        saved = Path("g.json").read_text()
        for player in ("bot:random", "Cy"):
            with pytest.raises(facedown.SetupError, match="This game is over"):
                game.reseat(0, player)
    assert game.seats[0].name == "Ann" and Path("g.json").read_text() == saved
