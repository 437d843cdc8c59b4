"""A small picture of a table: where its tiles lie, and none of their faces."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from math import sqrt

from facedown.presenting.looks import PAPER
from facedown.presenting.rulebook.setup_picture import Figure

_CELL, _TILE, _GAP = 10, 9, 5
_ASPECT = 4 / 3
_SMALLEST = 60  # or a game of two tiles would show giants
_MOST_SPOTS = 700


def miniature(figures: Sequence[Figure], back: str) -> str:
    """An address for an `img`. The figures are set in rows, like words."""
    sizes = [_size(figure) for figure in figures]
    area = sum(width * height for width, height in sizes)
    room = max([1.2 * sqrt(area * _ASPECT), *(width for width, _ in sizes)])
    x = y = right = bottom = 0
    parts = []
    for figure, (width, height) in zip(figures, sizes, strict=True):
        if x + width > room:
            x, y = 0, bottom
        spots = "".join(_spots(figure, escape(back)))
        parts.append(f'<g transform="translate({x} {y})">{spots}</g>')
        x += width
        right, bottom = max(right, x), max(bottom, y + height)
    side = max(right + _GAP, (bottom + _GAP) * _ASPECT, _SMALLEST)
    box = ((right - _GAP - side) / 2, (bottom - _GAP - side / _ASPECT) / 2, side, side / _ASPECT)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(f"{n:.1f}" for n in box)}" '
        f'stroke="{PAPER}" stroke-width=".6" font-family="sans-serif">{"".join(parts)}</svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def _size(figure: Figure) -> tuple[int, int]:
    """With the gap that follows it."""
    columns = max((spot.column for spot in figure.spots), default=0)
    rows = max((spot.row for spot in figure.spots), default=0)
    return (columns - 1) * _step(figure) + _CELL + _GAP, rows * _CELL + _GAP


def _step(figure: Figure) -> int:
    return _CELL // 2 if figure.is_staggered else _CELL


def _spots(figure: Figure, back: str) -> Iterator[str]:
    for spot in (spots := figure.spots[:_MOST_SPOTS]):
        x, y = (spot.column - 1) * _step(figure), (spot.row - 1) * _CELL
        side = spot.kind.partition("-")[0]
        fill = {"down": back, "up": PAPER}.get(side)
        paint = f'fill="{fill}"' if fill else 'fill="none" stroke-opacity=".25"'
        corner = _TILE / 2 if side == "space" or figure.is_staggered else 1.5
        yield f'<rect x="{x}" y="{y}" width="{_TILE}" height="{_TILE}" rx="{corner}" {paint}/>'
        if spot.piece:
            yield f'<circle cx="{x + _TILE / 2}" cy="{y + _TILE / 2}" r="2.6" fill="#e5534b"/>'
        elif spot.label and (spot.kind.endswith("-pile") or len(spots) == 1):
            ink = "#000" if side == "up" else "#fff"
            yield (
                f'<text x="{x + _TILE / 2}" y="{y + 6.4}" font-size="5" text-anchor="middle" '
                f'stroke="none" fill="{ink}">{escape(spot.label)}</text>'
            )
