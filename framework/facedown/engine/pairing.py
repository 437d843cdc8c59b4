"""Forms as many pairs as there can be, by Edmonds' method."""

from collections.abc import Sequence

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
