"""Tells the use of an ability from a step's own moves."""

from facedown.plugin import State


def own_moves(state: State) -> list[str]:
    """The moves other than the use of an ability."""
    if not state.at.offers:
        return [*state.moves]
    uses = uses_in(state)
    return [move for move in state.moves if move not in uses] if uses else [*state.moves]


def uses_in(state: State) -> list[str]:
    """The moves that use an ability."""
    held = state.active[state.side] if state.at.offers else ()
    last = state.moves[-len(held) - 1 :] if held else ()  # they come last, or just before `skip`
    return [move for move in last if move.startswith("use ") and move[4:] in held]
