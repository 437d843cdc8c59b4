"""What travels during a moment: cards in flight, and a pawn along a ring or a line."""

from collections.abc import Iterator

from facedown.engine.kit import Json
from facedown.engine.zones import IN_ROWS
from facedown.presenting.places import is_board, key_of, parts_of, zone_at
from facedown.terminal.full_screen.blocks import Block, Item
from facedown.terminal.full_screen.cards import Card

Flight = tuple[Item, Item]
"""Where a card starts, and that card where it lands."""

_MOST_FLIGHTS = 24
_STAGGER = 0.5
"""The share of the time over which the cards of a run set off."""


def flights(event: Json | None, view: Json, before: Block, after: Block) -> list[Flight]:
    """The journeys of the cards that `event` moves or exchanges."""
    found = []
    for source, target, tile in _journeys(event):
        start, end = _item_at(before, view, source), _item_at(after, view, target)
        if start and end:
            size = end.size if isinstance(end.content, Card) else start.size
            size = size._replace(width=max(size.width, 3)) if size.height > 1 else size
            found.append((start, end._replace(size=size, content=Card("", tile))))
    return found[:: -(-len(found) // _MOST_FLIGHTS) or 1]


def _journeys(event: Json | None) -> Iterator[tuple[Json, Json, Json | None]]:
    for part in parts_of(event):
        if part["kind"] == "moved":
            yield part["from"], part["to"], part["tile"]
        elif part["kind"] == "swapped":
            first, second = part["places"]
            yield from ((first, second, None), (second, first, None))


def _item_at(block: Block, view: Json, at: Json) -> Item | None:
    """The card at a place, or else whatever stands for its zone or its owner."""
    for wanted in (key_of(at), (at["zone"],), ("side", zone_at(view, at)["owner"])):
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


def views_on_the_way(before: Json, after: Json, event: Json | None) -> list[Json]:
    """`after`, with the marker that `event` moves on each place that lies between."""
    if not before or not event or event["kind"] != "marker_moved":
        return []
    marker = event["marker"]
    holders = zip((before, *before["sides"]), (after, *after["sides"]), strict=True)
    for number, (old, new) in enumerate(holders):
        if path := _between(after, old["markers"].get(marker), new["markers"].get(marker)):
            moved = ({**new, "markers": {**new["markers"], marker: place}} for place in path)
            return [_with_side(after, number - 1, each) if number else each for each in moved]
    return []


def _between(view: Json, start: Json | None, end: Json | None) -> list[Json]:
    """Round a ring, this is the shorter way."""
    if not (start and end and start["zone"] == end["zone"]):
        return []
    zone, first = zone_at(view, start), start["index"]
    size, ahead = len(zone["places"]), end["index"] - first
    if "links" in zone:
        return [{**start, "index": index} for index in _along(zone["links"], first, end["index"])]
    if zone["shape"] == "ring":
        ahead %= size
        ahead -= size if 2 * ahead > size else 0
    elif zone["shape"] in IN_ROWS or not is_board(zone):
        return []
    step = 1 if ahead > 0 else -1
    return [{**start, "index": (first + gone) % size} for gone in range(step, ahead, step)]


def _along(links: list[list[int]], start: int, end: int) -> list[int]:
    """The spaces between two of a path, by the shortest way on. There is none back."""
    ways, seen = [[start]], {start}
    for way in ways:
        if way[-1] == end:
            return way[1:-1]
        ways += [[*way, space] for space in links[way[-1]] if space not in seen]
        seen.update(links[way[-1]])
    return []


def _with_side(view: Json, number: int, side: Json) -> Json:
    return {**view, "sides": [*view["sides"][:number], side, *view["sides"][number + 1 :]]}
