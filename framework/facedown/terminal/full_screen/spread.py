"""Spreads a table with zones or pawns over the screen: rivals, the middle, and one's own place."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from facedown.engine.kit import Json
from facedown.engine.zones import IN_ROWS
from facedown.presenting.looks import Looks
from facedown.presenting.narration import Narrator
from facedown.presenting.places import is_board, is_declared, main_grid, shown_zones
from facedown.terminal.full_screen.blocks import (
    Block,
    Size,
    below,
    beside,
    flowed,
    placed,
    text_block,
)
from facedown.terminal.full_screen.cards import badge, goes_by_symbol
from facedown.terminal.full_screen.panel import Panel, flow
from facedown.terminal.full_screen.zone_blocks import ZoneBlocks, is_round
from facedown.terminal.ink import DIM
from facedown.terminal.map_signs import SCALES, MapSigns
from facedown.terminal.names import width_for

_GAP, _LEAST_SEAT, _COLUMN, _ABREAST = 3, 13, 26, 38
_NARROWEST, _WIDEST = 4, 30
_UPRIGHT = ((11, 7), (9, 6), (8, 5), (7, 4), (6, 3))


def needs_spreading(view: Json, signs: MapSigns) -> bool:
    """Whether there is more to a game than one main grid with its stacks and markers."""
    has_pawns = any(side["markers"] for side in view["sides"])
    has_zones = any(zone["shown"] and is_declared(zone) for zone in view["zones"])
    has_cards = main_grid(view)["rows"] and not signs.is_a_map(main_grid(view))
    return has_pawns or has_zones or view["round"] is not None or not has_cards


class Plan(NamedTuple):
    """The size of the middle's cards, of one's own, and of rivals' and a ring's."""

    middle: Size
    own: Size
    minor: Size
    seating: str
    """`around` the middle, `beside` it, or `abreast` below it."""
    scale: int = SCALES[-1]
    """That of maps."""


class Spread:
    """Keeps to one plan for as long as it fits, so that cards do not jump about."""

    def __init__(self, signs: MapSigns, narrator: Narrator) -> None:
        self._signs, self._narrator = signs, narrator
        self._readable, self._cut = _card_sizes(signs.looks)
        self._kept: tuple[Size, Plan] | None = None

    def arrange(self, view: Json, near: int, room: Size, at_rest: bool) -> Block:
        """The table as the side `near` sits at it, as large as fits, or else to be scrolled."""
        table = _Arranger(view, self._signs, self._narrator, self._readable[-1], near, room)
        plans = every = self._plans(view)
        if self._kept and self._kept[0] == room and self._kept[1] in plans:
            plans = plans[plans.index(self._kept[1]) :]
        plan = next((plan for plan in plans if not table.excess(plan)), None)
        if plan is None:
            plan = min(every, key=table.excess)
        elif at_rest:  # what crowds the table for a moment need not shrink it for good
            self._kept = room, plan
        block = table.block(plan)
        spare = Size(max(room.width - block.width, 0), max(room.height - block.height, 0))
        return placed([(spare.width // 2, spare.height // 2, block)])

    def _plans(self, view: Json) -> list[Plan]:
        """The best first."""
        sizes, last = self._readable, len(self._readable) - 1
        ranks = [
            (middle, own, minor)
            for middle in range(last + 1)
            for minor in range(min(middle + 1, last), last + 1)
            for own in dict.fromkeys((middle, min(middle + 1, last), minor))
        ]
        if not any(map(is_board, shown_zones(view, None))):
            ranks = [rank for rank in ranks if rank[0] == rank[1]]  # piles need be no larger
        ranks.sort(key=lambda rank: 2 * rank[0] ** 2 + rank[1] ** 2 + rank[2] ** 2)
        trios = [(sizes[middle], sizes[own], sizes[minor]) for middle, own, minor in ranks]
        trios += [(size, size, Size(size.width, 1)) for size in self._cut]
        if any(map(self._signs.is_a_map, view["zones"])):
            return self._plans_with_maps(view)
        plans = [Plan(*trio, seating) for trio in trios for seating in ("around", "beside")]
        if any(zone["shape"] == "hand" for zone in shown_zones(view, 0)):
            plans.sort(key=lambda plan: (plan.middle in self._cut, plan.seating))  # it is wide
        return plans

    def _plans_with_maps(self, view: Json) -> list[Plan]:
        """A large map matters more than large cards."""
        sizes, chip = self._readable, self._readable[-1]
        are_own = any(map(self._signs.is_a_map, shown_zones(view, 0)))
        seatings = ("abreast", "around") if are_own else ("beside", "around")
        return [
            Plan(size, size, chip, seating, scale)
            for scale in SCALES
            for size in (
                *(size for size in sizes if size.height <= 4),
                *self._cut[-1:] * (scale == SCALES[-1]),
            )
            for seating in seatings
        ]


class _Arranger:
    """One view in one room, under any plan."""

    def __init__(
        self, view: Json, signs: MapSigns, narrator: Narrator, chip: Size, near: int, room: Size
    ) -> None:
        self._view, self._looks, self._narrator, self._room = view, signs.looks, narrator, room
        self._zones = ZoneBlocks(view, signs, narrator, chip)
        self._maps = [zone for zone in view["zones"] if zone["shown"] and signs.is_a_map(zone)]
        self._legends: dict[int, list[Text]] = {}
        sides = range(len(view["sides"]))
        self._near = near if shown_zones(view, near) else None
        self._others = [*sides] if self._near is None else [*sides[near + 1 :], *sides[:near]]

    def excess(self, plan: Plan) -> int:
        """By how much a plan is too large. Scrolling sideways is worse than scrolling down."""
        block, room = self.block(plan), self._room
        return 3 * max(block.width - room.width, 0) + max(block.height - room.height, 0)

    def block(self, plan: Plan) -> Block:
        """The whole table."""
        width, height = self._room
        self._zones.scale = plan.scale
        if plan.seating == "abreast":
            return self._abreast(plan)
        if plan.seating == "beside":
            seats = [*self._rivals(plan, _COLUMN), self._own(plan, _COLUMN)]
            column = self._airy(seats, centred=False)
            middle = self._middle(plan, Size(width - column.width - 2, height))
            tall = max(middle.height, column.height)
            halves = (placed([(0, (tall - half.height) // 2, half)]) for half in (middle, column))
            return beside(halves, max(2, min(6, width - middle.width - column.width)))
        share = max((width + _GAP) // max(len(self._others), 1) - _GAP, _LEAST_SEAT)
        rivals = flowed(self._rivals(plan, share), width, _GAP, centred=True)
        own = self._own(plan, width)
        middle = self._middle(plan, Size(width, height - rivals.height - own.height))
        return self._airy([rivals, middle, own], centred=True)

    def _abreast(self, plan: Plan) -> Block:
        """Each side in a column, with its boards at the top, so that they are level."""
        width, sides = self._room.width, [self._near or 0, *self._others][self._near is None :]
        room, seats = Size((width + 2) // len(sides) - 2, self._room.height), []
        for side in sides:
            zones = [zone for zone in shown_zones(self._view, side) if zone["places"]]
            boards = [self._zones.board(zone, plan.own, room) for zone in zones if is_board(zone)]
            rest = [self._zones.zone(z, plan.minor, room, True) for z in zones if not is_board(z)]
            heading = self._heading(side, room.width)
            seats.append(below([heading, flowed(boards, room.width, 2), *rest]))
        steady = min(room.width, _ABREAST)  # so that no seat shifts as another changes
        seats = [replace(seat, width=max(seat.width, steady)) for seat in seats]
        return self._airy([flowed(seats, width, 2), self._middle(plan, self._room, True)], True)

    def _airy(self, blocks: list[Block], centred: bool) -> Block:
        spare = self._room.height - sum(block.height for block in blocks)
        return below(blocks, max(min(spare // max(len(blocks) - 1, 1), 2), 0), centred)

    def _middle(self, plan: Plan, room: Size, is_low: bool = False) -> Block:
        view, blocks, size = self._view, self._zones, plan.middle
        zones, grid = shown_zones(view, None), Block()
        ring = next(filter(is_round, zones), None)
        grids = (z for z in zones if z["shape"] in IN_ROWS and (ring or not is_declared(z)))
        maps = (zone for zone in self._maps if zone["owner"] is None)
        if central := next(chain(grids, maps), None):
            zones.remove(central)
            grid = blocks.board(central, size, room)
        if ring:
            zones.remove(ring)
            around = Size(plan.minor.width, max(plan.minor.height, 2))  # a line for pawns
            grid = blocks.board(ring, around if grid.height else size, room, grid)
        pieces = [*self._panel(min(room.width, 2 * _COLUMN)).pieces(), *self._legend()]
        pieces += flow(self._map_legend(), room.width if is_low else min(room.width, 16), "  ")
        others = [blocks.zone(zone, size, room) for zone in zones]
        others.append(text_block([line for line in pieces if line.plain]))
        at_the_side = flowed(others, room.width - grid.width - _GAP, _GAP)
        return min(
            beside([grid, at_the_side], _GAP),
            below([grid, flowed(others, room.width, _GAP)], centred=True),
            key=lambda block: (block.width > room.width, block.height),
        )

    def _legend(self) -> list[Text]:
        looks = {name: self._looks.of(name) for name in self._view["markers"]}
        return [
            Text.assemble(badge(f" {look.symbol} ", look.colour), (f" {name}", DIM))
            for name, look in looks.items()
        ]

    def _map_legend(self) -> list[Text]:
        if (scale := self._zones.scale) not in self._legends:
            signs = (each for zone in self._maps for each in self._zones.map(zone).legend())
            meanings = sorted({word: sign for sign, word in signs}.items())
            self._legends[scale] = [Text.assemble(s, (f" {word}", DIM)) for word, s in meanings]
        return self._legends[scale]

    def _rivals(self, plan: Plan, width: int) -> list[Block]:
        seats = []
        for side in self._others:
            zones, room = shown_zones(self._view, side), Size(width, self._room.height)
            boards = [zone for zone in zones if is_board(zone)]
            things = [
                self._zones.board(zone, plan.minor, room)  # one's own shows what it is called
                if boards == [zone]
                else self._zones.zone(zone, plan.minor, room, compact=True)
                for zone in zones
                if zone["places"]
            ]
            seat = below([self._heading(side, width), flowed(things, width, 2)])
            steady = min(width, _COLUMN) if zones else 0  # as its hand and its numbers change
            seats.append(replace(seat, width=max(seat.width, steady)))
        return seats

    def _own(self, plan: Plan, width: int) -> Block:
        if self._near is None:
            return Block()
        zones = shown_zones(self._view, self._near)
        hands = [zone for zone in zones if zone["shape"] == "hand"]
        room = Size(width, self._room.height)
        piles = [zone for zone in zones if zone["shape"] == "pile" and hands]
        fixed = [self._zones.zone(z, plan.own, room) for z in zones if z not in hands + piles]
        small = [self._zones.zone(zone, plan.own, room, compact=True) for zone in piles]
        heading = flowed([self._heading(self._near, width), *small], width, _GAP)
        left = width - sum(block.width + _GAP for block in fixed)
        room = room._replace(width=left if left > width // 2 else width)
        held = [self._zones.zone(zone, plan.own, room) for zone in hands]
        return below([heading, flowed([*fixed, *held], width, _GAP)])

    def _heading(self, side: int, width: int) -> Block:
        return text_block(self._panel(width).side(side), ("side", side))

    def _panel(self, width: int) -> Panel:
        return Panel(self._view, self._looks, self._narrator, width)


def _card_sizes(looks: Looks) -> tuple[list[Size], list[Size]]:
    """From large to small: the sizes at which every face can be read, then some that cut names."""
    if goes_by_symbol(looks):
        width = max(cell_len(tile.look.symbol) for tile in looks.faces.values())
        framed = [Size(max(least, width + 2), height) for least, height in _UPRIGHT]
        return [*framed, Size(max(width + 1, 4), 1)], []
    names = [tile.name for tile in looks.faces.values()]
    framed = [Size(max(_width_for(names, n) + 2, 2 * n + 5), n + 2) for n in (5, 4, 3, 2, 1)]
    width = _width_for(names, 1)
    cut = [Size(less, height) for less in (18, 12, 9, 7, 5, 4) for height in (2, 1) if less < width]
    return [*framed, Size(width, 2), Size(width, 1)], cut


def _width_for(names: list[str], lines: int) -> int:
    """The least width at which every name fits on so many lines."""
    return min(max([_NARROWEST, *(width_for(name, lines) for name in names)]), _WIDEST)
