"""Paints a block as text, with any cards that are on their way across it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text

from facedown.engine.kit import Json
from facedown.presenting.places import parts_of, spots_of
from facedown.terminal.blocks import Block, Item, Key
from facedown.terminal.cards import Card, Easel, key_of

Flight = tuple[Item, Item]
"""Where a card starts, and that card where it lands."""

_MOST_FLIGHTS = 24
_STAGGER = 0.5
"""The share of the time over which the cards of a run set off."""


def paint(items: Iterable[Item], height: int, easel: Easel) -> Text:
    """Later items cover earlier ones."""
    rows = [Text() for _ in range(height)]
    for x, y, (width, tall), content, _ in items:
        sized = replace(easel, width=width, height=tall)
        lines = sized.single(content) if isinstance(content, Card) else [content]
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


def flights(event: Json | None, view: Json, before: Block, after: Block) -> list[Flight]:
    """The journeys of the cards that `event` moves or exchanges."""
    found = []
    for source, target, tile in _journeys(event, view):
        start, end = _item_at(before, source), _item_at(after, target)
        if start and end:
            size = end.size if isinstance(end.content, Card) else start.size
            size = size._replace(width=max(size.width, 3)) if size.height > 1 else size
            found.append((start, end._replace(size=size, content=Card("", tile))))
    return found[:: -(-len(found) // _MOST_FLIGHTS) or 1]


def _journeys(event: Json | None, view: Json) -> Iterator[tuple[Json, Json, Json | None]]:
    for part in parts_of(event):
        if part["kind"] == "moved":
            yield part["from"], part["to"], part["tile"]
        elif part["kind"] == "swapped":
            first, second = spots_of(view, part)
            yield from ((first, second, None), (second, first, None))


def _item_at(block: Block, spot: Json) -> Item | None:
    """The card at `spot`, or else whatever stands for its zone or its owner."""
    key: Key = key_of(spot)
    for wanted in (key, key[:-2], ("side", spot.get("owner"))):
        for item in block.items:
            if wanted in item.keys:
                return item
    return None


def in_flight(block: Block, journeys: list[Flight], progress: float) -> list[Item]:
    """The block's items at `progress`, from 0 to 1, with each card somewhere on its way."""
    flying, awaited = [], set()
    spread = _STAGGER if len(journeys) > 2 else 0.0
    for number, (start, end) in enumerate(journeys):
        done = (progress - spread * number / len(journeys)) / (1 - spread)
        if done < 1 and len(end.keys) == 1:  # a pile stays in sight
            awaited.add(end.keys)
        if 0 < done < 1:
            x, y = (round(a + (b - a) * done) for a, b in zip(start[:2], end[:2], strict=True))
            flying.append(end._replace(x=x, y=y))
    lying = (
        item._replace(content=Card("", empty=True))
        if item.keys in awaited and isinstance(item.content, Card)
        else item
        for item in block.items
    )
    return [*lying, *flying]
