"""Spreads a table over the screen: rivals, the middle, one's own place, and the panel."""

from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from facedown.engine.kit import Json
from facedown.engine.zones import IN_ROWS
from facedown.presenting.narration import Narrator
from facedown.presenting.places import is_board, is_declared, main_grid, shown_zones, stacks_of
from facedown.terminal.board_map import BoardMap
from facedown.terminal.full_screen.blocks import (
    Block,
    Size,
    below,
    beside,
    flowed,
    placed,
    text_block,
    with_places_of_maps,
)
from facedown.terminal.full_screen.panel import Panel, flow, offers
from facedown.terminal.full_screen.plans import Plan, Plans
from facedown.terminal.full_screen.zone_blocks import ZoneBlocks, is_round
from facedown.terminal.ink import DIM
from facedown.terminal.map_signs import MapSigns

_GAP, _LEAST_SEAT, _COLUMN, _ABREAST, _LIST_WIDTH = 3, 13, 26, 38, 50


class Arrangement(NamedTuple):
    """The table, the width that it gets, and the panel beside it, if any."""

    block: Block
    width: int
    panel: Text | None = None
    is_elastic: bool = False
    """Whether it makes way for a tall foot, where others scroll."""


class Spread:
    """Keeps to one plan for as long as it fits, so that cards do not jump about."""

    def __init__(self, signs: MapSigns, narrator: Narrator) -> None:
        self._signs, self._narrator, self._plans = signs, narrator, Plans(signs)
        self._kept: tuple[Size, Plan] | None = None
        self._origins: dict[tuple[Size, Size], tuple[int, int]] = {}  # by room and size of cell

    def arrange(
        self, view: Json, near: int, room: Size, at_rest: bool = False, cursor: str = ""
    ) -> Arrangement:
        """The table as the side `near` sits at it, as large as fits, or else to be scrolled."""
        table = _Arranger(view, self._signs, self._narrator, self._plans.chip, near, room)
        if (listed := offers(view, self._signs.looks, cursor)).height:
            width = min(_LIST_WIDTH, max(room.width - 33, room.width // 2))
            return table.with_panel(listed, width, is_listed=True)
        plans = every = self._plans.best_first(view, table.zones, room)
        if self._kept and self._kept[0] == room and self._kept[1] in plans:
            plans = plans[plans.index(self._kept[1]) :]
        excess = cache(table.excess)
        plan = next((plan for plan in plans if not excess(plan)), None)
        if plan is None:
            plan = min(every, key=excess)
        elif at_rest:  # what crowds the table for a moment need not shrink it for good
            self._kept = room, plan
        block, width = with_places_of_maps(table.block(plan)), room.width - plan.panel
        if is_listed := plan.seating == "listed":
            width = min(block.width, width)
        else:
            block = self._settled(block, room._replace(width=width))
        return table.with_panel(block, width + 1 if plan.panel else 0, is_listed)

    def _settled(self, block: Block, room: Size) -> Block:
        """In the middle of the room. A map then stays where it is for as long as the rest fits."""
        across, down = max(room.width - block.width, 0), max(room.height - block.height, 0)
        x, y = across // 2, down // 2
        for item in block.items:
            if isinstance(board := item.content, BoardMap):
                left, top = item.x + board.origin[0], item.y + board.origin[1]
                was = self._origins.get((room, board.cell), (left + x, top + y))
                x, y = min(max(was[0] - left, 0), across), min(max(was[1] - top, 0), down)
                self._origins = {(room, board.cell): (left + x, top + y)}
                break
        return placed([(x, y, block)])


class _Arranger:
    """One view in one room, under any plan."""

    def __init__(
        self, view: Json, signs: MapSigns, narrator: Narrator, chip: Size, near: int, room: Size
    ) -> None:
        self._view, self._looks, self._narrator = view, signs.looks, narrator
        self._screen = self._room = room
        self.zones = ZoneBlocks(view, signs, narrator, chip)
        self._maps = [zone for zone in view["zones"] if zone["shown"] and signs.is_a_map(zone)]
        self._legends: dict[int, list[Text]] = {}
        sides = range(len(view["sides"]))
        self._near = near if shown_zones(view, near) else None
        self._others = [*sides] if self._near is None else [*sides[near + 1 :], *sides[:near]]

    def with_panel(self, table: Block, width: int, is_listed: bool) -> Arrangement:
        """The panel has what is left beside `width` columns. With 0, it goes below the table."""
        whole = self._screen.width
        panel = self._panel(whole - width - 2).text(with_players=is_listed)
        if width:
            return Arrangement(table, width, panel, is_listed)
        lines = [line for line in panel.wrap(Console(), whole - 2) if line.plain]
        return Arrangement(below([table, text_block(lines)]), whole + 1, None, is_listed)

    def excess(self, plan: Plan) -> int:
        """By how much a plan is too large. Scrolling sideways is worse than scrolling down."""
        block, room = self.block(plan), self._room
        return 3 * max(block.width - room.width, 0) + max(block.height - room.height, 0)

    def block(self, plan: Plan) -> Block:
        """The whole table."""
        self._room = self._screen._replace(width=self._screen.width - plan.panel)
        (width, height), self.zones.scale = self._room, plan.scale
        if plan.seating == "listed":
            return self.zones.grid(main_grid(self._view), plan.middle, width - 2 * (not plan.panel))
        if plan.seating == "abreast":
            return self._abreast(plan)
        if plan.seating == "beside":
            seats = [*self._rivals(plan, _COLUMN), self._own(plan, _COLUMN)]
            column = self._airy(seats, centred=False)
            middle = self._middle(plan, Size(width - column.width - 2, height))
            tall = max(middle.height, column.height)
            halves = (placed([(0, (tall - half.height) // 2, half)]) for half in (middle, column))
            spare = width - middle.width - column.width
            return beside(halves, 2 if self._maps else max(2, min(6, spare)))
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
            boards = [self.zones.board(zone, plan.own, room) for zone in zones if is_board(zone)]
            rest = [self.zones.zone(z, plan.minor, room, True) for z in zones if not is_board(z)]
            heading = self._heading(side, room.width)
            seats.append(below([heading, flowed(boards, room.width, 2), *rest]))
        steady = min(room.width, _ABREAST)  # so that no seat shifts as another changes
        seats = [replace(seat, width=max(seat.width, steady)) for seat in seats]
        return self._airy([flowed(seats, width, 2), self._middle(plan, self._room, True)], True)

    def _airy(self, blocks: list[Block], centred: bool) -> Block:
        spare = self._room.height - sum(block.height for block in blocks)
        return below(blocks, max(min(spare // max(len(blocks) - 1, 1), 2), 0), centred)

    def _middle(self, plan: Plan, room: Size, is_low: bool = False) -> Block:
        view, blocks, size = self._view, self.zones, plan.middle
        zones, grid = shown_zones(view, None), Block()
        ring = next(filter(is_round, zones), None)
        grids = (z for z in zones if z["shape"] in IN_ROWS and (ring or not is_declared(z)))
        maps = (zone for zone in self._maps if zone["owner"] is None)
        if central := next(chain(grids, maps), None):
            zones.remove(central)
            grid = blocks.board(central, size, room)
            if central is main_grid(view) and central not in self._maps:
                zones = [zone for zone in zones if zone not in stacks_of(view)]
        if ring:
            zones.remove(ring)
            around = Size(plan.minor.width, max(plan.minor.height, 2))  # a line for pawns
            grid = blocks.board(ring, around if grid.height else size, room, grid)
        pieces = [*(panel := self._panel(min(room.width, 2 * _COLUMN))).pieces(), *panel.legend()]
        pieces += flow(self._map_legend(), room.width if is_low else min(room.width, 16), "  ")
        others = [blocks.zone(zone, size, room) for zone in zones]
        others.append(text_block([line for line in pieces if line.plain]))
        grows = central and "border" in central  # so it needs the room that is left
        at_the_side = flowed(others, 0 if grows else room.width - grid.width - _GAP, _GAP)
        return min(
            beside([grid, at_the_side], _GAP),
            below([grid, flowed(others, room.width, _GAP)], centred=True),
            key=lambda block: (block.width > room.width, block.height),
        )

    def _map_legend(self) -> list[Text]:
        if (scale := self.zones.scale) not in self._legends:
            signs = (each for zone in self._maps for each in self.zones.map(zone).legend())
            meanings = sorted({word: sign for sign, word in signs}.items())
            self._legends[scale] = [Text.assemble(s, (f" {word}", DIM)) for word, s in meanings]
        return self._legends[scale]

    def _rivals(self, plan: Plan, width: int) -> list[Block]:
        seats = []
        for side in self._others:
            zones, room = shown_zones(self._view, side), Size(width, self._room.height)
            boards = [zone for zone in zones if is_board(zone)]
            things = [
                self.zones.board(zone, plan.minor, room)  # one's own shows what it is called
                if boards == [zone]
                else self.zones.zone(zone, plan.minor, room, compact=True)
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
        fixed = [self.zones.zone(z, plan.own, room) for z in zones if z not in hands + piles]
        small = [self.zones.zone(zone, plan.own, room, compact=True) for zone in piles]
        heading = flowed([self._heading(self._near, width), *small], width, _GAP)
        left = width - sum(block.width + _GAP for block in fixed)
        room = room._replace(width=left if left > width // 2 else width)
        held = [self.zones.zone(zone, plan.own, room) for zone in hands]
        return below([heading, flowed([*fixed, *held], width, _GAP)])

    def _heading(self, side: int, width: int) -> Block:
        return text_block(self._panel(width).side(side), ("side", side))

    def _panel(self, width: int) -> Panel:
        return Panel(self._view, self._looks, self._narrator, width)
