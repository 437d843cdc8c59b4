"""Where the spaces of a path lie: its branches run side by side, and it winds to stay square."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from graphlib import TopologicalSorter
from itertools import product
from math import isqrt
from typing import NamedTuple

Spot = tuple[int, int]
"""A row and a column."""
Links = tuple[tuple[int, ...], ...]
_Lanes = dict[int, int | None]
"""By lane: a space, or None where a link passes."""
_Way = list[Spot] | None

_LONGEST_WAY = 9
_STEPS = sorted(product((-1, 0, 1), repeat=2), key=lambda step: abs(step[0]) + abs(step[1]))[1:]


class Winding(NamedTuple):
    """A path as it lies on the table."""

    spots: list[Spot]
    ways: list[list[_Way]]
    """For each link of each space: the free spots that it crosses, or None if it has no way."""
    rows: int
    columns: int


@lru_cache(maxsize=16)
def winding(links: Links) -> Winding:
    """`links` has for each space those that it leads to."""
    reached = {len(links), *(target for targets in links for target in targets)}
    in_order = [  # a space that nothing leads to lies after the one before it
        (space + 1, *targets) if space + 1 not in reached else targets
        for space, targets in enumerate(links)
    ]
    stretches = _stretches(tuple(in_order))
    side = isqrt(sum(map(len, stretches)))
    widths = range(max(side - 1, 3), side + 6)
    tries = (_wound(stretches, width, slack) for width in widths for slack in (0, 2, width // 2))
    return min((_routed(spots, links) for spots in tries), key=_untidiness)


def _untidiness(laid: Winding) -> float:
    ways = [way for each in laid.ways for way in each]
    detours = sum(_LONGEST_WAY if way is None else len(way) for way in ways)
    return max(laid.rows + 1, laid.columns) + min(laid.rows, laid.columns) / 4 + detours / 2


def _onward_links(links: Links) -> Iterator[tuple[int, int]]:
    """All but those that close a circle."""
    seen: set[int] = set()
    for start in (space for space in range(len(links)) if space not in seen):
        seen.add(start)
        trail = {start: iter(links[start])}
        while trail:
            space = next(reversed(trail))
            if (target := next(trail[space], None)) is None:
                del trail[space]
            elif target not in trail:
                yield space, target
                if target not in seen:
                    seen.add(target)
                    trail[target] = iter(links[target])


def _stretches(links: Links) -> list[_Lanes]:
    """What lies abreast at each distance from the start."""
    sources: dict[int, list[int]] = {space: [] for space in range(len(links))}
    for space, target in _onward_links(links):
        sources[target].append(space)
    depths: dict[int, int] = {}
    for space in TopologicalSorter(sources).static_order():
        depths[space] = max((depths[source] + 1 for source in sources[space]), default=0)
    stretches: list[_Lanes] = []
    heading: list[int] = []  # where the lanes of the last stretch lead, in their order
    for depth in range(max(depths.values()) + 1):
        here = (space for space in sources if depths[space] == depth)
        abreast: list[int] = []
        for space in (*heading, *here):  # links to one space join only if they lie side by side
            if space not in (abreast if depths[space] == depth else abreast[-1:]):
                abreast.append(space)
        lanes = enumerate(abreast, -((len(abreast) - 1) // 2))
        stretches.append({lane: s if depths[s] == depth else None for lane, s in lanes})
        heading = [
            target
            for space in abreast
            for target in (links[space] if depths[space] == depth else (space,))
            if 0 < depths[target] - depth <= _LONGEST_WAY
        ]
    return stretches


def _wound(stretches: Sequence[_Lanes], width: int, slack: int) -> list[Spot]:
    """Every second band runs back, and upside down, so that no lanes cross in a bend.

    A band may stop `slack` short of the rim, to bend where there are fewer lanes.
    """
    spots: dict[int, Spot] = {}
    start, top, column, way = 0, 0, 0, 1
    while start < len(stretches):
        rim = start + (width - column if way > 0 else column + 1)
        ends = range(rim, max(rim - slack - 1, start + 1), -1) or [rim]
        end = min(ends, key=lambda at: sum(map(len, stretches[at - 1 : at + 1])))
        lanes = sorted({lane for each in stretches[start:end] for lane in each}, reverse=way < 0)
        for along, stretch in enumerate(stretches[start:end]):
            for lane, space in stretch.items():
                if space is not None:
                    spots[space] = top + lanes.index(lane), column + way * along
        start, top, column, way = end, top + len(lanes), column + way * (end - start - 1), -way
    return [spots[space] for space in sorted(spots)]


def _routed(spots: list[Spot], links: Links) -> Winding:
    taken: dict[Spot, int | None] = dict.fromkeys(spots)
    """A spot on a way has the space that it leads to, as other ways there may join it."""
    found: dict[tuple[int, int], _Way] = {}
    pairs = [(space, target) for space, targets in enumerate(links) for target in targets]
    for space, target in sorted(pairs, key=lambda p: _distance(spots[p[0]], spots[p[1]])):
        found[space, target] = way = _way(spots[space], spots[target], target, taken)
        taken |= dict.fromkeys(way or (), target)
    (top, *_, bottom), (left, *_, right) = (sorted(2 * each) for each in zip(*taken, strict=True))

    def moved(way: list[Spot]) -> list[Spot]:
        return [(row - top, column - left) for row, column in way]

    ways = [[(w := found[s, t]) and moved(w) for t in each] for s, each in enumerate(links)]
    return Winding(moved(spots), ways, bottom - top + 1, right - left + 1)


def _way(start: Spot, end: Spot, target: int, taken: dict[Spot, int | None]) -> _Way:
    """A shortest one, in which each step goes to one of the eight spots around."""
    ways, seen = [[start]], {start}
    for way in ways:
        if (left := _distance(way[-1], end)) <= 1:
            return way[1:]
        if len(way) + left > _LONGEST_WAY + 2:
            continue
        row, column = way[-1]
        for spot in ((row + down, column + across) for down, across in _STEPS):
            if spot not in seen and spot[0] >= 0 and taken.get(spot, target) == target:
                seen.add(spot)
                ways.append([*way, spot])
    return None


def _distance(first: Spot, second: Spot) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))
