"""Which tiles are worth more for what a side holds already. The endings' measures are asked."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NamedTuple

from facedown.plugin import EMPTY, State, suppose
from facedown_plugins.bots.study.goals import Goals

_LARGEST_SET = 6
_MOST_CACHED = 500


class Wanted(NamedTuple):
    """What one side is waiting for."""

    gains: dict[int, float]
    """By face: how much more it would bring than it would to an empty collection."""
    total: float
    """The sum over the sets that are to be completed."""


class Wants:
    """Tries collections that hold more and more tiles with one value of a trait."""

    def __init__(self, goals: Goals, start: State) -> None:
        kit = start.rules.kit
        self._goals, self._tiles, self._region = goals, kit.tiles, goals.collections[0]
        self._empty = suppose(start, self._region, [])
        self._groups: dict[tuple[str, Hashable], list[int]] = {}
        # Different faces first, so that a gain is put down to the trait that brings it.
        copies = Counter(start.deal.deck)
        deck = [face for n in range(_LARGEST_SET) for face in copies if copies[face] > n]
        self._traits = sorted({"art", *start.rules.traits})
        for trait in self._traits:
            for face in deck:
                value = kit.tiles[face].trait(trait)
                if value is not None and face not in kit.matching(trait).tangled:
                    self._groups.setdefault((trait, value), []).append(face)
        self._matching = kit.matching()
        self._gains: dict[tuple[int, ...], float] = {}
        self._by_face: dict[int, list[tuple[frozenset[int], list[float]]]] = {}
        self._cached: dict[tuple[int, ...], list[Wanted]] = {}
        self._counted = lru_cache(_MOST_CACHED)(self._count)  # as a rule, only one side's changes

    def gain(self, face: int) -> float:
        """What a face is worth in an empty collection."""
        return self._worth((face,))

    @cached_property
    def usual_gain(self) -> float:
        """The same, for a tile that is not known."""
        deck = self._empty.deal.deck
        return round(fmean(map(self.gain, deck[:: len(deck) // _MOST_CACHED + 1] or [0])), 9)

    def of(self, collected: tuple[int, ...]) -> list[Wanted]:
        """By side, given `Goals.collected`. It leaves out what no tile is left for."""
        wanted = self._cached.get(collected)
        if wanted is None:
            if len(self._cached) > _MOST_CACHED:
                self._cached.clear()
            wanted = self._cached[collected] = self._wanted(collected)
        return wanted

    def _wanted(self, collected: tuple[int, ...]) -> list[Wanted]:
        room = self._region.size
        held = [
            collected[side * room : (side + 1) * room] for side in range(len(self._empty.seats))
        ]
        held = [own_faces[: (*own_faces, EMPTY).index(EMPTY)] for own_faces in held]
        counts = [*map(self._counted, held)]
        taken: dict[frozenset[int], int] = {}
        for own in counts:
            for faces, (count, _) in own.items():
                taken[faces] = taken.get(faces, 0) + count
        by_side = []
        for own, own_faces in zip(counts, held, strict=True):
            wanted = self._partners_wanted(own_faces) if self._matching.tangled else Wanted({}, 0.0)
            for faces, (count, extras) in own.items():
                if taken[faces] < len(extras) and extras[count]:
                    wanted.gains.update(dict.fromkeys(faces, extras[count]))
                    wanted = Wanted(wanted.gains, wanted.total + extras[count])
            by_side.append(wanted)
        return by_side

    def _partners_wanted(self, own_faces: tuple[int, ...]) -> Wanted:
        """For faces that stand in several pairs, and so share no value with all their partners."""
        gains, total = {}, 0.0
        faces = [face for face in own_faces if face in self._matching.tangled]
        for face in (faces[index] for index in self._matching.left_over(faces)):
            extras = {
                other: extra
                for other in self._matching.partners[face]
                if (extra := self._worth((face, other)) - self.gain(face) - self.gain(other)) > 0
            }
            gains.update(extras)
            total += max(extras.values(), default=0)
        return Wanted(gains, total)

    def _count(self, own_faces: tuple[int, ...]) -> dict[frozenset[int], tuple[int, list[float]]]:
        counts: dict[frozenset[int], tuple[int, list[float]]] = {}
        for face in own_faces:
            for faces, extras in self._sets_of(face):
                counts[faces] = counts[faces][0] + 1 if faces in counts else 1, extras
        return counts

    def _sets_of(self, face: int) -> list[tuple[frozenset[int], list[float]]]:
        """The sets that a face counts toward, each with what a tile adds to so many others."""
        if face not in self._by_face:
            sets = {}
            for trait in self._traits:
                group = self._groups.get((trait, self._tiles[face].trait(trait)), [])
                extras = [
                    round(self._worth((*group[:n], new)) - self._worth((*group[:n],)) - gain, 6)
                    for n, new in enumerate(group[:_LARGEST_SET])
                    for gain in [self.gain(new)]
                ]
                if any(extras):
                    sets[frozenset(group)] = extras + [0.0] * (len(group) - len(extras))
            smallest = min(map(len, sets), default=0)  # a wider set may only hold this one
            self._by_face[face] = [each for each in sets.items() if len(each[0]) == smallest]
        return self._by_face[face]

    def _worth(self, faces: tuple[int, ...]) -> float:
        if faces not in self._gains:
            empty, standing = self._empty, self._goals.standing
            richer = suppose(empty, self._region, faces, -1)
            self._gains[faces] = standing(richer, 0) - standing(empty, 0)
        return self._gains[faces]
