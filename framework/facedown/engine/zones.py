"""Zones, and the one sequence in which all their cells are numbered.

The main grid comes first, then the other boards, then the piles. A pile has a cell for every tile
of the game, and is filled from its first cell, the bottom, without gaps.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt

from facedown.engine.boards import Path, Plan
from facedown.engine.grid import Grid, bits
from facedown.engine.lattice import HEXAGONS, SQUARES, Vector

IN_ROWS = ("grid", "hexagons")
BOARDS = (*IN_ROWS, "ring", "line", "path")
PILES = ("pile", "hand")


@dataclass(frozen=True)
class Holding:
    """Which tiles a zone starts with: of those with these `faces`, so many `copies` of each."""

    faces: frozenset[int]
    copies: int | None = None
    kinds: tuple[int, ...] = ()
    """For each face, the one that it counts as a copy of, where that is not itself."""

    def alike(self) -> list[frozenset[int]]:
        """The sets of faces that count as copies of each other."""
        sets: dict[int, set[int]] = {}
        for face in sorted(self.faces):
            sets.setdefault(self.kinds[face] if self.kinds else face, set()).add(face)
        return [*map(frozenset, sets.values())]

    def split(self, supply: list[int], room: int) -> tuple[list[int], list[int]]:
        """The faces that it takes from `supply`, and the rest."""
        if self.copies is None and len(supply) <= room and self.faces.issuperset(supply):
            return supply, []
        taken: list[int] = []
        rest: list[int] = []
        copies: Counter[int] = Counter()
        for face in supply:
            kind = self.kinds[face] if self.kinds else face
            fits = face in self.faces and copies[kind] != self.copies and len(taken) < room
            copies[kind] += fits
            (taken if fits else rest).append(face)
        return taken, rest


@dataclass(frozen=True)
class Zone:
    """A place for tiles, as a ruleset declares it."""

    name: str
    shape: str
    per_side: bool = False
    seen_by: str = "nobody"
    """Who sees a tile that is laid here: `all`, its `owner` or `nobody`."""
    size: int = 0
    size_per_side: int = 0
    columns: int = 0
    shown: bool = True
    """False for a supply that screens leave out."""
    title: str = ""
    holds: Holding | None = None
    fixed: tuple[tuple[str, int], ...] = ()
    """A board's places, by name or number, that always start with the same face."""
    reach: int = 0
    """For a board without a border: further from its middle than its tiles can get."""
    radius: int = 0
    """For hexagons that make one large one: the rings round its middle cell."""
    links: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """A path's spaces, from 0, that lead elsewhere than to the next."""
    sets_by: str = ""
    """For a pile: the trait by which screens part it into sets."""
    ground: int | None = None
    """The face of every cell on which nothing is laid. So nobody need see where tiles lie."""
    by_sides: tuple[tuple[int, "Zone"], ...] = ()
    """If its size goes by the number of sides: the zone for each. This one is the largest."""

    def for_sides(self, sides: int) -> "Zone":
        """With its measurements in a game of this many sides."""
        return dict(self.by_sides).get(sides, self)

    @property
    def varies(self) -> bool:
        """Whether its size goes by the number of sides."""
        return bool(self.size_per_side or self.by_sides)

    @property
    def has_rows(self) -> bool:
        """Whether its places are called `b2`, and not by number."""
        return self.shape in IN_ROWS

    def index(self, place: str, sides: int) -> int | None:
        """Which of the board's cells is called `b2` or `5`, if any."""
        board = self.board(sides)
        if place.isdecimal() and len(place) < 9:
            return int(place) - 1 if 1 <= int(place) <= board.size else None
        return board.index.get(place) if self.has_rows else None

    @lru_cache(maxsize=64)  # noqa: B019
    def board(self, sides: int) -> Grid:
        """Its cells in a game of this many sides."""
        if self.reach:
            return Plan.borderless(HEXAGONS if self.shape == "hexagons" else SQUARES, self.reach)
        if self.radius:
            return Plan.one_hexagon(self.for_sides(sides).radius, self.radius)
        if (own := self.for_sides(sides)) is not self:
            return own.board(sides)
        size = self.size + self.size_per_side * sides
        if self.shape == "path":
            return Path(size, dict(self.links))
        columns = (self.columns or ceil(sqrt(size))) if self.has_rows else size
        if self.shape == "hexagons":
            return Plan.of_hexagons([divmod(cell, columns) for cell in range(size)])
        return Grid(ceil(size / columns), columns, size)

    @property
    def tally(self) -> "Zone":
        """For a board with a ground: the unseen pile of the tiles whose poses its cells show."""
        return Zone(f"{self.name} tiles", "pile", self.per_side, shown=False)


GRID = Zone("grid", "grid")
STACKS = Zone("stacks", "pile")
AREA = Zone("area", "hand", per_side=True, seen_by="owner")  # its owner sees even what lies down
OUT_OF_PLAY = Zone("out", "pile", seen_by="all")
STANDARD = (GRID, STACKS, AREA, OUT_OF_PLAY)


