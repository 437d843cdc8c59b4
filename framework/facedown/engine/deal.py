"""Which tiles take part in a game, and what can be inferred about those not yet seen."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from facedown.engine.chance import Chance
from facedown.engine.matching import ALONE, pair_up

Bundle = tuple[int, ...]


@dataclass(frozen=True)
class Lot:
    """Bundles of faces, of which `take` are picked at random. A bundle is never split."""

    bundles: tuple[Bundle, ...]
    take: int

    @cached_property
    def overlaps(self) -> bool:
        """Whether a face is in bundles that differ, so that it does not tell which was dealt."""
        faces = [face for bundle in {frozenset(each) for each in self.bundles} for face in bundle]
        return len(faces) > len(set(faces))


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
    def in_order(self) -> tuple[int, ...]:
        """The deck, sorted."""
        return tuple(sorted(self.deck))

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
            certain, free, wanted = _split(lot, unplaced, chance)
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
            certain, free, wanted = _split(lot, unplaced, Chance(0))
            for face in certain:
                expected[face] = expected.get(face, 0) + 1
            if wanted:
                share = wanted / len(free)
                for bundle in free:
                    for face in bundle:
                        expected[face] = expected.get(face, 0) + share
        return expected


def _split(
    lot: Lot, unplaced: Counter[int] | None, chance: Chance
) -> tuple[list[int], list[Bundle], int]:
    """Faces that a seen tile's bundle brings along, the other bundles, and how many are in play."""
    if not unplaced:
        return [], list(lot.bundles), lot.take
    certain: list[int] = []
    free: list[Bundle] = []
    wanted = lot.take
    bundles = [*lot.bundles]
    for bundle in _fullest_first(chance.shuffle(bundles), unplaced) if lot.overlaps else bundles:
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


def _fullest_first(bundles: list[Bundle], seen: Counter[int]) -> list[Bundle]:
    """An order in which the fewest bundles account for the tiles that were `seen`."""
    if len(bundles[0]) != 2:
        supply = Counter(face for bundle in bundles for face in bundle)
        return sorted(bundles, key=lambda bundle: sorted(-seen[f] / supply[f] for f in bundle))
    # The two places of each bundle start as a pair. One more pair can be formed just when seen
    # tiles fill both, so the most pairs leave the most bundles full.
    fillable = [bundle for bundle in bundles if all(seen[face] for face in bundle)]
    places = [face for bundle in fillable for face in bundle]
    neighbours = [[place ^ 1] for place in range(len(places))]
    mates = [place ^ 1 for place in range(len(places))]
    by_face: dict[int, list[int]] = {}
    for place, face in enumerate(places):
        by_face.setdefault(face, []).append(place)
    for face, own in by_face.items():
        for _ in range(min(seen[face], len(own))):
            for place in own:
                neighbours[place].append(len(mates))
            neighbours.append(own)
            mates.append(ALONE)
    pair_up(neighbours, mates)
    full = [b for n, b in enumerate(fillable) if min(mates[2 * n : 2 * n + 2]) >= len(places)]
    return [*full, *(Counter(bundles) - Counter(full)).elements()]
