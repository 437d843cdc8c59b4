"""The two ways to fill the screen's middle: a main grid beside a panel, or a whole spread."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Region

from facedown.engine.kit import Json
from facedown.presenting.looks import Looks
from facedown.presenting.narration import Narrator
from facedown.presenting.stage import Moment
from facedown.terminal import cursor, panel
from facedown.terminal.blocks import Block, Item, Size
from facedown.terminal.card_grid import CardGrid
from facedown.terminal.card_sizes import are_unlabelled, goes_by_symbol
from facedown.terminal.cards import Card, Easel
from facedown.terminal.names import longest_word
from facedown.terminal.painting import Flight, flights, in_flight, paint
from facedown.terminal.pawn_steps import views_on_the_way
from facedown.terminal.spread import Spread

_LIST_WIDTH, _NARROW_PANEL, _PANEL_LINES = 50, 16, 2


class Picture(NamedTuple):
    """What to put on the screen, and the part of the board that the cursor is on."""

    board: Text
    width: int
    panel: Text | None
    focus: Region | None
    cut: Sequence[Card] = ()
    """The cards that are too small for their names."""


class GridBoard:
    """The main grid, or the list of a draft, beside the players' panel."""

    can_fly = False

    def __init__(self, looks: Looks, narrator: Narrator) -> None:
        self._looks, self._narrator = looks, narrator
        by_symbol = are_unlabelled(looks) and goes_by_symbol(looks)
        self._easel = Easel(looks, 0, 0, "", narrator.traits, by_symbol)
        self._view: Json = {}
        self._room = Size(0, 0)
        self._last_place = (0, 0)

    def lay_out(self, moment: Moment, near: int, room: Size) -> None:
        """Take up another moment, or another size."""
        self._view, self._room = moment.view, room

    def buttons(self) -> list[Json]:
        """The moves that go in the foot."""
        return [e for e in self._view["moves"] if not {"cell", "text"} & set(e["target"] or ())]

    def first_cursor(self) -> str:
        """Where the cursor starts."""
        return cursor.nearest(self._view, self._last_place)

    def moved(self, at: str, arrow: str) -> str:
        """Where an arrow key takes the cursor."""
        return cursor.moved(cursor.places(self._view), at, arrow)

    def note(self, move: str) -> None:
        """Remember where a move was made, for the cursor to start near it."""
        place = cursor.places(self._view).get(move, self._last_place)
        if place[0] < self._view["rows"]:
            self._last_place = place

    def picture(self, at: str, height: int, progress: float) -> Picture:
        """The board at the `height` that the foot leaves."""
        view, width = self._view, self._room.width + 2
        least_panel = 34 if view["columns"] <= 4 else 22 if width >= 100 else _NARROW_PANEL
        room, place = width - min(least_panel, width // 2) - 1, cursor.places(view).get(at)
        if offers := panel.offers(view, self._looks, at):
            taken, focus = min(_LIST_WIDTH, room), place and Region(0, place[0], 1, 1)
            return Picture(offers, taken, self._panel(width - taken - 4), focus)
        return self._grid_picture(at, place, Size(room, height), width)

    def _grid_picture(
        self, at: str, place: tuple[int, int] | None, usual: Size, width: int
    ) -> Picture:
        """For as long as the cards need it, the panel gets narrow, or goes below the grid."""
        easel = replace(self._easel, cursor=at, cut=[])
        beside = CardGrid(self._view, easel, usual.height)
        above = CardGrid(self._view, easel, usual.height - _PANEL_LINES)
        steady = self._steady_room(beside, usual.width, width)
        plans = (
            (beside, steady),
            (beside, max(steady, width - _NARROW_PANEL - 1)),
            (above, width - 3),
        )
        grid, room = min(plans, key=lambda plan: plan[0].faults(plan[1]))
        measures = grid.measures(room)
        board, focus = grid.text(measures), place and measures.region_of(*place)
        if grid is above:
            lines = (line for line in self._panel(room).split() if line.plain)
            board = Text("\n", no_wrap=True).join([board, *lines])
            return Picture(board, width - 1, None, focus, easel.cut)
        taken = min(measures.width, room)
        return Picture(board, taken, self._panel(width - taken - 4), focus, easel.cut)

    def _steady_room(self, grid: CardGrid, usual: int, width: int) -> int:
        """A panel that lists only tiles gives up what long names need, and keeps room for one."""
        if any(side["abilities"] for side in self._view["sides"]):
            return usual
        word = max((longest_word(tile.name) for tile in self._looks.faces.values()), default=0)
        return max(usual, min(grid.room_for_any_name(), width - max(word + 6, _NARROW_PANEL + 1)))

    def _panel(self, width: int) -> Text:
        return panel.Panel(self._view, self._looks, self._narrator, width).text()


class SpreadBoard:
    """Zones and players over the whole width."""

    def __init__(self, looks: Looks, narrator: Narrator) -> None:
        self._spread = Spread(looks, narrator)
        self._easel = Easel(looks, 0, 0, "", narrator.traits, goes_by_symbol(looks))
        self._moment = Moment({})
        self._near, self._room, self._block = 0, Size(0, 0), Block()
        self._flights: list[Flight] = []
        self._steps: list[Json] = []
        self._last_place = (0, 0)

    @property
    def can_fly(self) -> bool:
        """Whether the present moment has cards or a pawn that travel."""
        return bool(self._flights or self._steps)

    def lay_out(self, moment: Moment, near: int, room: Size) -> None:
        """Take up another moment, or another size."""
        if moment is self._moment and (near, room) == (self._near, self._room):
            return
        block = self._spread.arrange(moment.view, near, room, at_rest=moment.event is None)
        before = self._block if (near, room) == (self._near, self._room) else block
        self._flights = flights(moment.event, moment.view, before, block)
        self._steps = views_on_the_way(self._moment.view, moment.view, moment.event)
        self._moment, self._near, self._room, self._block = moment, near, room, block

    def buttons(self) -> list[Json]:
        """The moves that go in the foot: all but those on a place that is drawn."""
        drawn = self._cards()
        return [e for e in self._moment.view["moves"] if not e["target"] or e["move"] not in drawn]

    def first_cursor(self) -> str:
        """Where the cursor starts."""
        return cursor.closest(self._places(), self._last_place)

    def moved(self, at: str, arrow: str) -> str:
        """Where an arrow key takes the cursor."""
        return cursor.moved_freely(self._places(), at, arrow)

    def note(self, move: str) -> None:
        """Remember where a move was made, for the cursor to start near it."""
        if move in self._cards() and not any(move == e["move"] for e in self.buttons()):
            self._last_place = self._places()[move]

    def picture(self, at: str, height: int, progress: float) -> Picture:
        """The table, with its travelling cards `progress` of the way, from 0 to 1."""
        block = self._block
        if self._steps and progress < 1:
            view = self._steps[int(progress * len(self._steps))]
            block = self._spread.arrange(view, self._near, self._room, at_rest=False)
        items = in_flight(block, self._flights if progress < 1 else [], progress)
        easel = replace(self._easel, cursor=at, cut=[])
        board, item = paint(items, block.height, easel), self._cards().get(at)
        focus = item and Region(*item[:2], *item.size)
        return Picture(board, self._room.width + 1, None, focus, easel.cut)

    def _cards(self) -> dict[str, Item]:
        cards = ((item.content, item) for item in self._block.items)
        return {card.move: item for card, item in cards if isinstance(card, Card) and card.move}

    def _places(self) -> cursor.Places:
        """A row is about twice as high as a column is wide."""
        at = {move: (2 * item.y, item.x) for move, item in self._cards().items()}
        foot = 2 * self._block.height
        return at | {entry["move"]: (foot, n) for n, entry in enumerate(self.buttons())}