class Region:
    """One zone's cells: of a zone for each side, one side's; of the stacks, one stack's."""

    __slots__ = (
        "board",
        "cells",
        "first",
        "index",
        "is_held",
        "name",
        "number",
        "owner",
        "size",
        "zone",
    )
    index: int
    """Its place among the layout's regions."""

    def __init__(self, zone: Zone, number: int, first: int, board: Grid | None, room: int) -> None:
        self.zone, self.number, self.first, self.board = zone, number, first, board
        self.owner = number if zone.per_side else None
        self.size = board.size if board else room
        self.cells = (1 << self.size) - 1 << first
        self.is_held = (zone.shape, zone.seen_by) == ("hand", "owner") and zone is not AREA
        """Whether only the owner can tell one of its places from another."""
        several = zone.per_side or zone is STACKS
        self.name = f"{zone.name} {number + 1}" if several else zone.name

    def reach(self, cell: int, around: Callable[[Grid, int], int]) -> int:
        """What `around` reaches from `cell` on this board. A pile's tiles have no neighbours."""
        return around(self.board, cell - self.first) << self.first if self.board else 0

    @lru_cache(maxsize=4096)  # noqa: B019 (it is bounded, and a region is small)
    def neighbours(self, cell: int, diagonal: bool = False) -> int:
        """The cells that touch `cell`. The ends of a ring touch."""
        cells = self.reach(cell, lambda board, index: board.neighbours(index, diagonal))
        ends = 1 << self.first | 1 << self.first + self.size - 1
        return (
            cells | ends & ~(1 << cell) if self.zone.shape == "ring" and ends >> cell & 1 else cells
        )

    def step(self, cell: int, way: Vector) -> int | None:
        """The cell that lies this far from `cell` on this board, if there is one."""
        found = self.board.step(cell - self.first, way) if self.board else None
        return None if found is None else self.first + found

    @lru_cache(maxsize=4096)  # noqa: B019
    def across(self, cell: int) -> tuple[tuple[int, int], ...]:
        """The number of each edge of `cell` that has a cell beyond it, with that cell."""
        ways = self.board.lattice.edges.values() if self.board else ()
        beyond = enumerate(self.step(cell, way) for way in ways)
        return tuple((edge, other) for edge, other in beyond if other is not None)

    @lru_cache(maxsize=16384)  # noqa: B019
    def covered(self, anchor: int, offsets: tuple[Vector, ...]) -> int:
        """The cells of a pose, which are in the order of its faces; or 0 if it sticks out."""
        cells = [self.step(anchor, offset) for offset in offsets]
        return 0 if None in cells else sum(1 << cell for cell in cells if cell is not None)

    def in_use(self, occupied: int) -> int:
        """Its cells. Without a border, those that hold or touch a tile; at first the middle one."""
        return self._with_neighbours(occupied & self.cells) if self.zone.reach else self.cells

    @lru_cache(maxsize=256)  # noqa: B019 (a search lays many tiles in the same places)
    def _with_neighbours(self, cells: int) -> int:
        for cell in bits(cells):
            cells |= self.neighbours(cell)
        return cells or 1 << self.first + self.size // 2

    def following(self, cell: int, way: int = 1) -> list[int]:
        """The cells one step on from `cell`, or with -1 back: several where a path forks."""
        if isinstance(self.board, Path):
            return [self.first + each for each in self.board.following(cell - self.first, way)]
        return self.onward(cell, way)[:1]

    def onward(self, cell: int, way: int = 1) -> list[int]:
        """The cells after `cell`, or with -1 before it: to the end, or once round a ring."""
        if self.zone.shape == "ring":
            steps = range(1, self.size + 1)
            return [self.first + (cell - self.first + way * n) % self.size for n in steps]
        return [*range(cell + way, self.first + self.size if way > 0 else self.first - 1, way)]

    def label(self, cell: int) -> str:
        """What a cell is called within the zone: `b2` in a grid, else its number from 1."""
        index = cell - self.first
        return self.board.names[index] if self.board and self.zone.has_rows else str(index + 1)

    @property
    @lru_cache(maxsize=1024)  # noqa: B019
    def names(self) -> list[str]:
        """What its cells are called, such as `b2` or `hand 3 of side 2`."""
        zone = f"stack-{self.number + 1}" if self.zone is STACKS else self.zone.name
        whose = "" if self.owner is None else f" of side {self.owner + 1}"
        labels = map(self.label, range(self.first, self.first + self.size))
        return [label if self.zone is GRID else f"{zone} {label}{whose}" for label in labels]


