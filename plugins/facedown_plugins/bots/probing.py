"""Finds which two tiles score together, by choosing one and then each other with all in view."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from facedown.plugin import CellChoice, Node, RuleError
from facedown_plugins.bots.ability_moves import own_moves
from facedown_plugins.bots.goals import Goals

_MOST_TRIES, _MOST_MISSES, _MOST_FORCED = 6000, 3, 4


def scoring_pairs(start: Node, goals: Goals, settled: Collection[int]) -> Iterator[frozenset[int]]:
    """A partner for each face that is not `settled`. It gives up where the first few have none."""
    done, tries, misses = {*settled}, 0, 0
    side, turn = start.state.side, start.state.turn
    with suppress(RuleError):
        start = _past_forced_moves(start, turn)
        for move, face in _choices(start, turn).items():
            if face in done:
                continue
            if tries > _MOST_TRIES or misses >= _MOST_MISSES:
                return
            first = _past_forced_moves(start.after(move), turn)
            before, misses = goals.standing(first.state, side), misses + 1
            for second, other in _choices(first, turn).items():
                tries += 1
                after = _past_forced_moves(first.after(second), turn)
                if goals.standing(after.state, side) > before:
                    done, misses = done | {face, other}, 0
                    yield frozenset([face, other])
                    break


def _choices(node: Node, turn: int) -> dict[str, int]:
    """The moves that choose a face-down tile in this turn, each with the face."""
    state, asker = node.state, node.state.at.asker
    if state.turn != turn or not isinstance(asker, CellChoice):
        return {}
    cells = {move: asker.cell_of(state, move) for move in own_moves(state)}
    down = state.occupied & ~state.showing
    return {move: int(node.faces[c]) for move, c in cells.items() if c >= 0 and down >> c & 1}


def _past_forced_moves(node: Node, turn: int) -> Node:
    for _ in range(_MOST_FORCED):
        if len(node.state.moves) != 1 or node.state.turn != turn:
            break
        node = node.after(node.state.moves[0])
    return node
