"""What faces seem to mean in one position, for the side that is to move there."""

from collections.abc import Hashable

from facedown.plugin import Node
from facedown_plugins.bots.study import Study

CURIOSITY = 0.05
"""The promise of a tile that is not known."""


class Hunches:
    """They decide only what a search tries first, and which faces may stand in for others."""

    def __init__(self, study: Study, node: Node) -> None:
        state, partners, wasted = node.state, study.kinship.partners, study.kinship.wasted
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
                self._named |= study.kinship.faces_called.get(value, self._named)

    def promise(self, face: int, is_up: int, cell: int) -> float:
        """How well a move on a known tile may turn out."""
        promise = self._mine.get(face, 0) + (face in self._named)
        if face in self._theirs:
            promise += self._theirs[face] * (0.5 if is_up else 0.01)
        if beside := self._beside.get(face, 0) & ~(1 << cell):
            promise += 0.6 if beside & self._showing else 0.4
        if is_up:
            return promise + self._study.wants.gain(face) / 2
        names = self._study.kinship.names
        if self._names_up is None:
            self._names_up = {
                n for c, f in self._known.items() if self._showing >> c & 1 for n in names[f]
            }
        return promise + 0.02 * (not self._names_up.isdisjoint(names[face]))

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