class Layout:
    """The regions of a game with a given number of sides."""

    def __init__(
        self,
        grid: Grid,
        stacks: int,
        declared: Collection[Zone],
        tiles: int,
        sides: int,
        has_poses: bool = False,
    ) -> None:
        self.regions: list[Region] = []
        self._by_zone: dict[str, list[Region]] = {}
        self.size = 0
        grounded = [zone for zone in declared if zone.ground is not None]
        zones = (GRID, AREA, STACKS, OUT_OF_PLAY, *declared, *(zone.tally for zone in grounded))
        for zone in sorted(zones, key=lambda zone: zone.shape in PILES):
            count = sides if zone.per_side else stacks if zone is STACKS else 1
            board = grid if zone is GRID else zone.board(sides) if zone.shape in BOARDS else None
            self._by_zone[zone.name] = [self._add(zone, n, board, tiles) for n in range(count)]
        [self.grid], self.areas, self.stacks, [self.out] = (
            self._by_zone[zone.name] for zone in (GRID, AREA, STACKS, OUT_OF_PLAY)
        )
        self.declared = [region for region in self.regions if region.zone not in STANDARD]
        self.region_by_cell = [each for region in self.regions for each in [region] * region.size]
        self.boards = cells_of(region for region in self.regions if region.board)
        """The cells that stay where they are when their tile is taken."""
        self.board_cells = self.boards.bit_length()
        self.tallies = {
            board: tally
            for zone in grounded
            for board, tally in zip(
                self.of_zone(zone.name), self.of_zone(zone.tally.name), strict=True
            )
        }
        self.grounded = cells_of(self.tallies)
        self.posed = self.boards if has_poses else self.grounded
        """The cells whose face may be other than that of a whole tile, as it is dealt."""
        self.grid_and_stacks = cells_of([self.grid, *self.stacks])
        self.stack_bottoms = sum(stack.cells & -stack.cells for stack in self.stacks)
        """A stack has a tile just when its cell among these has."""
        private = [region for region in self.regions if region.zone.seen_by == "owner"]
        self.private_to = [cells_of(r for r in private if r.owner == side) for side in range(sides)]
        """By side: the cells whose tiles it sees even when they lie face down."""
        self.owned = cells_of(region for region in self.regions if region.zone.per_side)
        self.private = cells_of(private)
        self.hands = cells_of(region for region in private if region.is_held)
        self.offscreen = cells_of(region for region in self.regions if not region.zone.shown)
        """The cells whose tiles no seat sees, although the rules may."""
        self.zone_cells = {name: cells_of(regions) for name, regions in self._by_zone.items()}
        self.own_cells = {name: [r.cells for r in each] for name, each in self._by_zone.items()}
        """By zone and side."""

    def _add(self, zone: Zone, number: int, board: Grid | None, room: int) -> Region:
        region = Region(zone, number, self.size, board, room)
        region.index, self.size = len(self.regions), self.size + region.size
        self.regions.append(region)
        return region

    def of_zone(self, name: str) -> list[Region]:
        """A zone's regions."""
        return self._by_zone[name]

    def region(self, cell: int) -> Region:
        """The region that a cell belongs to."""
        return self.region_by_cell[cell]

    def address(self, cell: int) -> dict[str, int]:
        """A cell as screens get it: which of the view's zones, and which of its places."""
        region = self.region_by_cell[cell]
        return {"zone": region.index, "index": cell - region.first}

    def touched(self, cells: int) -> list[Region]:
        """The regions in which some of `cells` lie."""
        regions = []
        while cells:
            regions.append(region := self.region_by_cell[(cells & -cells).bit_length() - 1])
            cells &= ~region.cells
        return regions

    def name(self, cell: int, side: int | None = None) -> str:
        """A cell's name, such as `b2` or `hand 3 of side 2`. `side` need not name itself."""
        region = self.region_by_cell[cell]
        name = region.names[cell - region.first]
        return name.partition(" of side ")[0] if side is not None and side == region.owner else name

    def names(self, cells: int, side: int | None = None) -> list[str]:
        """The names of a set of cells."""
        return [self.name(cell, side) for cell in bits(cells)]

    def cell(self, name: str, side: int | None = None) -> int | None:
        """The cell that `name` gives this name, if any."""
        cell = self._cell_by_name().get(name)
        if side is None:
            return cell
        if cell is None:
            return self._cell_by_name().get(f"{name} of side {side + 1}")
        return None if self.region_by_cell[cell].owner == side else cell

    @lru_cache(maxsize=1024)  # noqa: B019
    def cells_called(self, label: str) -> int:
        """The cell such as `b2` of each board that has one."""
        indexes = ((r.first, r.board.index) for r in self.regions if r.board and r.zone.has_rows)
        return sum(1 << first + index[label] for first, index in indexes if label in index)

    @lru_cache(maxsize=64)  # noqa: B019
    def _cell_by_name(self) -> dict[str, int]:
        return {n: cell for each in self.regions for cell, n in enumerate(each.names, each.first)}


def cells_of(regions: Iterable[Region]) -> int:
    """All the cells of some regions."""
    return sum(region.cells for region in regions)
