"""`traits` in a patch of tiles."""

import pytest

import facedown
from facedown import ModError

GAME = """
zones: {deck: {shape: pile, holds: all, seen_by: all}, won: {shape: hand, seen_by: all}}
turn: [send: {cells: {highest: {trait: number, of: deck}}, to: won}, choose: {on: [say: On.]}]
end: [{when: {at_least: [turns, 1]}, winners: {most: {total: {trait: number, cells: won}}}}]
"""


def values(rules, trait):
    return {tile.art: tile.traits.get(trait) for tile in rules.rules.kit.tiles}


def deck(load, patch):
    return load(f"extends: standard-deck\ntiles: {patch}{GAME}")


@pytest.mark.parametrize(
    "start", ["extends: standard-deck\ntiles: {", "tiles: {add: standard-deck,"]
)
def test_aces_are_high_in_one_line_and_in_a_save(load, cli, start):
    rules = load(f"{start} traits: {{number: {{by: rank, worth: {{ace: 14}}}}}}}}{GAME}")
    facedown.Table(rules, ["Ann", "Bo"], seed=1, save="g.json").close()
    [won] = (z for z in facedown.Table.peruse("g.json").view(0)["zones"] if z["name"] == "won")
    assert [(p["tile"]["rank"], p["tile"]["number"]) for p in won["places"]] == [("Ace", 14)] * 4
    assert values(rules, "number")["king-of-clubs"] == 13
    assert "Ace = 14" in cli("rules mod.yaml").stdout


def test_an_order_counts_from_one(load):
    order = "[2, 3, 4, 5, 6, 7, 8, 9, Jack, queen, king, 10, ace, joker]"
    found = values(deck(load, f"{{traits: {{might: {{by: rank, order: {order}}}}}}}"), "might")
    assert [found[f"{rank}-of-clubs"] for rank in (2, "king", 10, "ace")] == [1, 11, 12, 13]


def test_a_change_is_an_exception_and_a_tile_without_the_trait_is_left_alone(load):
    patch = """
  traits: {points: {by: suit, worth: {hearts: $heart, else: 0}}}
  change: {queen-of-spades: {traits: {points: 13}}}
  add: {name: Joker, traits: {points: 5}}
options: {heart: {default: 2}}"""
    found = values(deck(load, patch), "points")
    assert (found["queen-of-spades"], found["joker"], sum(found.values())) == (13, 5, 44)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("number: {by: rank, worth: {acee: 14}}", "No tile has the rank 'acee'. Did you mean"),
        ("number: {by: rnak, worth: {ace: 14}}", "Did you mean 'rank'"),
        ("number: {by: suit, order: [clubs, hearts, spades]}", "lacks the suit 'diamonds'"),
        ("number: {by: suit, order: [clubs, Clubs]}", "twice"),
        ("number: {by: rank}", "either an 'order' or a 'worth'"),
        ("number: {worth: {ace: 14}}", "'by'"),
        ("number: {by: rank, worth: {ace: }}", ""),
        ("number: {by: rank, order: [[2]]}", ""),
        ("number: [2, 3]", ""),
        ("type: {by: rank, worth: {ace: top}}", "Use 'change'"),
    ],
)
def test_a_slip_is_an_error_at_its_line(load, rule, message):
    with pytest.raises(ModError) as error:
        deck(load, f"{{traits: {{{rule}}}}}")
    problem = error.value.problems[0]
    assert message in problem.message and problem.place.line == 2


@pytest.mark.parametrize(
    "other",
    [
        "traits: {number: {by: rank, worth: {ace: 0}}}",
        "change: {ace-of-clubs: {traits: {number: 0}}}",
    ],
)
def test_the_order_of_parents_does_not_decide(load, write, other):
    high = "tiles: {traits: {number: {by: rank, worth: {ace: 14}}}}"
    write(f"extends: standard-deck\n{high}", "high.yaml")
    write(f"extends: standard-deck\ntiles: {{{other}}}", "low.yaml")
    with pytest.raises(ModError, match="parents disagree"):
        load(f"extends: [high, low]{GAME}")
    assert values(load(f"extends: [high, low]\n{high}{GAME}"), "number")["ace-of-clubs"] == 14
