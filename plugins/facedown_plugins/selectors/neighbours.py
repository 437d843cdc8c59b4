"""Selectors that go from some cells to others, by the shape of their zone."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from facedown.plugin import (
    Measure,
    Name,
    Reads,
    Region,
    RuleError,
    Selector,
    State,
    bits,
    english,
    param,
    suggest,
)
from facedown_plugins.phrasing import amount, one_of, so_many

_DIRECTIONS = ("up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right")
_MOST_STEPS = 10_000


def rays(region: Region, cell: int, directions: Iterable[str] = _DIRECTIONS) -> list[list[int]]:
    """The cells in each straight line from `cell` to the edge, nearest first."""
    ways = region.board.lattice.directions if region.board else {}
    found: list[list[int]] = []
    for way in (ways[name] for name in directions if name in ways):
        found.append(ray := list[int]())
        while (further := region.step(ray[-1] if ray else cell, way)) is not None:
            ray.append(further)
    return found


def check_direction(direction: Name) -> None:
    """Refuse one that is written out, and is none."""
    if not direction.variable and direction.text not in _DIRECTIONS:
        raise ValueError(_no_direction(direction.text))


def direction_in(state: State, region: Region, direction: Name) -> list[str]:
    """The one that it means now. An empty variable means none."""
    name = direction.get(state)
    if name is not None and name not in _DIRECTIONS:
        raise RuleError(_no_direction(name), direction.place)
    if name and region.board and name not in region.board.lattice.directions:
        raise RuleError(f"No hexagon lies straight {name} from another.", direction.place)
    return [name] if name else []


def _no_direction(name: str) -> str:
    return f"'{name}' is no direction.{suggest(name, _DIRECTIONS)}"


def _mask(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def _spread(region: Region, cells: int, diagonal: bool) -> int:
    for cell in bits(cells):
        cells |= region.neighbours(cell, diagonal)
    return cells


@lru_cache(maxsize=1024)  # a pawn asks the same until it, or one that it jumps, has moved
def _landing(region: Region, cell: int, steps: int, jumped: int) -> int:
    way = [each for each in region.onward(cell, -1 if steps < 0 else 1) if not jumped >> each & 1]
    if not (steps and way):
        return cell
    is_ring = region.zone.shape == "ring"
    return way[(abs(steps) - 1) % len(way) if is_ring else min(abs(steps), len(way)) - 1]


def _path_ends(path: Region, cell: int, steps: int, jumped: int) -> int:
    """Where each way from `cell` has led after so many steps, or has ended."""

    def onward(start: int) -> list[int]:
        passed = path.following(start, -1 if steps < 0 else 1)
        for each in (each for each in passed if jumped >> each & 1):
            passed += [n for n in path.following(each, -1 if steps < 0 else 1) if n not in passed]
        return [each for each in passed if not jumped >> each & 1] or [start]

    ends = {cell}
    for _ in range(min(abs(steps), _MOST_STEPS)):
        ends = {end for start in ends for end in onward(start)}
    return _mask(ends)


def _shortest_ways(path: Region, cell: int, goals: int) -> int:
    """The spaces that lie on the way forward from `cell` to the nearest of `goals`."""
    ways: dict[int, int] = dict.fromkeys(path.following(cell), 0)  # to each: the spaces passed
    reached = 0
    while ways and not _mask(ways) & goals:
        reached, before, ways = reached | _mask(ways), ways, {}
        for start, passed in before.items():
            for end in (end for end in path.following(start) if not reached >> end & 1):
                ways[end] = ways.get(end, 0) | passed | 1 << start
    return _mask(each for end, passed in ways.items() if goals >> end & 1 for each in bits(passed))


class FromCells(Selector):
    """Goes from some cells to others of their zones."""

    reads, picks_places = Reads.NOTHING, True

    of: Selector = param.cells("The cells to start from.")

    def prepare(self) -> None:
        self.names_a_zone = self.of.names_a_zone

    def zones_searched(self, state: State) -> int:
        return sum(region.cells for region in state.layout.touched(self.of.zones_searched(state)))


class Around(FromCells):
    """The cells that can be reached from each of some cells."""

    def around(self, state: State, region: Region, cell: int) -> int:
        """What one cell reaches."""
        raise NotImplementedError

    def select(self, state: State, among: int) -> int:
        reached = 0
        for cell in bits(self.of.cells(state)):
            reached |= self.around(state, state.layout.region(cell), cell)
        return among & reached & (state.layout.boards | state.occupied)

    select_among = select  # nothing is reached outside the zones that are searched

    def cells(self, state: State) -> int:
        return self.select(state, ~0)


class Row(Around):
    """The cells in the same row as some cells, those included."""

    word = "row"
    example = "row: $flipped"

    def around(self, state: State, region: Region, cell: int) -> int:
        return region.reach(cell, lambda board, index: board.row(index))

    def describe(self) -> str:
        tile = one_of(self.of)
        return f"in its {self.word}" if tile == "it" else f"in the same {self.word} as {tile}"


class Column(Row):
    """The cells in the same column as some cells, those included."""

    word = "column"
    example = "column: {under: pawn}"

    def around(self, state: State, region: Region, cell: int) -> int:
        return region.reach(cell, lambda board, index: board.column(index))


class Diagonal(Row):
    """The cells on a diagonal through some cells, those included."""

    word = "diagonal"
    example = "diagonal: $flipped"

    def around(self, state: State, region: Region, cell: int) -> int:
        slanting = (name for name in _DIRECTIONS if "-" in name)
        return _mask([cell, *(each for ray in rays(region, cell, slanting) for each in ray)])


class Adjacent(Around):
    """The cells that touch some cells."""

    word = "adjacent"
    example = "adjacent: {of: $flipped, diagonal: true}"

    diagonal: bool = param.flag("Whether corners count.")

    def around(self, state: State, region: Region, cell: int) -> int:
        return region.neighbours(cell, self.diagonal)

    def describe(self) -> str:
        return f"next to {one_of(self.of)}{' (diagonals count)' if self.diagonal else ''}"


class Within(Adjacent):
    """The cells that are at most so many steps away from some cells, but not those themselves."""

    word = "within"
    example = "within: {of: $flipped, steps: 2}"

    steps: Measure = param.number("How far.")
    exactly: bool = param.flag("True for only those at just that distance.")

    def around(self, state: State, region: Region, cell: int) -> int:
        newest, reached = 0, 1 << cell
        for step in range(min(int(self.steps.value(state, state.me)), region.size)):
            newest = _spread(region, newest if step else reached, self.diagonal) & ~reached
            reached |= newest
        return newest if self.exactly else reached & ~(1 << cell)

    def describe(self) -> str:
        far = f"{'exactly' if self.exactly else 'up to'} {so_many(self.steps, 'step')}"
        return f"{far} from {one_of(self.of)}{' (diagonals count)' if self.diagonal else ''}"


class Connected(Adjacent):
    """Some cells, and all that can be reached from them by steps over certain cells."""

    word = "connected"
    example = "connected: {of: $flipped, through: {face: up}}"

    through: Selector = param.cells("The cells that can be stepped on.")

    def around(self, state: State, region: Region, cell: int) -> int:
        passable, reached, newest = self.through.select(state, region.cells), 0, 1 << cell
        while newest:
            reached |= newest
            newest = _spread(region, newest, self.diagonal) & passable & ~reached
        return reached

    def describe(self) -> str:
        way = self.through.phrase("tiles") + (" (diagonals count)" if self.diagonal else "")
        return f"joined to {one_of(self.of)} by {way}"


class Toward(Around):
    """The cells in a straight line from some cells."""

    word = "toward"
    example = "toward: {of: $flipped, direction: down, steps: 1}"

    direction: Name | None = param.name(
        f"One of {', '.join(_DIRECTIONS)}; or a variable with one. By default, across every edge.",
        None,
    )
    steps: Measure | None = param.number("Only the cell this far away.", None)
    through: Selector | None = param.cells("A line ends before any cell but these.", None)
    diagonal: bool = param.flag("With no `direction`: whether corners count.")

    def prepare(self) -> None:
        super().prepare()
        if self.direction:
            check_direction(self.direction)

    def around(self, state: State, region: Region, cell: int) -> int:
        names: Iterable[str] = _DIRECTIONS
        if self.direction:
            names = direction_in(state, region, self.direction)
        elif region.board and not self.diagonal:
            names = region.board.lattice.edges
        lines = rays(region, cell, names) or [[]]
        if self.through:
            free = self.through.select(state, region.cells)
            lines = [[*takewhile(lambda each: free >> each & 1, line)] for line in lines]
        if self.steps is None:
            return _mask(each for line in lines for each in line)
        steps = int(self.steps.value(state, state.me))
        return _mask([cell, *line][steps] for line in lines if 0 <= steps <= len(line))

    def describe(self) -> str:
        far = so_many(self.steps, "place") if self.steps else "straight"
        over = f", going only over {self.through.phrase('tiles')}" if self.through else ""
        if not self.direction:
            line = f"{f'{far} away ' * bool(self.steps)}in a straight line from {one_of(self.of)}"
            return f"{line}{' (diagonals count)' * self.diagonal}{over}"
        way = self.direction.describe()
        way = f"in the direction of {way}" if self.direction.variable else way
        ways = {"up": "above", "down": "below", "left": "left of", "right": "right of"}
        return f"{far} {ways.get(way, f'{way} from')} {one_of(self.of)}{over}"


class Ahead(Around):
    """The cell so many places further on: round a ring, or else no further than the zone's end.

    Where a path forks, it is the cell on each way.
    """

    word = "ahead"
    example = "ahead: {of: $flipped, by: 2}"

    by: Measure = param.number("How far. A negative number goes back.", 1)
    skipping: Selector | None = param.cells("Cells that are jumped, and not counted.", None)

    def around(self, state: State, region: Region, cell: int) -> int:
        steps = int(self.by.value(state, state.me))
        jumped = self.skipping.select(state, region.cells) if self.skipping else 0
        if region.zone.links:
            return _path_ends(region, cell, steps, jumped)
        return 1 << _landing(region, cell, steps, jumped)

    def describe(self) -> str:
        skipping = f" (skipping every {self.skipping.phrase('place')})" if self.skipping else ""
        steps, start = self.by.as_constant(), self.of.describe_place() or one_of(self.of)
        if steps is None:
            return f"ahead of {start} by {amount(self.by)}{skipping}"
        if steps < 0:
            return f"{english.many(-steps, 'place')} behind {start}{skipping}"
        return f"{so_many(self.by, 'place')} ahead of {start}{skipping}"

    @property
    def picks_one(self) -> bool:  # type: ignore[override]
        return self.of.picks_one and not any(zone.links for zone in self.kit.zones.values())


class Between(Around):
    """The cells on the way from some cells to others: in a grid straight, and else forward."""

    word = "between"
    example = "between: {of: a1, to: c3}"

    to: Selector = param.cells("Where the way ends. Neither end counts.")

    def around(self, state: State, region: Region, cell: int) -> int:
        goals, found = self.to.select(state, region.cells), 0
        if region.zone.links:
            return _shortest_ways(region, cell, goals)
        for way in rays(region, cell) if region.zone.has_rows else [region.onward(cell)]:
            ends = (index for index, each in enumerate(way) if goals >> each & 1)
            found |= _mask(way[: next(ends, 0)])
        return found

    def describe(self) -> str:
        return f"between {one_of(self.of)} and {one_of(self.to)}"


ALL = (Row, Column, Diagonal, Adjacent, Within, Connected, Toward, Ahead, Between)
