"""The main grid and its stacks as rows of cards. A column widens while a long name lies in it."""

from dataclasses import replace
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Region

from facedown.engine.kit import Json
from facedown.terminal.cards import Card, Easel, moves_by_target
from facedown.terminal.names import column_widths, width_for

_LEAST_WIDTH, _MOST_WIDTH, _MOST_HEIGHT = 6, 26, 11
_STACK_HEIGHT, _LEAST_FRAMED, _LEAST_FOR_SYMBOLS = 3, 4, 4


class Measures(NamedTuple):
    """The width of each column, the height of the cards, and how many names do not fit."""

    widths: list[int]
    height: int
    names_cut: int

    @property
    def width(self) -> int:
        """That of the grid, with a gap after each column."""
        return sum(self.widths) + len(self.widths)

    def region_of(self, row: int, column: int) -> Region:
        """Where a card lies."""
        left = sum(self.widths[:column]) + column
        width = self.widths[min(column, len(self.widths) - 1)]
        return Region(left, row * self.height, width, self.height)


class CardGrid:
    """One view's grid, in `height` lines."""

    def __init__(self, view: Json, easel: Easel, height: int) -> None:
        self._view, self._easel, self._columns = view, easel, view["columns"]
        self._across = max(view["columns"], len(view["stacks"]))
        self._tallest = (height - _STACK_HEIGHT * bool(view["stacks"])) // view["rows"]
        self._moves = moves_by_target(view)
        self._cards = [self._cell(name) for name in view["grid"]]
        faces = easel.looks.faces.values()
        self._names = [tile.look.symbol if easel.by_symbol else tile.name for tile in faces]

    def room_for_any_name(self) -> int:
        """The width at which no column ever has to widen."""
        height = max(min(self._tallest, _MOST_HEIGHT), 2)
        needs = (_width_needed(name, height, is_marked=False) for name in self._names)
        return self._across * (max(needs, default=0) + 1)

    def measures(self, room: int) -> Measures:
        """The largest cards that fit the room. Where none do, the board scrolls."""
        least = _LEAST_FOR_SYMBOLS if self._easel.by_symbol else _LEAST_WIDTH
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
        return Measures(widths, height, sum(need > widths[column] for column, need in needs))

    def faults(self, room: int) -> tuple[bool, int]:
        """Whether the grid scrolls sideways in so much room, and how many names it cuts."""
        measures = self.measures(room)
        return measures.width > room, measures.names_cut

    def text(self, measures: Measures) -> Text:
        """The grid, with the stacks below it."""
        view, lines = self._view, []
        for row, start in enumerate(range(0, len(self._cards), self._columns)):
            lines += self._row(self._cards[start : start + self._columns], measures, row)
        stacks = [
            Card(f"{n + 1}", top, "", self._moves.get(("stack", n), ""), not size, f"{size} left")
            for n, (size, top) in enumerate(zip(view["stacks"], view["stack_tops"], strict=True))
        ]
        lines += self._row(stacks, measures._replace(height=_STACK_HEIGHT)) if stacks else []
        return Text("\n", no_wrap=True).join(lines)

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
        by_symbol, looks = self._easel.by_symbol, self._easel.looks
        text = looks.of_tile(card.tile).symbol if by_symbol else card.tile["name"]
        return _width_needed(text, height, bool(card.note or card.move))

    def _cell(self, name: str) -> Card:
        view, looks = self._view, self._easel.looks
        cell = view["grid"][name] or {}
        notes = [f"{looks.of(m).symbol} {m}" for m, at in view["markers"].items() if at == name]
        if any(peek["at"].get("cell") == name for peek in view["peeks"]):
            notes.append("secret" if cell.get("tile") else "peeked at")
        note = " ".join(notes) or ("× locked" if cell.get("locked") else "")
        return Card(name, cell.get("tile"), note, self._moves.get(("cell", name), ""), not cell)

    def _row(self, cards: list[Card], measures: Measures, row: int | None = None) -> list[Text]:
        drawn = []
        for column, card in enumerate(cards):
            easel = replace(self._easel, width=measures.widths[column], height=measures.height)
            if row is None or measures.height >= _LEAST_FRAMED:
                drawn.append(easel.framed(card))
            else:
                drawn.append(easel.bare(card, shaded=(row + column) % 2 == 0))
        return [Text(" ").join(parts) for parts in zip(*drawn, strict=True)]


def _width_needed(name: str, height: int, is_marked: bool) -> int:
    """A card with no frame gives a line to its label or its note."""
    if height >= _LEAST_FRAMED:
        return width_for(name, height - 2) + 2
    return width_for(name, height - is_marked)
