"""Mods that once broke a property, held to all of them."""

import pytest

from tests.generated import properties

PETS = "tiles: [{name: Cat, copies: 4}, {name: Dog, copies: 4}]\n"
SHORT = "end: [{when: {at_least: [turns, 6]}, winners: {most: tiles}}]\n"
MODS = {
    "a trigger that waits": """
        extends: classic-memory
        abilities: {spy: {on: revealed, do: [peek]}, echo: {on: used, do: [say: echo]}}
    """,
    "an ending that holds at once": """
        extends: classic-memory
        end: {add: {when: {equal: [sides, 2]}, winners: nobody}}
    """,
    "a refusal that names a secret": """
        extends: classic-memory
        turn: [name: {secret: true, as: goal}, find: {is: $goal, as: f, then: [collect: $f]}]
    """,
    "a move that depends on a rival's hidden tile": PETS
    + SHORT
    + "turn: [remove: {paired: false, to: me}, flip: {count: 2, as: x}, collect: $x, hide]",
    "a variable that depends on a peek": PETS
    + SHORT
    + "turn: [flip, peek: {as: x}, note: {cells: {like: $x}, trait: art, as: twin}, take]",
}


@pytest.mark.parametrize("name", MODS)
@pytest.mark.slow
def test_all_properties(load, name):
    for holds in properties.ALL:
        for seed in range(2):
            holds(load(MODS[name]), 2, seed)
