"""Sorts the moves of a position, the most promising first, and leaves out those that are equal."""

from collections.abc import Hashable, Sequence

from facedown.plugin import CellChoice, Chance, Node, State
from facedown_plugins.bots.hunches import CURIOSITY, Hunches
from facedown_plugins.bots.study import Study
from facedown_plugins.bots.uses import own_moves


class Branches:
    """Ties between moves fall the same way throughout one search."""

    def __init__(self, study: Study, chance: Chance) -> None:
        self._study = study
        self._last: tuple[Node, Hunches] | None = None
        self.salt = chance.below(1 << 30) | 1

    def hunches(self, node: Node) -> Hunches:
        """Those of a node. A search asks about the same one several times in a row."""
        last = self._last  # read once, as a solver is shared between threads
        if last is None or last[0] is not node:
            last = self._last = node, Hunches(self._study, node)
        return last[1]

    def moves(self, node: Node, roughly: bool, likeness: Sequence[int] = ()) -> dict[str, float]:
        """The step's own moves with their promise, the best first, and one of those that are equal.

        With `roughly`, equal tiles count as the same wherever in a zone they lie. With `likeness`,
        so do tiles whose faces have the same number there.
        """
        state = node.state
        own = own_moves(state)
        if len(own) == 1:
            return {own[0]: 0.0}
        alike = -1 if roughly else self._study.unordered
        found: dict[Hashable, tuple[float, int, str]] = {}
        for number, (move, cell) in enumerate(zip(own, _cells_of(node, own), strict=True), 1):
            tile: Hashable = None
            promise, is_up = 0.0, cell >= 0 and state.showing >> cell & 1
            if cell >= 0 and not node.knows(state.side, cell):
                promise, tile = CURIOSITY, node.pool(cell)
            elif cell >= 0 and (face := node.faces[cell]) >= 0:
                promise = self.hunches(node).promise(face, is_up, cell)
                tile = likeness[face] if likeness else face
            place = _place(state, cell, alike)
            kind = move if place is None else (tile, is_up, place)
            rank = -promise, number * number * self.salt % 1021, move
            if kind not in found or rank < found[kind]:
                found[kind] = rank
        return {move: -promise for promise, _, move in sorted(found.values())}


def _place(state: State, cell: int, alike: int) -> Hashable:
    """The same for cells that count as the same; None for one that is like no other."""
    if cell < 0:
        return None
    region = state.layout.region_by_cell[cell]
    first = region.first
    if region.owner is None and len(state.layout.of_zone(region.zone.name)) > 1:
        return cell == first  # of piles that are alike, all that shows is whether one runs out
    return (first, state.locked >> cell & 1) if alike >> cell & 1 else None


def pointed_at(node: Node) -> int:
    """The cells of boards that the moves point at."""
    cells = {1 << cell for cell in _cells_of(node, own_moves(node.state)) if cell >= 0}
    return sum(cells) & node.state.layout.boards


def _cells_of(node: Node, moves: list[str]) -> list[int]:
    """For each move, the cell of the tile that it points at, or -1."""
    state, asker = node.state, node.state.at.asker
    if isinstance(asker, CellChoice):
        return [asker.cell_of(state, move) for move in moves]
    return [-1 if (cell := node.cell_of(move)) is None else cell for move in moves]
