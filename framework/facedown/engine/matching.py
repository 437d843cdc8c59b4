"""Which tiles match. Mostly those that share a value, but a face can stand in several pairs."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

ALONE = -1


def pair_up(neighbours: Sequence[Sequence[int]], mates: list[int]) -> None:
    """Improve `mates`, which has each item's mate or ALONE. An item that has one keeps one."""
    for item, own in enumerate(neighbours):
        if own and mates[item] == ALONE:
            _Search(neighbours, mates).find_a_mate_for(item)


class _Search:
    """Looks for a chain of pairs that can each give way, with a lone item at both ends."""

    def __init__(self, neighbours: Sequence[Sequence[int]], mates: list[int]) -> None:
        self._neighbours, self._mates = neighbours, mates
        self._reached_from: dict[int, int] = {}
        self._bases: dict[int, int] = {}
        """For the items of an odd circle, which can be entered either way: the one at its foot."""

    def find_a_mate_for(self, root: int) -> None:
        mates, queue, seeking = self._mates, [root], {root}
        for item in queue:
            for other in self._neighbours[item]:
                if mates[item] == other or self._base(item) == self._base(other):
                    continue
                if other in seeking:
                    joined = self._close_circle(item, other, [*queue, *self._reached_from])
                elif other in self._reached_from:
                    continue
                else:
                    self._reached_from[other] = item
                    if mates[other] == ALONE:
                        return self._shift_pairs(other)
                    joined = [mates[other]]
                queue += [each for each in joined if each not in seeking]
                seeking.update(joined)
        return None

    def _base(self, item: int) -> int:
        return self._bases.get(item, item)

    def _to_the_root(self, item: int) -> list[int]:
        path = [self._base(item)]
        while self._mates[path[-1]] != ALONE:
            path.append(self._base(self._reached_from[self._mates[path[-1]]]))
        return path

    def _close_circle(self, first: int, second: int, reached: list[int]) -> list[int]:
        """Returns its items, each of which can now seek a mate."""
        above = set(self._to_the_root(first))
        foot = next(each for each in self._to_the_root(second) if each in above)
        inside = set()
        for item, across in ((first, second), (second, first)):
            while self._base(item) != foot:
                mate = self._mates[item]
                inside |= {self._base(item), self._base(mate)}
                self._reached_from[item] = across
                item, across = self._reached_from[mate], mate
        circle = [each for each in dict.fromkeys(reached) if self._base(each) in inside]
        self._bases.update(dict.fromkeys(circle, foot))
        return circle

    def _shift_pairs(self, end: int) -> None:
        mates = self._mates
        while end != ALONE:
            item = self._reached_from[end]
            following = mates[item]
            mates[end], mates[item], end = item, end, following


Faces = frozenset[int]


@dataclass(frozen=True)
class Matching:
    """Two tiles match if the face of one is among the partners of the other's."""

    partners: tuple[Faces, ...]
    """By face."""
    tangled: Faces = frozenset()
    """The faces for which that is not the same as sharing a value."""

    @classmethod
    def of_values(cls, values: Sequence[Hashable]) -> "Matching":
        """Faces match if they have the same one of `values`."""
        alike = _grouped(values)
        return cls(tuple(alike[value] for value in values))

    def with_rows(self, rows: Iterable[Sequence[int]], kinds: Sequence[Hashable]) -> "Matching":
        """The faces of `rows` match only if they stand in one. Those of one kind count as one."""
        alike, copies = _grouped(kinds), Counter[Hashable]()
        beside: dict[Hashable, set[int]] = {}
        for row in rows:
            held = Counter(kinds[face] for face in row)
            copies += held
            for kind in held:
                others = (alike[other] for other in held if other != kind or held[kind] > 1)
                beside.setdefault(kind, set()).update(*others)
        reached = [
            face
            for face, kind in enumerate(kinds)
            if kind in beside
            and beside[kind].union([face] * (copies[kind] == 1)) != self.partners[face]
        ]
        tangled: set[int] = set()
        while reached:
            if (face := reached.pop()) not in tangled and kinds[face] in beside:
                tangled.add(face)
                reached += [*beside[kinds[face]], *self.partners[face]]
        in_rows = {face for face, kind in enumerate(kinds) if kind in beside}
        partners = (
            frozenset(beside[kinds[face]]) | own - in_rows if face in tangled else own
            for face, own in enumerate(self.partners)
        )
        return Matching(tuple(partners), frozenset(tangled))

    def all_match(self, faces: Sequence[int]) -> bool:
        """Whether each of these tiles matches every other."""
        return all(second in self.partners[first] for first, second in combinations(faces, 2))

    def sets(self, faces: Sequence[int], size: int = 2) -> list[list[int]]:
        """The positions of tiles that match, `size` at a time. Pairs are as many as can be."""
        sets: list[list[int]] = []
        waiting: list[int] = []
        for position, face in enumerate(faces):
            found, fitting = [position], self.partners[face]
            for other in reversed(waiting):  # tiles that were won together lie together
                if len(found) < size and faces[other] in fitting:
                    found, fitting = [other, *found], fitting & self.partners[faces[other]]
            if len(found) == size:
                sets.append(found)
                waiting = [other for other in waiting if other not in found]
            else:
                waiting.append(position)
        may_gain = size == 2 and sum(faces[each] in self.tangled for each in waiting) > 1
        return self._most_pairs(faces, sets) if may_gain else sets

    def left_over(self, faces: Sequence[int]) -> list[int]:
        """The positions that are in none of the pairs."""
        used = {position for each in self.sets(faces) for position in each}
        return [position for position in range(len(faces)) if position not in used]

    def completing(self, faces: Sequence[int]) -> set[int]:
        """The tangled faces that would add a pair to these tiles, if need be by parting others."""
        own = [face for face in faces if face in self.tangled]
        pairs = len(self.sets(own))
        near = (
            {other for face in own for other in self.partners[face]} if len(own) > 2 * pairs else ()
        )
        return {other for other in near if len(self.sets([*own, other])) > pairs}

    def has_a_set(self, faces: Sequence[int], size: int = 2) -> bool:
        """Whether `size` of these tiles all match."""
        return len(faces) >= size and (
            size == 1
            or any(
                self.has_a_set([f for f in faces[at + 1 :] if f in self.partners[face]], size - 1)
                for at, face in enumerate(faces)
            )
        )

    @cached_property
    def can_strand(self) -> bool:
        """Whether taking a pair can leave two tiles that were their partners, and do not match."""
        partners = self.partners
        return any(len({partners[other] for other in partners[face]}) > 1 for face in self.tangled)

    def _most_pairs(self, faces: Sequence[int], pairs: list[list[int]]) -> list[list[int]]:
        mates, places = [ALONE] * len(faces), _grouped(faces)
        for first, second in pairs:
            mates[first], mates[second] = second, first
        neighbours = [
            sorted(other for f in self.partners[face] for other in places.get(f, ()) if other != at)
            for at, face in enumerate(faces)
        ]
        pair_up(neighbours, mates)
        return [[first, second] for first, second in enumerate(mates) if first < second]


def _grouped(values: Sequence[Hashable]) -> dict[Hashable, Faces]:
    groups: dict[Hashable, list[int]] = {}
    for index, value in enumerate(values):
        groups.setdefault(value, []).append(index)
    return {value: frozenset(indexes) for value, indexes in groups.items()}
