"""Bots in games of laid tiles and marks. How well they play is not tested."""

import pytest

import facedown
from facedown.plugin import Chance, Node
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.study.state_keys import Keys
from facedown_plugins.bots.study.study import study_of

SEATS = ((0,), (1,))
RIVERS = """\
players: {min: 2, max: 2}
tiles: [{name: Bend, copies: 4, edges: [river, river, meadow, meadow]}]
zones:
  pile: {shape: pile, holds: all, seen_by: all}
  table: {shape: grid, rows: 2, columns: 2, seen_by: all}
turn: [lay: {top: pile, to: table}]
end: [{when: turns >= 4, winners: everybody}]
"""
NOUGHTS = """\
players: {min: 2, max: 2}
tiles: []
zones: {sheet: {shape: grid, rows: 2, columns: 2}}
turn: [pick: {in: sheet, gaps: true, written: false, as: it}, write: {text: x, on: $it}]
end: [{when: turns >= 4, winners: everybody}]
"""


def test_two_ways_to_lay_a_tile_on_one_cell_are_two_moves(load):
    rules = load(RIVERS).rules
    order = MoveOrder(study_of(rules, SEATS), Chance(0))
    assert len(order.moves(Node.dealt(rules, SEATS, 0), roughly=True)) == 16


def test_positions_that_differ_only_in_a_mark_have_different_keys(load):
    rules = load(NOUGHTS).rules
    marked = Node.dealt(rules, SEATS, 0).after("pick sheet a1")
    bare = marked.with_chance(0)
    bare.state.marks = ()
    keys = Keys(study_of(rules, SEATS))
    assert keys.of(marked) != keys.of(bare)


@pytest.mark.parametrize("mod", [RIVERS, NOUGHTS])
def test_bots_finish(load, mod):
    table = facedown.Table(load(mod), ["bot:expert:effort=20", "bot:child"], seed=0)
    while table.result is None:
        table.play(table.bot_move())
    assert len(table.moves) == 4
