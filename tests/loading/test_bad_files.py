import codecs
import random
import re
import unicodedata

import pytest
import yaml

import facedown
from facedown.authoring.checking.check import check
from facedown.loading.library import Library
from facedown.loading.ruleset import compiled_of
from tests.support import EXAMPLES, ROOT, SHIPPED, library, random_play

ZOO = 'extends: Classic-Memory\ntiles:\n  - {name: Éléphant, type: BIG, copies: "2"}\n'
BASE = "extends: plains-walker\n"


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.delattr(yaml, "CSafeLoader", raising=False)


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + ZOO.encode(),
        ZOO.encode("utf-16"),
        codecs.BOM_UTF16_BE + ZOO.encode("utf-16-be"),
        ZOO.encode("utf-16-le"),
        unicodedata.normalize("NFD", ZOO).encode(),
        f"```yaml\n{ZOO}```\n".replace(": ", ":\u00a0").encode(),
        ZOO.replace("\n", "\r\n").encode("cp1252"),
        ZOO.replace(": ", ":\t").replace(", ", "\t,\t").replace("\n", "\t# note\t\n").encode(),
        ZOO.replace("tiles", "\ufefftiles").encode(),
    ],
)
def test_files_as_people_save_them(load, saved, either_parser):
    [tile] = load(saved).rules.kit.tiles
    assert (tile.name, tile.art, tile.type) == ("Éléphant", "éléphant", "big")


@pytest.mark.parametrize(
    "name", ["No", "On", "1984", "007", "1.10", "Null", "NULL", "猫", "हाथी", "🦊"]
)
def test_a_tile_keeps_its_name(load, name):
    [tile] = load(f"extends: classic-memory\ntiles: [{{name: {name}, copies: 2}}]").rules.kit.tiles
    assert (tile.name, tile.art) == (name, name.lower().replace(".", "-"))


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Who? Me?", "Who? Me?"),
        ("a\tb", "a b"),
        ("!!str\tc\t", "c"),
        ("Null", "Null"),
        ("'null'", "null"),
    ],
)
def test_text_in_braces(load, written, text, either_parser):
    mod = f"{BASE}turn: {{add: [{{say: {written}}}, {{id: last, turn_down:}}]}}"
    assert compiled_of(load(mod)).turn.lines[-2].step.text == text


@pytest.mark.parametrize(
    "text",
    [
        "players: {teams: null}",
        "looks: null\nstacks: null\nsetup: null\ndeal: null",
        "markers: {flag: null}",
        "abilities: {sun: {per_turn: null}, water: {if: null}}",
        "turn: {add: [flip: null, play_again: null, flip: {count: null}]}",
    ],
)
@pytest.mark.parametrize("null", ["Null", "NULL"])
def test_null_in_capitals_is_empty_where_it_cannot_be_text(cli, write, text, null):
    printed = cli("rules --yaml", write(BASE + text.replace("null", null)))
    assert printed.exit_code == 0
    assert printed.stdout == cli("rules --yaml", write(BASE + text)).stdout


def test_null_in_capitals_can_be_a_choice_or_a_type(load):
    rules = load(
        BASE + "options: {mode: {choices: [Null, full], default: NULL}}\n"
        "tiles: {add: {name: A, type: Null}}\nturn: {add: {discard: {type: NULL}}}"
    )
    assert (rules.options["mode"], rules.rules.kit.tiles[-1].type) == ("null", "null")
    assert compiled_of(rules).turn.lines[-1].step.describe().count("null tiles") == 1


def test_keywords_ignore_case_and_punctuation(load):
    rules = load(BASE + "abilities: {sun: {on: MOVED, by: Rivals., token: FALSE}}").rules
    sun = rules.abilities["mod/sun"]
    assert (sun.trigger.event, sun.trigger.by, sun.token) == ("moved", "rivals", False)


def test_text_cannot_hold_terminal_escapes(load):
    assert load(BASE + 'name: "a\\e[2Jb\\x9b\\u202e"').name == "a\ufffd[2Jb\ufffd\ufffd"


