"""Lays out one zone by its shape: a grid, a ring, a line, a pile or a hand."""

from dataclasses import replace
from math import ceil

from rich.text import Text

from facedown.engine.kit import BUILT_IN_TRAITS, Json
from facedown.presenting.looks import Looks, side_colour
from facedown.presenting.narration import Narrator
from facedown.presenting.places import label_in, lying_at, markers_on, name_of, pawns_on, spot_in
from facedown.terminal.blocks import (
    Block,
    Key,
    Size,
    below,
    beside,
    card_block,
    flowed,
    placed,
    text_block,
)
from facedown.terminal.card_sizes import goes_by_symbol
from facedown.terminal.cards import DIM, Card, key_of, moves_by_target

_LEAST_RING, _MOST_BACKS = 4, 8
_BACK = Size(3, 1)


class ZoneBlocks:
    """The zones of one view. `chip` is the least size at which a face can be read."""

    def __init__(self, view: Json, looks: Looks, narrator: Narrator, chip: Size) -> None:
        self._view, self._looks, self._narrator, self._chip = view, looks, narrator, chip
        self._moves, self._by_symbol = moves_by_target(view), goes_by_symbol(looks)
        self._cards: dict[Key, Card] = {}

    def grid(self, size: Size) -> Block:
        """The main grid."""
        view = self._view
        cards = [self._at({"cell": name}, name, size) for name in view["grid"]]
        return _in_rows(cards, view["columns"], size)

    def stacks(self, size: Size) -> Block:
        """The main grid's stacks."""
        view, blocks = self._view, []
        for n, (count, top) in enumerate(zip(view["stacks"], view["stack_tops"], strict=True)):
            card = Card(f"{n + 1}", top, "", self._moves.get(("stack", n), ""), not count)
            stack = card_block(card, size, ("stack", n), ("stack", n, "bottom", False))
            blocks.append(below([_title(f"Stack {n + 1}", count), stack]))
        return beside(blocks, 2)

    def zone(self, zone: Json, size: Size, room: Size, compact: bool = False) -> Block:
        """A zone under its title. A `compact` pile or hand takes one line if it can."""
        if zone["shape"] in ("pile", "hand"):
            return self._heap(zone, size, room.width, compact)
        return below([_title(zone["title"]), self.board(zone, size, room)])

    def board(self, zone: Json, size: Size, room: Size, inside: Block | None = None) -> Block:
        """A grid, a line or a ring. A ring goes round whatever is `inside`."""
        cards = [self._in(zone, index, size) for index in range(len(zone["places"]))]
        if zone["shape"] == "grid":
            return _in_rows(cards, zone["columns"], size)
        if is_round(zone):
            return _ring(cards, size, room, inside or Block())
        return flowed(cards, room.width, _gap(size))

    def _heap(self, zone: Json, size: Size, width: int, compact: bool) -> Block:
        places, whole = zone["places"], key_of(spot_in(zone, 0))[:-2]
        cards = [self._card(spot_in(zone, n), label_in(zone, n)) for n in range(len(places))]
        title = _title(zone["title"], len(places), whole)
        if compact:
            size = self._chip
        if zone["shape"] == "pile" and not any(card.move or card.pawns for card in cards[:-1]):
            top = replace(cards[-1], label="") if cards else Card("", empty=True)
            if any(entry["move"] == zone["name"] for entry in self._view["moves"]):
                top = replace(top, move=zone["name"])  # an option that is named after it
            size = _BACK if compact and not (top.tile or top.move or top.pawns) else size
            body = card_block(top, size, key_of(spot_in(zone, len(cards) - 1)), whole)
            body = body if cards or top.move or not compact else Block()
        elif compact:
            telling = [n for n, card in enumerate(cards) if card.tile or card.move or card.pawns]
            backs = text_block([Text("▮" * min(len(cards) - len(telling), _MOST_BACKS), DIM)])
            body = (
                flowed(
                    [backs, self._fan(zone, {n: cards[n] for n in telling}, size, width)], width, 1
                )
                if telling
                else backs
            )
        else:
            body = self._fan(zone, dict(enumerate(cards)), size, width)
        return flowed([title, body], width, 1) if compact else below([title, body])

    def _fan(self, zone: Json, cards: dict[int, Card], size: Size, width: int) -> Block:
        """Cards side by side, narrower where there are many, and at last without frames."""
        if not cards:
            return Block(*size)
        order, has_moves = [*cards], any(card.move for card in cards.values())
        if zone["shape"] == "hand" and not has_moves and all(card.tile for card in cards.values()):
            order.sort(key=lambda index: self._rank(cards[index].tile or {}))
        pitch = min(size.width, (width - 1) // len(cards))
        framed = size.height > 2 and pitch >= min(
            size.width, self._chip.width + 1 - self._by_symbol
        )
        if framed:  # crowded cards overlap by their edges
            fitted = Size(min(size.width, pitch + 1), size.height)
        else:
            fitted = Size(self._chip.width, 2 if has_moves else 1)
        blocks = [
            card_block(
                cards[index] if cards[index].move else replace(cards[index], label=""),
                fitted,
                key_of(spot_in(zone, index)),
            )
            for index in order
        ]
        fan = beside(blocks, pitch - fitted.width) if framed else flowed(blocks, width, 1)
        return replace(fan, height=max(fan.height, size.height))

    def _rank(self, tile: Json) -> list[int]:
        """Sorts a hand by the traits that the rules name, in the order of the box."""
        named = sorted(t for t in tile if t in (self._narrator.traits or ()))
        box = self._looks.faces.values()
        return [
            next((n for n, each in enumerate(box) if each.trait(trait) == tile[trait]), 0)
            for trait in (*(t for t in named if t not in BUILT_IN_TRAITS), "art")
        ]

    def _in(self, zone: Json, index: int, size: Size) -> Block:
        return self._at(spot_in(zone, index), label_in(zone, index), size)

    def _at(self, spot: Json, label: str, size: Size) -> Block:
        return card_block(self._card(spot, label), size, key_of(spot))

    def _card(self, spot: Json, label: str) -> Card:
        if (key := key_of(spot)) not in self._cards:
            lying = lying_at(self._view, spot) or {}
            note = "× locked" if lying.get("locked") else ""
            if any(peek["at"] == spot for peek in self._view["peeks"]):
                note = "◉ secret" if lying.get("tile") else "◉ seen"
            move, pawns = self._moves.get(key, ""), self._pieces(name_of(self._view, spot))
            self._cards[key] = Card(label, lying.get("tile"), note, move, not lying, pawns=pawns)
        return self._cards[key]

    def _pieces(self, name: str) -> tuple[tuple[str, str], ...]:
        view, looks = self._view, self._looks
        pieces = [(looks.of(m).symbol, looks.of(m).colour) for m in markers_on(view, name)]
        for side, marker in pawns_on(view, name):
            kind = looks.of(marker).symbol if len(view["sides"][side]["markers"]) > 1 else ""
            pieces.append((kind + self._narrator.letter(view, side), side_colour(side)))
        return tuple((f" {text} " if len(pieces) == 1 else text, hue) for text, hue in pieces)


def is_round(zone: Json) -> bool:
    """Whether a zone is a ring with enough places to be drawn as one."""
    return bool(zone["shape"] == "ring" and len(zone["places"]) >= _LEAST_RING)


def _title(title: str, count: int | None = None, *keys: Key) -> Block:
    number = "" if count is None else f" {count}"
    return text_block([Text.assemble((title, DIM), (number, "bold" if count else DIM))], *keys)


def _gap(size: Size) -> int:
    return 0 if size.height == 3 else 1


def _in_rows(cards: list[Block], columns: int, size: Size) -> Block:
    across = size.width + _gap(size)
    return placed(
        (n % columns * across, n // columns * size.height, card) for n, card in enumerate(cards)
    )


def _ring(cards: list[Block], size: Size, room: Size, inside: Block) -> Block:
    """Clockwise from the top left, round the rectangle that suits the room best."""
    half = ceil(len(cards) / 2)

    def pitch(across: int) -> tuple[int, int]:
        wide = ceil((inside.width + size.width + 2) / across)
        tall = ceil((inside.height + size.height) / (half - across))
        return max(size.width + _gap(size), wide), max(size.height, tall)

    def strain(across: int) -> float:
        x, y = pitch(across)
        width, height = across * x + size.width, (half - across) * y + size.height
        return max(width / max(room.width, 1), height / max(room.height, 1))

    across = min(range(1, half), key=strain)
    down, (x, y) = half - across, pitch(across)
    path = [
        *((n, 0) for n in range(across)),
        *((across, n) for n in range(down)),
        *((across - n, down) for n in range(across)),
        *((0, down - n) for n in range(down)),
    ]
    centre = (
        (across * x + size.width - inside.width) // 2,
        (down * y + size.height - inside.height) // 2,
    )
    around = ((column * x, row * y, card) for (column, row), card in zip(path, cards, strict=False))
    return placed([*around, (*centre, inside)])
