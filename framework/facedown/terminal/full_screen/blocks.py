"""Rectangles of cards and text. They are cheap to arrange and measure, and are painted last."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from facedown.terminal.board_map import BoardMap
from facedown.terminal.full_screen.cards import Card, Easel
from facedown.terminal.map_signs import Size as Size

Key = tuple[object, ...]
"""What an item stands for: a zone's number with an index or alone, a side, or a move."""


class Item(NamedTuple):
    """A card, a map or a line of text, and where it lies."""

    x: int
    y: int
    size: Size
    content: Card | BoardMap | Text
    keys: tuple[Key, ...] = ()

    @property
    def move(self) -> str:
        """The move that the cursor makes here, if any."""
        if isinstance(self.content, Card):
            return self.content.move
        return next((str(key[1]) for key in self.keys if key[0] == "move"), "")


@dataclass(frozen=True)
class Block:
    """Items in a rectangle."""

    width: int = 0
    height: int = 0
    items: tuple[Item, ...] = ()


def card_block(card: Card, size: Size, *keys: Key) -> Block:
    """One card, which stands for the places `keys`."""
    return Block(*size, (Item(0, 0, size, card, keys),))


def map_block(board: BoardMap) -> Block:
    """A map. It gets items for its places once it lies where it will stay."""
    return Block(*board.size, (Item(0, 0, board.size, board),))


def with_places_of_maps(block: Block) -> Block:
    """Each place of a map as an item that shows nothing, for the cursor and for cards in flight."""
    items = [*block.items]
    for x, y, _, board, _ in block.items:
        if not isinstance(board, BoardMap):
            continue
        for index, (across, down) in enumerate(board.corners()):
            keys = (board.number, index), ("move", board.places[index].move)
            items.append(Item(x + across, y + down, board.cell, Text(), keys))
    return replace(block, items=tuple(items))


def text_block(lines: Sequence[Text], *keys: Key) -> Block:
    """Lines of text."""
    items = tuple(Item(0, y, Size(line.cell_len, 1), line, keys) for y, line in enumerate(lines))
    return Block(max((item.size.width for item in items), default=0), len(items), items)


def placed(parts: Iterable[tuple[int, int, Block]]) -> Block:
    """Blocks at the given columns and rows."""
    width = height = 0
    items: list[Item] = []
    for x, y, block in parts:
        width, height = max(width, x + block.width), max(height, y + block.height)
        items += (Item(item.x + x, item.y + y, *item[2:]) for item in block.items)
    return Block(width, height, tuple(items))


def beside(blocks: Iterable[Block], gap: int) -> Block:
    """From left to right."""
    parts, x = [], 0
    for block in blocks:
        if block.height:
            parts.append((x, 0, block))
            x += block.width + gap
    return placed(parts)


def below(blocks: Iterable[Block], gap: int = 0, centred: bool = False) -> Block:
    """From the top down."""
    filled = [block for block in blocks if block.height]
    parts, y, width = [], 0, max((block.width for block in filled), default=0)
    for block in filled:
        parts.append(((width - block.width) // 2 if centred else 0, y, block))
        y += block.height + gap
    return placed(parts)


def flowed(blocks: Iterable[Block], width: int, gap: int, centred: bool = False) -> Block:
    """From left to right, in as many rows as `width` makes necessary."""
    rows: list[list[Block]] = []
    used = 0
    for block in (block for block in blocks if block.height):
        if rows and used + gap + block.width <= width:
            rows[-1].append(block)
            used += gap + block.width
        else:
            rows.append([block])
            used = block.width
    return below((beside(row, gap) for row in rows), centred=centred)


def paint(items: Iterable[Item], height: int, easel: Easel) -> Text:
    """Later items cover earlier ones."""
    rows = [Text() for _ in range(height)]
    for x, y, (width, tall), content, _ in items:
        if isinstance(content, Card):
            lines = replace(easel, width=width, height=tall).draw(content)
        elif isinstance(content, BoardMap):
            lines = content.lines(easel.cursor)
        else:
            lines = [content] if content else []
        for number, line in zip(range(y, height), lines, strict=False):
            rows[number] = _written_over(rows[number], x, line)
    return Text("\n", no_wrap=True).join(rows)


def _written_over(row: Text, x: int, line: Text) -> Text:
    if (spare := x - row.cell_len) >= 0:
        return row.append(" " * spare).append_text(line)
    left, end = row.copy(), x + line.cell_len
    left.truncate(x, overflow="crop", pad=True)
    start = next((n for n in range(len(row)) if cell_len(row.plain[:n]) >= end), len(row))
    return Text.assemble(left, line, " " * max(cell_len(row.plain[:start]) - end, 0), row[start:])