ALIAS_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 9)
)
ROUTINE_BOMB = (
    BASE
    + "turn: {add: {run: r0}}\nroutines:\n  r30: []\n"
    + "".join(f"  r{n}: [run: r{n + 1}, run: r{n + 1}]\n" for n in range(30))
)
FAULTS = {
    "": "1:1: This file is empty",
    "- a": "1:1: A mod is a list of 'key: value'",
    BASE + "options:\n\trows: 4": "3:1: .*tab",
    BASE + "name: a\n\tb": "3:1: .*tab",
    BASE + "options:\n  rows: 4\n columns: 4": "4:2: .*indented like its neighbours",
    BASE + "name: a: b": "2:8: .*quote text that has ': '",
    BASE + "name: @a": "2:7: .*Put quotes around",
    BASE + 'name: "\\U00110000"': "2:7: .*an escape that is no character",
    BASE + 'name: "\\ud800"': "2:7: .*an escape that is no character",
    BASE + "name: [a": "3:1: .*expected ',' or ']'",
    BASE + "tiles: {add: {name: A, type: }}": "2:24: 'type' must be text, not nothing",
    BASE + "abilities: {sun: {by: them}}": "2:23: 'by' cannot be 'them'",
    BASE + "name: a\nname: b": "3:1: The key 'name' is here twice: first at mod.yaml:2:1",
    BASE + "naem: a": "2:1: Unknown key 'naem'. Did you mean 'name'",
    BASE + "loks:": "2:1: Unknown key 'loks'. Did you mean 'looks'",
    BASE + "format: 2": "2:9: This file has format 2",
    "extends: mod": "1:10: 'extends' goes round in a cycle",
    "extends: plain-walker": "1:10: .*Did you mean 'plains-walker'",
    BASE + "name: !!python/object/apply:os.getcwd []": "2:7: YAML tags",
    BASE + "options: {rows: many}": "2:17: 'rows' must be a whole number",
    BASE + "options: {rows: 27}": "2:17: 'rows' must be from 1 to 26, not 27",
    BASE + "options: {row: 2}": "2:11: .*Did you mean 'rows'",
    BASE + "options: {rows: 20}": "2:17: A 20 × 3 grid needs 60 tiles, but there are only 48",
    BASE + "tiles: [{name: A, copies: 4}]": "2:8: A 3 × 3 grid needs 9 tiles, but there are only 4",
    BASE + "tiles: {add: {name: A, points: 4}}": "2:24: .*goes under 'traits'",
    BASE + "tiles: [{name: A, copies: 5001}]": "2:27: .*the limit is 5,000",
    BASE + "tiles:\n" + "- {name: a}\n" * 5001: "5003:3: .*the limit is 5,000",
    "extends: classic-memory\ntiles: [{name: A, copies: 678}]": "2:8: 678 tiles do not fit",
    BASE + "tiles: {add: {name: A, picture: ../a.png}}": "2:33: .*outside the mod's folder",
    BASE + "tiles: {add: {name: A, picture: /a.png}}": "2:33: .*outside the mod's folder",
    BASE + "turn: {remove: hikre}": "2:16: .*Did you mean 'hiker'",
    BASE + "turn: {remove: match}": r"2:1: '\$spent' .*The rule is at .*plains-walker.yaml",
    BASE + "turn: {add: flp}": "2:13: Unknown step 'flp'. Did you mean 'flip'",
    BASE + "turn: {add: pairs}": "2:13: 'pairs' is a measure, but a step is needed",
    BASE + "turn: {add: {flip: {cuont: 2}}}": "2:21: .*Did you mean 'count'",
    BASE + "turn: {add: {flip: , count: 2}}": "2:22: 'count' belongs inside 'flip'",
    BASE + "turn: {add: {before: flip, collect: $flipped}}": "2:37: .*before any step sets it",
    BASE + "turn: {add: {move: hikr}}": "2:20: .*Did you mean 'hiker'",
    BASE + "turn: {add: {run: a}}\nroutines: {a: [run: a]}": "3:21: .*runs itself",
    BASE + "turn: {add: {say: Careful, it creaks}}": "2:28: .*put the whole text in quotes",
    BASE + "turn: {add: {turn_up: hiker}}": "2:23: .*write 'under: hiker'",
    BASE + "tiles: {add: [name: 6-2, name: 6/2]}": "2:32: .*both have the art '6-2'",
    BASE + "#" * 2**20: "1:1: .*limit of 1 MB",
    "a: " + "[" * 100_000: r"1:\d+: .*more than 40 levels",
    "a: " + "[" * 40 + "]" * 40: "1:43: .*more than 40 levels",
    ALIAS_BOMB: r"6:\d+: .*more than 200,000 nodes",
    ROUTINE_BOMB: r"\d+:\d+: The rules are too large",
}


