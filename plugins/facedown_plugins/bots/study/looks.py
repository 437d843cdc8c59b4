"""Finds the abilities that only look, whose moment is just before a hidden tile is chosen."""

from collections.abc import Iterator
from itertools import pairwise

from facedown.plugin import State
from facedown_plugins.bots.ability_moves import is_a_blind_choice
from facedown_plugins.bots.study.random_games import Line
from facedown_plugins.bots.tables import pieces_of


def looks_in(turns: list[Line]) -> set[str]:
    """The ids of those that never did more, and that were on offer at such a moment."""
    looks, others = set[str](), set[str]()
    for name, (before, *steps) in (use for turn in turns for use in _uses(turn)):
        events = {record[0] for node in steps for record in node.records}
        if _table(before.state) != _table(steps[-1].state):
            others.add(name)
        elif "peeked" in events and is_a_blind_choice(before):
            looks.add(name)
    return looks - others


def ability_at_work(state: State) -> str | None:
    """The id of the one that is being resolved."""
    held = state.frame and state.abilities[state.frame.side].get(state.frame.slot)
    return held.id if held else None


def _uses(turn: Line) -> Iterator[tuple[str, Line]]:
    """Each ability that asked a question, with the positions from before it until after it."""
    between = [index for index, node in enumerate(turn) if not node.state.frame]
    for start, end in pairwise(between):
        if name := ability_at_work(turn[start + 1].state):
            yield name, turn[start : end + 1]


def _table(state: State) -> object:
    tokens = sum(map(len, state.active)) + len(state.used)  # the same, if it spent one
    tiles = state.occupied, state.showing, state.locked
    return state.at, state.turn, tiles, tokens, pieces_of(state)
