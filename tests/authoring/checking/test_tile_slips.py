import json

import pytest

from facedown.authoring.checking.tile_slips import tile_slips

MEMORY, PARKS = "extends: classic-memory\ntiles:\n", "extends: plains-walker\ntiles:\n add:\n"
BY_POINTS = "end: {change: {empty: {winners: {most: [total: points]}}}}"


def mod(head, *tiles, rules=""):
    return head + "".join(f"  - {{{tile}}}\n" for tile in tiles) + rules


def pairs(*fields, rules=""):
    tiles = (f"name: T{number}, copies: 2, {each}" for number, each in enumerate(fields))
    return mod(MEMORY, *tiles, rules=rules)


def traits(*written, rules=""):
    return pairs(*(f"traits: {{{each}}}" for each in written), rules=rules)


SLIPS = [
    (traits("points: 3", "pionts: 1", "points: 2"), 4, "'pionts'. Did you mean 'points'?"),
    (traits("point: 3", "points: 1", rules=BY_POINTS), 3, "'point'. Did you mean 'points'?"),
    (traits("hit_points: 3", "hit points: 1"), 4, "Did you mean 'hit_points'?"),
    (traits("points: 3, Points: 1"), 3, "both the trait 'points'. Only the last"),
    (traits("suit: hearts", "suit: haerts", "suit: hearts"), 4, "suit 'haerts'. Did you mean"),
    (traits("hue: red", "hue: red", "hue: Red"), 5, "hue 'Red'. Did you mean 'red'?"),
    (pairs("type: river", "type: rivr", "type: ice", "type: ice"), 4, "Did you mean 'river'?"),
    (pairs("type: forêt", "type: foret", "type: forêt"), 4, "Did you mean 'forêt'?"),
    (pairs("type: Ice", "type: ice", "type: ice"), 3, "'Ice' and 'ice' are both the type"),
    (pairs("art: C", 'art: "C#"'), 4, "'C#' and 'C' are both the art 'c'"),
    (mod(MEMORY, "name: A, copies: 2", "name: a, copies: 2"), 4, "'a' and 'A' are both the art"),
    (mod(MEMORY, "name: C", 'name: Sharp, art: "C#"'), 4, "'C#' and 'C' are both the art"),
    (mod(PARKS, 'name: Dune, type: "sun.", copies: 2'), 4, "'sun.' and 'sun' are both the type"),
    (mod(PARKS, "name: Dune, type: snu, copies: 2"), 4, "'snu'. Did you mean 'sun'?"),
    (mod(PARKS, "name: Dune, type: desert, copies: 2"), 4, "'desert' refreshes no ability"),
    (mod(PARKS, "name: Dune, copies: 2"), 4, "'Dune' has no 'type'"),
    (mod(PARKS, "name: Archs, type: sun"), 4, "art 'archs'. Did you mean 'arches'?"),
    ("extends: plains-walker\ntiles:\n change: {arches: {type: watter}}", 3, "mean 'water'?"),
]


@pytest.mark.parametrize(("text", "line", "message"), SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_slip_is_named_at_its_line(load, text, line, message):
    [slip] = tile_slips(load(text))
    assert slip.place[:2] == ("mod.yaml", line) and message in slip.message


CARDS = [
    f"name: {rank} of {suit}, copies: 2, traits: {{rank: {rank}, suit: {suit}, colour: {colour}}}"
    for rank in ["A", *range(2, 11), "J", "Q", "K"]
    for suit, colour in {"hearts": "red", "clubs": "black", "spades": "black"}.items()
]
WORDS = ["cat", "car", "cart", "horse", "house", "mouse", "form", "from", "pêche", "péché"]
SENSIBLE = {
    "numbers": mod(MEMORY, *(f"name: {n}, copies: 2" for n in range(-3, 120))),
    "numbered": pairs("type: level1", "type: level1", "type: level2", "type: level11"),
    "lettered": pairs("type: team a", "type: team a", "type: team b"),
    "cards": mod(MEMORY, *CARDS, "name: Joker, copies: 2, traits: {suit: none}"),
    "words": mod(MEMORY, *(f"name: {word}, copies: 2" for word in WORDS)),
    "uneven words": mod(MEMORY, "name: horse, copies: 4", "name: house, copies: 2"),
    "words as types": pairs(*(f"type: {word}" for word in WORDS)),
    "words as traits": traits(*(f"word: {word}" for word in [*WORDS, "A", "a"])),
    "short types": pairs("type: cat", "type: cat", "type: car"),
    "rhymes": pairs("type: house", "type: house", "type: mouse"),
    "two faces": mod(MEMORY, "name: dog, art: dog", "name: Hund, art: dog"),
    "a face that joins a name": mod(MEMORY, "name: Mr. Fox", "name: Fuchs, art: mr-fox"),
    "letters that should match": mod(MEMORY, "name: A, art: a", "name: a"),
    "two traits of one tile": traits("point: 1, points: 2", "points: 1"),
    "a type with a look": mod(PARKS, "name: D, type: suns", rules="looks: {suns: {symbol: x}}"),
    "a type that a rule names": mod(
        PARKS, "name: Bog, type: trap", rules="turn: {add: {discard: {type: trap}}}"
    ),
    "abilities that types do not refresh": pairs(
        "type: ice", rules="abilities: {spy: {offered: flip, do: [peek]}}"
    ),
}


@pytest.mark.parametrize("text", SENSIBLE.values(), ids=SENSIBLE)
def test_sensible_tiles_raise_no_alarm(load, text):
    assert tile_slips(load(text)) == []


def test_a_warning_fails_only_a_strict_check(cli, write):
    write(mod(MEMORY, "name: A, copies: 2", "name: a, copies: 2"))
    lenient, strict = cli("check mod.yaml"), cli("check --strict mod.yaml")
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert lenient.stdout == "mod.yaml: 1 warning (96 trial games, 0 scenarios).\n"
    message, line, caret = lenient.stderr.splitlines()
    assert message.startswith("mod.yaml:4:12: warning: 'a' and 'A' are both")
    assert (line, caret) == ("      - {name: a, copies: 2}", " " * 15 + "^")
    found = json.loads(cli("check --json mod.yaml").stdout)
    assert (found["ok"], found["problems"], found["files"][0]["warnings"]) == (True, [], 1)
    assert [(each["line"], each["column"]) for each in found["warnings"]] == [(4, 12)]
    assert not json.loads(cli("check --json --strict mod.yaml").stdout)["ok"]


def test_a_slip_belongs_to_the_file_that_has_a_part_in_it(cli, write):
    write(traits("points: 3", "pionts: 1", "points: 2"), "parent.yaml")
    assert cli("check --strict", write("extends: parent")).exit_code == 0
    write(traits("pionts: 1"), "parent.yaml")
    added = mod("extends: parent\ntiles:\n add:\n", "name: B, copies: 2, traits: {points: 1}")
    said = cli("check", write(added + BY_POINTS)).stderr
    assert said.startswith("mod.yaml:4:35: warning: At parent.yaml:3:36: No rule names")


@pytest.mark.parametrize("kind", ["ruleset", "tiles", "ability"])
def test_the_starters_raise_no_alarm(cli, kind):
    cli("new", kind, "mine")
    assert cli("check --strict mine.yaml").exit_code == 0
