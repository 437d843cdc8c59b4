"""Sorts the moves of a position, the most promising first, and leaves out those that are equal."""

from collections.abc import Hashable, Sequence

from facedown.plugin import Chance, Node, State
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import cells_of, own_moves
from facedown_plugins.bots.study.looks import ability_at_work
from facedown_plugins.bots.study.study import Study


class FaceHints:
    """They decide only what a search tries first, and which faces may stand in for others."""

    def __init__(self, study: Study, node: Node) -> None:
        state, partners, wasted = node.state, study.tile_sets.partners, study.tile_sets.wasted
        self._study, self._showing = study, state.showing & ~state.locked
        wants = study.wants.of(study.goals.collected(node))
        self._mine = wants[state.side].gains
        self._theirs = wants[(state.side + 1) % len(wants)].gains
        self._known = node.known(state.side, state.layout.boards)
        self._beside: dict[int, int] = {}
        """By face: the cells of its known partners."""
        for cell, face in self._known.items():
            for partner in () if face in wasted else partners[face]:
                self._beside[partner] = self._beside.get(partner, 0) | 1 << cell
        self._free = ~state.locked
        self._names_up: set[str] | None = None
        self._finds: frozenset[int] | None = None
        self._named: set[int] = set()
        for value in state.variables.values():
            if type(value) is str:
                self._named |= study.tile_sets.faces_called.get(value, self._named)

    def promise(self, face: int, is_up: int, cell: int) -> float:
        """How well a move on a known tile may turn out."""
        promise = self._mine.get(face, 0) + (face in self._named)
        if face in self._theirs:
            promise += self._theirs[face] * weights.DENIAL
        if beside := self._beside.get(face, 0) & ~(1 << cell):
            is_open = beside & self._showing
            promise += weights.BESIDE_AN_OPEN_TILE if is_open else weights.BESIDE_A_KNOWN_TILE
        if is_up:
            return promise + self._study.wants.gain(face) / 2
        promise += max(self._study.wants.gain(face) - self._study.wants.usual_gain, 0) / 2
        names = self._study.tile_sets.names
        if self._names_up is None:
            self._names_up = {
                n for c, f in self._known.items() if self._showing >> c & 1 for n in names[f]
            }
        return promise + weights.SHARED_NAME * (not self._names_up.isdisjoint(names[face]))

    @property
    def finds(self) -> frozenset[int]:
        """The faces that the mover may well be looking for."""
        if self._finds is None:
            beside_one = (face for face, cells in self._beside.items() if cells & self._showing)
            self._finds = frozenset(self._mine or self._named or beside_one)
        return self._finds

    def has_found(self) -> bool:
        """Whether the mover knows of a tile that it wants, and that is not locked."""
        return any(
            face in self._mine for cell, face in self._known.items() if self._free >> cell & 1
        )

    def is_plain(self, face: int) -> bool:
        """Whether the face seems to mean nothing to anyone."""
        meanings = self._mine, self._theirs, self._beside, self._named
        return not any(face in faces for faces in meanings)

    def kind(self, face: int) -> Hashable:
        """The same for faces that seem to mean the same."""
        if face in self.finds:
            return None
        beside, gain = self._beside.get(face, 0), self._study.wants.gain(face)
        return face in self._theirs, beside > 0, beside & self._showing > 0, gain


class MoveOrder:
    """Ties between moves fall the same way throughout one search."""

    def __init__(self, study: Study, chance: Chance) -> None:
        self._study = study
        self._last: tuple[Node, FaceHints] | None = None
        self.salt = chance.below(1 << 30) | 1

    def hints(self, node: Node) -> FaceHints:
        """Those of a node. A search asks about the same one several times in a row."""
        last = self._last  # read once, as a solver is shared between threads
        if last is None or last[0] is not node:
            last = self._last = node, FaceHints(self._study, node)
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
        choices = [*zip(own, cells_of(node, own), strict=True)]
        if state.frames and ability_at_work(state) in self._study.looks:
            news = [(m, c) for m, c in choices if c < 0 or not node.knows(state.side, c)]
            choices = news or choices[:1]
        for number, (move, cell) in enumerate(choices, 1):
            tile: Hashable = None
            promise, is_up = 0.0, cell >= 0 and state.showing >> cell & 1
            if cell >= 0 and not node.knows(state.side, cell):
                promise, tile = weights.CURIOSITY, node.pool(cell)
            elif cell >= 0 and (face := node.faces[cell]) >= 0:
                promise = self.hints(node).promise(face, is_up, cell)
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
