"""Sorts the moves of a position, and what chance may make of one, the most telling first."""

from collections import Counter
from collections.abc import Hashable, Sequence

from facedown.plugin import CellChoice, Chance, Json, Node, State
from facedown_plugins.bots.hunches import CURIOSITY, Hunches
from facedown_plugins.bots.study import Study

FEW_FACES = 4
"""So many are always told apart, given room."""

Outcomes = list[tuple[float, Node]]


class Branches:
    """Ties between moves fall the same way throughout one search."""

    def __init__(self, study: Study, chance: Chance) -> None:
        self._study = study
        hands = (each for each in study.start.state.layout.declared if each.zone.shape == "hand")
        self._alike = study.interchangeable | sum(each.cells for each in hands)
        self._salt = chance.below(1 << 30) | 1

    def moves(self, node: Node, roughly: bool, likeness: Sequence[int] = ()) -> dict[str, float]:
        """The step's own moves with their promise, the best first, and one of those that are equal.

        With `roughly`, equal tiles count as the same wherever in a zone they lie. With `likeness`,
        so do tiles whose faces have the same number there.
        """
        state = node.state
        own = own_moves(state)
        if len(own) == 1:
            return {own[0]: 0.0}
        alike = -1 if roughly else self._alike
        layout, salt, hunches = state.layout, self._salt, None
        found: dict[Hashable, tuple[float, int, str]] = {}
        for number, (move, cell) in enumerate(zip(own, _cells_of(node, own), strict=True), 1):
            kind: Hashable = move
            promise = 0.0
            if cell >= 0:
                is_up, face = state.showing >> cell & 1, node.faces[cell]
                kind = face
                if not node.knows(state.side, cell):
                    promise, kind = CURIOSITY, node.pool(cell)
                elif face >= 0:
                    hunches = hunches or Hunches(self._study, node)
                    promise = hunches.promise(face, is_up, cell)
                    kind = likeness[face] if likeness else face
                first = 0 if cell < layout.grid_cells else layout.region(cell).first
                if first and layout.grid_and_stacks >> cell & 1:
                    kind = kind, cell == first  # of a stack, all that shows is whether it runs out
                else:
                    kind = (
                        (kind, is_up, first, state.locked >> cell & 1)
                        if alike >> cell & 1
                        else move
                    )
            rank = -promise, number * number * salt % 1021, move
            if kind not in found or rank < found[kind]:
                found[kind] = rank
        return {move: -promise for promise, _, move in sorted(found.values())}

    def outcomes(self, node: Node, move: str, first: Node, most: float) -> Outcomes:
        """What the move that led to `first` may lead to, with the odds, in about `most` cases."""
        if first.die and len({*first.die}) <= max(most, 1) * 2:
            return _rolls(node, move, first.die)
        if len(first.found) != 1:
            return [(1.0, first)]
        by_face = _by_face(node, first)
        if len(by_face) <= FEW_FACES or len(by_face) ** 2 <= most:
            return self._one_of_each(node, move, first, [*by_face.values()])
        kinds: dict[Hashable, list[int]] = {}
        hunches = Hunches(self._study, node)
        for face, cells in by_face.items():
            kinds.setdefault(hunches.kind(face), []).extend(cells)
        return self._one_of_each(node, move, first, [*kinds.values()])

    def plain(self, node: Node, move: str, first: Node, hunches: Hunches) -> Node:
        """The same as `first`, but that the tile which it showed means nothing, if it can."""
        if hunches.is_plain(node.faces[first.found[0]]):
            return first
        by_face = _by_face(node, first)
        faces = [*filter(hunches.is_plain, by_face)] or [*by_face.keys() - hunches.finds]
        cells = [cell for face in faces for cell in by_face[face]]
        return self._one_of_each(node, move, first, [cells])[0][1] if cells else first

    def find(self, node: Node, move: str, first: Node, hunches: Hunches) -> tuple[float, Node]:
        """The odds that the tile which `first` showed is a find, and one such case."""
        others = node.candidates(first.found[0])
        cells = [cell for cell in others if node.faces[cell] in hunches.finds]
        find = self._one_of_each(node, move, first, [cells])[0][1] if cells else first
        return len(cells) / len(others), find

    def every_outcome(self, node: Node, move: str, likeness: Sequence[int]) -> Outcomes:
        """All that a move may lead to, with one case for the faces that are alike."""
        first = node.after(move)
        if len(first.found) != 1:
            return _rolls(node, move, first.die) if first.die else [(1.0, first)]
        kinds: dict[int, list[int]] = {}
        for other in node.candidates(first.found[0]):
            kinds.setdefault(likeness[node.faces[other]], []).append(other)
        return self._one_of_each(node, move, first, [*kinds.values()])

    def _one_of_each(self, node: Node, move: str, first: Node, kinds: list[list[int]]) -> Outcomes:
        """The tile that was shown takes the face of one tile of each kind."""
        [cell], total, outcomes = first.found, sum(map(len, kinds)), []
        for cells in kinds:
            other = cells[self._salt % len(cells)]
            after = (
                first if cell in cells else node.with_faces({cell: other, other: cell}).after(move)
            )
            outcomes.append((len(cells) / total, after))
        return outcomes


def _by_face(node: Node, first: Node) -> dict[int, list[int]]:
    """The cells of the tiles that could have been the one that was shown."""
    by_face: dict[int, list[int]] = {}
    for cell in node.candidates(first.found[0]):
        by_face.setdefault(node.faces[cell], []).append(cell)
    return by_face


def _rolls(node: Node, move: str, die: tuple[str, ...]) -> Outcomes:
    """Faces that leave the same position are one case."""
    cases: dict[str, tuple[float, Node]] = {}
    for face, count in Counter(die).items():
        state = (after := node.after(move, die.index(face))).state
        # The events tell all that happened, but for what is kept out of them.
        key = repr((state.at.path, state.log[1:], state.variables, state.tracks, state.side_tracks))
        cases[key] = cases[key][0] + count / len(die) if key in cases else count / len(die), after
    return [*cases.values()]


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
    cells = {1 << cell for cell in _cells_of(node, own_moves(node.state)) if cell >= 0}
    return sum(cells) & node.state.layout.boards


def _cells_of(node: Node, moves: list[str]) -> list[int]:
    """For each move, the cell of the tile that it points at, or -1."""
    state, asker = node.state, node.state.at.asker
    if isinstance(asker, CellChoice):
        return [asker.cell_of(state, move) for move in moves]
    return [_cell_at(state, node.target(move) or {}) for move in moves]


def _cell_at(state: State, target: Json) -> int:
    if "cell" in target:
        return state.rules.kit.grid.index[target["cell"]]
    if "stack" in target:
        return (state.layout.stacks[target["stack"]].cells & state.occupied).bit_length() - 1
    if "side" in target and "index" in target:
        return state.layout.areas[target["side"]].first + int(target["index"])
    return -1
