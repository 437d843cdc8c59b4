"""What a bot can tell of moves without making them."""

from facedown.plugin import CellChoice, Node, State

Line = tuple[str, ...]
"""Moves of one side, between which it learns nothing."""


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


def pointed_at(node: Node) -> int:
    """The cells of boards that the moves point at."""
    cells = {1 << cell for cell in cells_of(node, own_moves(node.state)) if cell >= 0}
    return sum(cells) & node.state.layout.boards


def is_a_blind_choice(node: Node) -> bool:
    """Whether the mover is to choose among face-down tiles."""
    return bool(pointed_at(node) & node.state.occupied & ~node.state.showing)


def cells_of(node: Node, moves: list[str]) -> list[int]:
    """For each move, the cell of the tile that it points at, or -1."""
    state, asker = node.state, node.state.at.asker
    if isinstance(asker, CellChoice):
        return [asker.cell_of(state, move) for move in moves]
    if moves and "pose" in (node.target(moves[0]) or {}):
        return [-1] * len(moves)  # there is more to each than its cell
    return [-1 if (cell := node.cell_of(move)) is None else cell for move in moves]
