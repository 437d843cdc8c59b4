"""Rectangles of cards and text. They are cheap to arrange and measure, and are painted last."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from facedown.terminal.cards import Card

Key = tuple[object, ...]
"""A place, such as `("zone", "hand", "owner", 0, "index", 2)`; without its index, the zone."""


class Size(NamedTuple):
    """In characters."""

    width: int
    height: int


class Item(NamedTuple):
    """A card or a line of text, and where it lies."""

    x: int
    y: int
    size: Size
    content: Card | Text
    keys: tuple[Key, ...] = ()


@dataclass(frozen=True)
class Block:
    """Items in a rectangle."""

    width: int = 0
    height: int = 0
    items: tuple[Item, ...] = ()


def card_block(card: Card, size: Size, *keys: Key) -> Block:
    """One card, which stands for the places `keys`."""
    return Block(*size, (Item(0, 0, size, card, keys),))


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
