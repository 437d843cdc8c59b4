import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from facedown import Table
from tests.support import FACEDOWN, SHIPPED, random_play, ruleset


def test_list_says_where_things_come_from(cli, write):
    write("tiles: [{name: A, copies: 2}]", "../home/mods/mine.yaml")
    write("tiles: [", "../home/mods/broken.yaml")
    listed = cli("list --json")
    found = json.loads(listed.stdout)
    assert sorted(each["id"] for each in found["rulesets"]) == SHIPPED
    assert found["tile_sets"][-2]["origin"].endswith("mine.yaml") and len(found["abilities"]) == 12
    assert "broken.yaml:2:1" in listed.stderr and "tidewater/sun" in cli("list").stdout


def test_plugins_lists_words_and_bots(cli):
    assert all(word in cli("plugins").stdout for word in ("builtin", "flip", "adjacent", "perfect"))


def test_help_imports_nothing_heavy():
    code = "import sys, facedown.cli.main; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "click" in modules.split()
    assert not {"yaml", "jsonschema", "pluggy", "textual", "starlette"} & set(modules.split())


def test_a_whole_game_through_a_pipe(cli):
    game = ruleset("plains-walker").new_game(2, 7)
    typed = [move.removeprefix("flip ") for move in random_play(game, 7)]
    played = cli(
        "play plains-walker --seats Ann,Bo --seed 7", input="\n".join(["help", "zz", *typed])
    )
    [winner] = game.result.winners
    assert played.exit_code == 0 and f"{('Ann', 'Bo')[winner]} wins!" in played.stdout
    assert played.stderr.startswith("'zz' is not a move now.") and played.stderr.count("\n") == 1


def test_a_seat_is_given_to_a_bot_or_a_newcomer_on_resuming(cli):
    cli("play", "classic-memory", "--seats=Ann,Bo", "--save=game.json")
    for change, words in (("Cy=Di", "players are Ann, Bo"), ("Bo=bot:oracle", "oracle")):
        refused = cli("resume", "game.json", f"--give={change}")
        assert (refused.exit_code, words in refused.output) == (2, True)
    given = cli("resume", "game.json", "--give=Bo=bot:child", "--give=Ann=Cy")
    assert "Cy takes the seat of Ann" in given.output
    changes = json.loads(Path("game.json").read_text())["seat_changes"]
    assert [change["to"]["bot"] for change in changes] == ["child", None]


def test_end_of_input_saves_and_resume_and_replay_go_on(cli):
    assert "Saved." in cli("play orchard-memo --players 1 --seed 1", input="roll\n").stdout
    assert "Die: " in cli("resume", input="quit\n").stdout
    refused = cli("replay", input="n\n")
    assert "spoils" in refused.stderr and "rolls" not in refused.stdout
    assert "Player 1 rolls" in cli("replay", input="y\n").stdout


def test_bots_alone_play_to_the_end(cli):
    assert (
        "The crow has arrived."
        in cli("play orchard-memo --seats bot:random --set crow_steps=1 --seed 1").stdout
    )


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("play plains-waker", "Did you mean 'plains-walker'"),
        ("play missing.yaml", "There is no file"),
        ("play plains-walker --set rose=4", "Did you mean 'rows'"),
        ("play plains-walker --set rows", "NAME=VALUE"),
        ("play plains-walker --players 9", "2 to 8 players, not 9"),
        ("play plains-walker --players 0", "2 to 8 players, not 0"),
        ("play plains-walker --players 3 --teams 2", "at least 4 players, not 3"),
        ("play plains-walker --players 8 --teams 4", "2 to 3 teams, not 4"),
        ("play orchard-memo --teams 2", "no teams"),
        (
            "play plains-walker --set rows=7 --set columns=7",
            "needs 49 tiles, but there are only 48",
        ),
        ("play plains-walker --set rows=1 --set columns=2", "at least 3 cells, not 2"),
        ("play plains-walker --set rows=5 --set columns=9", "leaves 3 for 9 stacks"),
        ("play classic-memory --set pairs=25", "only 24"),
        ("play plains-walker --seats Ann,bot:adlut", "Did you mean 'adult'"),
        ("play plains-walker --seats Ann,bot:adult:fadng=1", "Did you mean 'fading'"),
        ("play plains-walker --seats Ann,bot:adult:fading=2", "from 0 to 1"),
        ("play plains-walker --seats Ann,Bo --players 3", "--seats lists 2"),
        ("resume", "no unfinished game"),
        ("simulate orchard-memo --bots random,child --players 3", "--bots lists 2"),
        ("simulate orchard-memo --bots nobody", "Unknown bot"),
        ("simulate orchard-memo --sweep crow_steps=9..5", "is empty"),
        ("simulate orchard-memo --sweep crow_steps=99..101", "from 1 to 100, not 101"),
        ("simulate orchard-memo --sweep crow=1..2", "Unknown option"),
        ("simulate plains-walker --versus sun=tidewater", "at least two"),
        ("simulate orchard-memo --report no/where.html", "no folder"),
        ("simulate orchard-memo --csv mod.yaml", "named like a mod"),
        ("simulate orchard-memo --sweep crow_steps=1 --sweep crow_steps=2", "twice"),
        ("simulate orchard-memo --sweep crow_steps=3..5:0", "a step of 1 or more"),
        ("play orchard-memo --pace nan", "not a number of seconds"),
        ("new rulset x", "Did you mean 'ruleset'"),
    ],
)
def test_wrong_usage_is_refused_with_the_cause(cli, command, message):
    refused = cli(command)
    assert (refused.exit_code, refused.stdout) == (2, "") and message in refused.stderr


