"""A picture of the set-up, drawn with characters."""

from collections.abc import Iterator
from textwrap import wrap

from facedown.presenting.setup_picture import Figure, Picture, Spot

_FRAMES = {
    "down": "[#]", "up": "[ ]", "empty": " . ", "down-pile": "[[{}]]", "up-pile": "[[{} up]]",
    "space": "|{}|", "face": "<{}>", "token": "({})",
}  # fmt: skip
_GAP = 4


def picture_lines(picture: Picture, width: int) -> Iterator[str]:
    """The figures, side by side as far as they fit."""
    yield from wrap(f"{picture.caption}:", width)
    shelf: list[list[str]] = []
    for block in (_block(figure, width) for figure in picture.figures):
        if shelf and sum(len(each[0]) + _GAP for each in shelf) + len(block[0]) > width:
            yield from _side_by_side(shelf)
            shelf = []
        shelf.append(block)
    yield from _side_by_side(shelf)
    key = [f"{spot.piece or _drawn(spot, 'n').strip()} {spot.label}" for spot in picture.key]
    # No-break spaces keep each sign on one line with its meaning.
    lines = wrap(", ".join(entry.replace(" ", "\xa0") for entry in key), width)
    yield from [""] * bool(key) + [line.replace("\xa0", " ") for line in lines]


def _drawn(spot: Spot, label: str) -> str:
    if not spot.piece:
        return _FRAMES[spot.kind].format(label)
    return f"|{label}*|" if label else f"[{spot.piece}]" if spot.kind != "empty" else spot.piece


def _block(figure: Figure, width: int) -> list[str]:
    """Lines of one length."""
    drawn = {(spot.column, spot.row): _drawn(spot, spot.label) for spot in figure.spots}
    columns, rows = (max(place[axis] for place in drawn) for axis in (0, 1))
    if columns * max(map(len, drawn.values())) > width:  # a wide grid loses its brackets
        drawn = {place: text.strip("[] ") or "o" for place, text in drawn.items()}
    sizes = [
        max((len(text) for (x, _), text in drawn.items() if x == column), default=0)
        for column in range(1, columns + 1)
    ]
    gap = " " * (sum(sizes) + columns <= width)
    lines = [
        gap.join(drawn.get((x, y), "").center(size) for x, size in enumerate(sizes, 1))
        for y in range(1, rows + 1)
    ]
    lines = [*wrap(figure.caption, width), *lines]
    return [line.ljust(max(map(len, lines))) for line in lines]


def _side_by_side(blocks: list[list[str]]) -> Iterator[str]:
    yield ""
    for row in range(max(map(len, blocks))):
        parts = (block[row] if row < len(block) else " " * len(block[0]) for block in blocks)
        yield (" " * _GAP).join(parts).rstrip()