@pytest.mark.parametrize(("text", "message"), FAULTS.items(), ids=range(len(FAULTS)))
def test_a_fault_is_named_at_its_place(load, text, message, either_parser):
    with pytest.raises(facedown.ModError, match=f"^mod.yaml:{message}"):
        load(text.encode())


def test_a_link_cannot_lead_a_picture_out_of_the_folder(load, tmp_path):
    (tmp_path / "private.png").write_bytes(b"")
    (tmp_path / "work" / "a.png").symlink_to(tmp_path / "private.png")
    with pytest.raises(facedown.ModError, match="outside"):
        load(BASE + "looks: {sun: {picture: a.png}}")


def test_every_problem_is_reported_in_one_run(load):
    with pytest.raises(facedown.ModError) as raised:
        load("""
            extnds: plains-walker
            options: {rows: 99}
            tiles: {add: {name: A, copies: two, colour: grean}}
            turn: {add: [flp, collect: $nope]}
            end: {change: {pairs: {winners: achievr}}}
        """)
    assert [problem.place.line for problem in raised.value.problems] == [1, 2, 3, 3, 4, 4, 5]


def test_a_faulty_parent_is_blamed_itself(write, load):
    write(BASE + "turn: {add: flp}", "parent.yaml")
    with pytest.raises(facedown.ModError, match=r"^parent.yaml:2:13"):
        load("extends: parent")


JUNK = [
    "",
    "~",
    "[]",
    "{}",
    "0",
    "-1",
    "99999",
    "x",
    "$x",
    "[x]",
    "{x: x}",
    "[[]]",
    "true",
    "*a",
    '"',
]


def damaged(text, chance):
    lines = text.split("\n")
    for _ in range(chance.randint(1, 2)):
        at = chance.randrange(len(lines))
        words = list(re.finditer(r"[$\w-]+|\{[^{}]*\}|\[[^][]*\]", lines[at]))
        if chance.random() < 0.25 or not words:
            lines[at] = chance.choice(["", chance.choice(lines), f"  {lines[at]}", lines[at][2:]])
        else:
            word, others = chance.choice(words), re.findall(r"[$\w-]+", text)
            new = chance.choice(chance.choice([JUNK, others]))
            lines[at] = lines[at][: word.start()] + new + lines[at][word.end() :]
    return "\n".join(lines)


def without_pictures(path):
    """Also with few scenes, so that most of the damage falls on the rules."""
    text = re.sub(r", picture: [^},]+|,\n +scene: \{.*?\}", "", path.read_text(encoding="utf-8"))
    return re.sub(r"(  - \{name: .*\n){18}", "  - {name: Filler, copies: 36}\n", text)


@pytest.mark.parametrize(
    "path",
    [*(ROOT / "sets" / name / f"{name}.yaml" for name in SHIPPED), *map(ROOT.joinpath, EXAMPLES)],
    ids=lambda path: path.stem,
)
@pytest.mark.slow
def test_damaged_yaml_gives_a_located_message_or_a_playable_game(path, write, seeds=range(25)):
    text, outcomes = without_pictures(path), set()
    for seed in seeds:
        name = write(damaged(text, random.Random(seed)).encode(), f"{seed}/mod.yaml")
        try:
            game = library().load(ROOT.cwd() / name).new_game(seed=seed)
            for _ in zip(range(150), random_play(game, seed), strict=False):
                pass
            game.view(0)
            outcomes.add("played")
        except facedown.ModError as error:
            assert all(problem.place.line for problem in error.problems), error
            outcomes.add("refused")
        except facedown.RuleError as error:
            assert "loops" in str(error)
        except facedown.SetupError as error:
            assert "has no 'turn'" in str(error)
    assert "refused" in outcomes


def test_damaged_scenarios_give_located_messages(write):
    text = (ROOT / "examples" / "market-day.yaml").read_text().partition("scenarios:")
    for seed in range(25):
        name = write((text[0] + text[1] + damaged(text[2], random.Random(seed))).encode())
        assert all(problem.place.line for problem in check(name, Library()).problems)
