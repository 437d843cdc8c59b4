"""A hand is held so that only its owner can tell which of its face-down tiles they take."""

from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE
from facedown.engine.position import Position, Secret


def own_hand(state: Position) -> int:
    """The face-down tiles in the acting side's hands."""
    layout = state.layout
    return layout.hands & layout.private_to[state.side] & state.occupied & ~state.showing


def as_good_as(state: Position, chosen: int) -> list[int]:
    """Choices that look the same from across the table. Each tile is in as many as any other."""
    hand = own_hand(state)
    cells, count = bits(hand), (chosen & hand).bit_count()
    rows = ((cells * 2)[first : first + count] for first in range(len(cells) if count else 1))
    return [chosen & ~hand | sum(1 << cell for cell in row) for row in rows]


def looking_alike(state: Position, cell: int) -> int:
    """The face-down tiles in a row with this one, if it was chosen unseen and there are others."""
    if state.privy == EVERYONE and state.aware < 0:
        return 0
    down = state.layout.hands & state.layout.region(cell).cells & state.occupied & ~state.showing
    for mark in state.marks:
        down &= ~((mark.audience == EVERYONE) << mark.cell)  # anyone can tell that one
    if not down >> cell & 1:
        return 0
    alike, wider = 0, 1 << cell
    while wider != alike:
        alike, wider = wider, down & (wider | wider << 1 | wider >> 1)
    return alike if alike != 1 << cell else 0


def hide_what_points_at(state: Position, alike: int, leaving: int) -> None:
    """As the hand closes up, a variable that follows its tiles would tell which one has gone."""
    owner, secrets = state.layout.region(leaving).number, {**state.secrets}
    for name, cells in state._variables.items():
        if name not in secrets:
            if holds_cells(state, name) and cells and cells & alike:
                secrets[name] = Secret(EVERYONE, (cells,), owner, state.now)
        elif name == state.recalled and cells == 1 << leaving and secrets[name].side == EVERYONE:
            del secrets[name]  # everyone saw the chosen tile go, so there is no more to it
    state.secrets, state.plain_until = secrets, 0


def holds_cells(state: Position, variable: str) -> bool:
    """Whether a variable, which may be a side's own, is of that kind."""
    return state.rules.variables.get(variable.partition(" ")[0]) == "cells"
