"""Which tiles take part in a game, and what can be inferred about those not yet seen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from facedown.engine.chance import Chance

Bundle = tuple[int, ...]


@dataclass(frozen=True)
class Lot:
    """Bundles of faces, of which `take` are picked at random. A bundle is never split."""

    bundles: tuple[Bundle, ...]
    take: int


@dataclass(frozen=True)
class Deal:
    """The lots that make up a game's tiles."""

    lots: tuple[Lot, ...]

    @property
    def size(self) -> int:
        """How many tiles take part."""
        return sum(lot.take * len(lot.bundles[0]) for lot in self.lots)

    @property
    def alike(self) -> int:
        """How many equal tiles are dealt together."""
        return len(self.lots[0].bundles[0]) if self.lots else 1

    @property
    def deck(self) -> list[int]:
        """The face of every tile that can be dealt."""
        return [face for lot in self.lots for bundle in lot.bundles for face in bundle]

    @cached_property
    def _whole_deck(self) -> tuple[int, ...]:
        """The deck, if all of it is dealt."""
        return tuple(self.deck) if len(self.deck) == self.size else ()

    def draw(self, chance: Chance, seen: Iterable[int] = ()) -> list[int]:
        """The shuffled faces of one game that contains the faces `seen`, less those."""
        if self._whole_deck and not seen:
            return chance.shuffle([*self._whole_deck])
        unplaced = Counter(seen) if seen else None
        faces: list[int] = []
        for lot in self.lots:
            certain, free, wanted = _split(lot, unplaced)
            if wanted < len(free):
                free = chance.shuffle(free)[:wanted]
            faces += certain
            for bundle in free:
                faces += bundle
        return chance.shuffle(faces)

    def unseen(self, seen: Iterable[int]) -> dict[int, float]:
        """How many tiles of each face to expect besides those `seen`."""
        unplaced = Counter(seen)
        expected: dict[int, float] = {}
        for lot in self.lots:
            certain, free, wanted = _split(lot, unplaced)
            for face in certain:
                expected[face] = expected.get(face, 0) + 1
            if wanted:
                share = wanted / len(free)
                for bundle in free:
                    for face in bundle:
                        expected[face] = expected.get(face, 0) + share
        return expected


def _split(lot: Lot, unplaced: Counter[int] | None) -> tuple[list[int], list[Bundle], int]:
    """Faces that a seen tile's bundle brings along, the other bundles, and how many are in play."""
    if not unplaced:
        return [], list(lot.bundles), lot.take
    certain: list[int] = []
    free: list[Bundle] = []
    wanted = lot.take
    for bundle in lot.bundles:
        if not wanted or not any(unplaced.get(face) for face in bundle):
            free.append(bundle)
            continue
        wanted -= 1
        for face in bundle:
            if unplaced.get(face):
                unplaced[face] -= 1
            else:
                certain.append(face)
    return certain, free, wanted
