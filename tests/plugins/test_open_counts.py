"""Steps that ask for a range of cells, or for as many as a formula says."""

import pytest

import facedown
from facedown.lab.encoding import all_moves
from facedown.presenting.rulebook.book import rulebook_text
from tests.generated import properties
from tests.support import arranged

GAME = """
tiles: [{name: Owl, copies: 8}, {name: Bat, copies: 8}]
grid: {rows: 2, columns: 2}
zones:
  deck: {shape: pile, holds: {copies: 6}}
  hand: {shape: hand, per_side: true}
  pile: {shape: pile}
dice: {die: [1, 2]}
end: [{when: turns >= 4, winners: everybody}]
turn: [%s, roll]
"""
LAY = "pick: {in: hand, art: owl, verb: lay, count: %s, as: laid}, send: {cells: $laid, to: pile}"


def after(load, steps, *moves, hand=("owl", "owl", "bat", "owl")):
    return arranged(load(GAME % steps), moves, zones={"hand 1": [*hand], "deck": ["..."]})


def verbs(game):
    return {move.partition(" ")[0] for move in game.legal_moves()}


def test_done_is_offered_from_the_fewest_until_the_most(load):
    game, asked = after(load, "flip: {count: 2 to 3}"), []
    for cell in ("a1", "b1", "a2"):
        asked.append((verbs(game), game.view(0)["prompt"].partition(" (")[2]))
        game.play(f"flip {cell}")
    assert asked == [
        ({"flip"}, "1 of up to 3)"),
        ({"flip"}, "2 of up to 3)"),
        ({"flip", "done"}, "3 of up to 3)"),
    ]
    assert verbs(game) == {"roll"}


def test_done_at_once_leaves_the_variable_empty(load):
    game = after(load, "set: {up: a1}, flip: {count: 0 to 2, as: up}", "done")
    assert game.view(0)["variables"] == {"up": []}


def test_a_formula_is_worked_out_when_the_step_begins(load):
    steps = "flip: {count: cells(face = down) - 1}"
    game = after(load, steps, "flip a1", "flip b1")
    game = load(GAME % steps).restore(game.to_json())
    assert verbs(game) == {"flip"}
    game.play("flip a2")
    assert verbs(game) == {"roll"}
    assert verbs(after(load, "flip: {count: turns}")) == {"roll"}


def test_rivals_cannot_tell_whether_more_could_have_been_laid(load):
    hands = (["owl", "owl", "bat"], ["owl", "bat", "bat"])
    one, other = (after(load, LAY % "1 to 4", "lay hand 1", hand=hand) for hand in hands)
    assert other.legal_moves() == ["done"] and one.view(1) == other.view(1)
    for game in (one, other):
        game.play("done")
    assert one.view(1) == other.view(1) and one.events(1) == other.events(1)


@pytest.mark.parametrize("holds", properties.ALL, ids=lambda holds: holds.__name__)
def test_it_keeps_every_property_of_a_game(load, holds):
    lay = LAY % "'0 to tiles(hand, art = bat) + 1'"
    steps = f"send: {{top: {{of: deck, count: 3}}, to: hand}}, {lay}"
    holds(load(GAME % steps), 2, 1)


@pytest.mark.parametrize(
    ("count", "sentence", "has_done"),
    [
        ("1 to 4", "Flip one to four face-down tiles", True),
        ("0 to 2", "Flip up to two face-down tiles", True),
        ("2 to 2", "Flip two face-down tiles", False),
        ("sides", "Flip as many face-down tiles in the grid as the number of players", False),
    ],
)
def test_the_rulebook_and_the_list_of_all_moves_know_of_it(load, count, sentence, has_done):
    rules = load(GAME % f"flip: {{count: {count}}}")
    assert sentence in rulebook_text(rules, 999)
    assert ("done" in all_moves(rules.rules, 2)) == has_done


@pytest.mark.parametrize("count", ["3 to 2", "-1 to 2", "0 to 0", "1 to 2.5", "0", "1 to 999"])
def test_a_count_that_cannot_be_met_is_refused(load, count):
    with pytest.raises(facedown.ModError, match=r"must be from|whole number"):
        load(GAME % f"flip: {{count: {count}}}")