def test_a_faulty_file_gives_status_1_and_its_place(cli, write):
    refused = cli("play", write("extends: plains-walker\nturn: {add: flp}"), "--set rows=4")
    assert refused.exit_code == 1 and refused.stderr.startswith("mod.yaml:2:13: ")


def test_other_scripts_in_an_ascii_locale(write):
    write("{extends: classic-memory, name: 動物, tiles: [{name: Éléphant, copies: 2}]}")
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    played = subprocess.run(
        [*FACEDOWN, "play", "mod.yaml", "--players=1"],
        env=env,
        input=b"a1\nb1\n",
        capture_output=True,
    )
    assert (played.returncode, played.stderr) == (0, b"") and b"wins!" in played.stdout


@pytest.mark.parametrize("kind", ["ruleset", "tiles", "ability"])
def test_a_starter_passes_check_plays_and_is_never_overwritten(cli, kind):
    assert cli("new", kind, "no").exit_code == 0
    text = Path("no.yaml").read_text()
    schema = text.partition("\n")[0].partition("$schema=")[2]
    assert schema == "./facedown.schema.json"
    assert json.loads(Path(schema).read_text())["title"] == "Facedown mod"
    assert cli("check no.yaml").exit_code == 0
    assert "win" in cli("play no.yaml --seats bot:child,bot:random").stdout
    assert cli("new ruleset no").exit_code == 2 and Path("no.yaml").read_text() == text


def test_mix_writes_a_file_that_is_the_same_game(cli, write):
    write("tiles: [{name: Otter, type: water, copies: 2}]", "parts/otters.yaml")
    Path("out").mkdir()
    flags = "--tiles tidewater,parts/otters.yaml --draft tidewater,high-country"
    flags += " --abilities sun=plains-walker --set rows=4"
    assert cli("mix plains-walker -o out/mix.yaml", flags).exit_code == 0
    assert len(Path("out/mix.yaml").read_text().splitlines()) < 10
    play = "--seats bot:random,bot:random --seed 1"
    assert (
        cli("play out/mix.yaml", play).stdout.split("\n")[1:]
        == cli("play plains-walker", flags, play).stdout.split("\n")[1:]
    )
    assert "--force" in cli("mix plains-walker -o out/mix.yaml").stderr


def test_the_rulebook_describes_this_very_configuration(cli):
    text = " ".join(
        cli(
            "rules plains-walker --set pairs_to_win=5 --set rows=4 --abilities sun=tidewater"
        ).stdout.split()
    )
    assert all(
        part in text for part in ("4 rows of 3", "stacks of 12 each", "collect 5 pairs", "Low tide")
    )
    assert "flip one more tile" not in text
    assert "pairs_to_win" in cli("rules tidewater --yaml").stdout
    assert (
        "pairs_to_win  Pairs that win at once [1 to 2500; now 3]"
        in cli("rules plains-walker --options").stdout
    )


@pytest.mark.parametrize("command", ["resume", "replay --yes"])
@pytest.mark.parametrize("damage", [("}", ""), ('"at": "', '"at": "x')])
def test_a_damaged_newest_save_is_passed_over_aloud(cli, command, damage):
    old, new = Path("../home/saves/old.json"), Path("../home/saves/new.json")
    cli("play orchard-memo --seats Ann --save", old)
    new.write_text(damaged := old.read_text().replace(*damage))
    os.utime(old, (1e9, 1e9))
    opened = cli(command)
    assert opened.exit_code == 0 and "Ann" in opened.stdout and new.read_text() == damaged
    assert opened.stderr.startswith("Passed over ") and "new.json" in opened.stderr
    old.unlink()
    assert cli(command).exit_code == 1


def test_a_newest_save_that_is_open_elsewhere_is_not_passed_over(cli):
    cli("play orchard-memo")
    with Table(ruleset("orchard-memo"), ["Ann"], save=True):
        refused = cli("resume")
    assert refused.exit_code == 1 and refused.stdout == "" and "Another Facedown" in refused.stderr


def test_starters_in_one_folder_share_their_schema(cli):
    assert [cli("new tiles", name).exit_code for name in ("mods/a", "mods/b")] == [0, 0]
    assert sorted(os.listdir("mods")) == ["a.yaml", "b.yaml", "facedown.schema.json"]


def test_a_file_in_a_folder_below_is_suggested_with_its_folder(cli):
    Path("words").mkdir()
    Path("words/words.yaml").write_text("extends: classic-memory")
    assert "Did you mean 'words/words.yaml'?" in cli("check words.yaml").output


def test_resuming_shows_a_seats_look_to_whoever_has_not_had_it(cli):
    def looks(*arguments):
        return [line for line in cli(*arguments).stdout.splitlines() if " looks " in line]

    *_, bos = looks("play", "cambio", "--seats=Ann,Bo", "--seed=1", "--save=game.json")
    assert looks("resume", "game.json") == []
    assert looks("resume", "game.json", "--give=Bo=Cy")[-1:] == [bos]
