"""Seats a game of one grid: the grid as large as fits, with the players in a panel beside it."""

from dataclasses import replace
from typing import NamedTuple

from rich.text import Text

from facedown.engine.kit import Json
from facedown.presenting.looks import Looks
from facedown.presenting.narration import Narrator
from facedown.presenting.places import main_grid, stacks_of
from facedown.terminal.full_screen.blocks import Block, Size, below, beside, text_block
from facedown.terminal.full_screen.cards import Card, are_unlabelled, goes_by_symbol
from facedown.terminal.full_screen.panel import Panel, offers
from facedown.terminal.full_screen.zone_blocks import ZoneBlocks, in_rows
from facedown.terminal.map_signs import MapSigns
from facedown.terminal.names import column_widths, longest_word, width_for

_LIST_WIDTH, _NARROW_PANEL, _PANEL_LINES = 50, 16, 2
_LEAST_WIDTH, _MOST_WIDTH, _MOST_HEIGHT = 6, 26, 11
_STACK_HEIGHT, _LEAST_FRAMED, _LEAST_FOR_SYMBOLS = 3, 4, 4


class Arrangement(NamedTuple):
    """The board, the width that it gets, and the panel beside it, if any."""

    block: Block
    width: int
    panel: Text | None = None


class GridAndPanel:
    """In a draft, the list of what is on offer takes the grid's place."""

    def __init__(self, signs: MapSigns, narrator: Narrator) -> None:
        self._signs, self._looks, self._narrator = signs, signs.looks, narrator
        self.by_symbol = are_unlabelled(signs.looks) and goes_by_symbol(signs.looks)

    def arrange(self, view: Json, room: Size, cursor: str = "") -> Arrangement:
        """For as long as the cards need it, the panel gets narrow, or goes below the grid."""
        width, columns = room.width + 2, main_grid(view)["columns"]
        least_panel = 34 if columns <= 4 else 22 if width >= 100 else _NARROW_PANEL
        usual = width - min(least_panel, width // 2) - 1
        if (listed := offers(view, self._looks, cursor)).height:
            taken = min(_LIST_WIDTH, usual)
            return Arrangement(listed, taken, self._panel(view, width - taken - 4))
        zones = ZoneBlocks(view, self._signs, self._narrator, Size(0, 0))
        tall, low = (
            _FittedGrid(view, zones, self._looks, self.by_symbol, height)
            for height in (room.height, room.height - _PANEL_LINES)
        )
        steady = self._steady_room(view, tall, usual, width)
        plans = ((tall, steady), (tall, max(steady, width - _NARROW_PANEL - 1)), (low, width - 3))
        grid, allowed = min(plans, key=lambda plan: plan[0].faults(plan[1]))
        measures = grid.measures(allowed)
        block = grid.block(measures)
        if grid is low:
            lines = [line for line in self._panel(view, allowed).split() if line.plain]
            return Arrangement(below([block, text_block(lines)]), width - 1)
        taken = min(measures.width, allowed)
        return Arrangement(block, taken, self._panel(view, width - taken - 4))

    def _steady_room(self, view: Json, grid: "_FittedGrid", usual: int, width: int) -> int:
        """A panel that lists only tiles gives up what long names need, and keeps room for one."""
        if any(side["abilities"] for side in view["sides"]):
            return usual
        word = max((longest_word(tile.name) for tile in self._looks.faces.values()), default=0)
        return max(usual, min(grid.room_for_any_name(), width - max(word + 6, _NARROW_PANEL + 1)))

    def _panel(self, view: Json, width: int) -> Text:
        return Panel(view, self._looks, self._narrator, width).text()


class _Measures(NamedTuple):
    """The width of each column, the height of the cards, and how many names do not fit."""

    widths: list[int]
    height: int
    names_cut: int

    @property
    def width(self) -> int:
        """That of the grid, with a gap after each column."""
        return sum(self.widths) + len(self.widths)


class _FittedGrid:
    """A grid and its stacks in `height` lines. A column widens while a long name lies in it."""

    def __init__(
        self, view: Json, zones: ZoneBlocks, looks: Looks, by_symbol: bool, height: int
    ) -> None:
        self._zones, self._looks, self._by_symbol = zones, looks, by_symbol
        self._grid, self._stacks = main_grid(view), stacks_of(view)
        self._cards, self._columns = zones.cards(self._grid), self._grid["columns"]
        self._across = max(self._columns, len(self._stacks))
        self._tallest = (height - _STACK_HEIGHT * bool(self._stacks)) // self._grid["rows"]
        self._names = [
            tile.look.symbol if by_symbol else tile.name for tile in looks.faces.values()
        ]

    def room_for_any_name(self) -> int:
        """The width at which no column ever has to widen."""
        height = max(min(self._tallest, _MOST_HEIGHT), 2)
        needs = (_width_needed(name, height, is_marked=False) for name in self._names)
        return self._across * (max(needs, default=0) + 1)

    def measures(self, room: int) -> _Measures:
        """The largest cards that fit the room. Where none do, the board scrolls."""
        least = _LEAST_FOR_SYMBOLS if self._by_symbol else _LEAST_WIDTH
        width = max(min(room // self._across - 1, _MOST_WIDTH), least)
        wanted = max(width // 2, self._lines_wanted(width))
        height = max(min(self._tallest, wanted, _MOST_HEIGHT), 2)
        needs = [
            (n % self._columns, self._need(card, height)) for n, card in enumerate(self._cards)
        ]
        greatest = [0] * self._across
        for column, need in needs:
            greatest[column] = max(greatest[column], need)
        widths = column_widths(greatest, width, least, room - self._across)
        return _Measures(widths, height, sum(need > widths[column] for column, need in needs))

    def faults(self, room: int) -> tuple[bool, int]:
        """Whether the grid scrolls sideways in so much room, and how many names it cuts."""
        measures = self.measures(room)
        return measures.width > room, measures.names_cut

    def block(self, measures: _Measures) -> Block:
        """The grid, with the stacks below it."""
        widths, height, cards = measures.widths, measures.height, []
        for index, card in enumerate(self._cards):
            row, column = divmod(index, self._columns)
            shaded = None if height >= _LEAST_FRAMED else (row + column) % 2 == 0
            size = Size(widths[column], height)
            cards.append(self._zones.place(self._grid, index, replace(card, shaded=shaded), size))
        stacks = (
            self._zones.top(
                stack, Size(widths[n], _STACK_HEIGHT), str(n + 1), f"{len(stack['places'])} left"
            )
            for n, stack in enumerate(self._stacks)
        )
        return below([in_rows(cards, self._columns, 1), beside(stacks, 1)])

    def _lines_wanted(self, width: int) -> int:
        """The height of a framed card on which any name of several words has room."""
        names = self._names
        enough = (
            lines
            for lines in range(1, _MOST_HEIGHT)
            if all(width_for(n, lines) <= max(width - 2, width_for(n, _MOST_HEIGHT)) for n in names)
        )
        return next(enough, _MOST_HEIGHT) + 2

    def _need(self, card: Card, height: int) -> int:
        if not card.tile:
            return 0
        text = self._looks.of_tile(card.tile).symbol if self._by_symbol else card.tile["name"]
        return _width_needed(text, height, bool(card.note or card.move or card.pieces))


def _width_needed(name: str, height: int, is_marked: bool) -> int:
    """A card with no frame gives a line to its label or its note."""
    if height >= _LEAST_FRAMED:
        return width_for(name, height - 2) + 2
    return width_for(name, height - is_marked)
