"""Draws a cell that has no picture from its edges: as paths, which join where they are equal."""

from collections.abc import Iterable, Iterator, Sequence

from facedown.presenting.looks import Looks, ink_on
from facedown.presenting.pictures.outlines import Point, spelt
from facedown.presenting.pictures.sources import letters

_WIDEST, _BANK = 22, 2.5
_POOL = 0.8  # the radius of a path's end, as a share of its width
_BEND, _JUNCTION = 0.4, 0.1  # how far from the middle a curve aims, as a share of the way


def drawn_edges(edges: Sequence[tuple[Point, str]], looks: Looks) -> str:
    """`edges` has the middle of each, round a cell at the origin. Later strands bridge others."""
    strands: dict[str, list[Point]] = {}
    for gate, edge in edges:
        if edge != looks.background:
            strands.setdefault(edge, []).append(gate)
    width = _WIDEST * (0.8 if len(edges) > 4 else 1)
    parts, signs = list[str](), list[str]()
    for edge, gates in strands.items():
        kind = edge.partition(" ")[0]
        colour = looks.edge_colours[kind]
        end = gates[0] * (0.55 if len(strands) > 1 else 0)
        for paint, thickness in ((_shaded(colour, 0.72), width + 2 * _BANK), (colour, width)):
            parts.append(f'<g stroke="{paint}" fill="{paint}" stroke-width="{thickness:g}">')
            if gates[1:]:
                fill = "" if gates[2:] else ' fill="none"'
                parts.append(f'<path d="{"".join(_curves(gates))}"{fill}/></g>')
            else:
                pool = width * (_POOL - 0.5) * (0.4 if end else 1)
                parts.append(f'<path d="M{spelt(gates[0], end)}"/>{_dot(end, pool, thickness)}</g>')
        signs += _signs(gates, looks.edge_symbol(kind), ink_on(colour))
    return "".join(parts + signs)


def _shaded(colour: str, share: float) -> str:
    """A darker one."""
    return "#" + bytes(round(level * share) for level in bytes.fromhex(colour[1:])).hex()


def _curves(gates: list[Point]) -> Iterator[str]:
    """From each to the next, and for a junction on to the first. All meet their edges squarely."""
    aim = _JUNCTION if gates[2:] else _BEND
    yield f"M{spelt(gates[0])}"
    for start, end in zip(gates, gates[1:] + gates[: len(gates) > 2], strict=False):
        yield f"C{spelt(start * aim, end * aim, end)}"


def _dot(middle: Point, more: float, thickness: float) -> str:
    radius = thickness / 2 + more
    return f'<circle transform="translate({spelt(middle)})" r="{radius:g}" stroke="none"/>'


def _signs(gates: Iterable[Point], symbol: str, ink: str) -> Iterator[str]:
    for gate in gates if symbol else ():
        corner = spelt(gate * 0.78 - (50 + 50j))
        yield f'<g transform="translate({corner})">{letters(symbol, 13, 50, ink)}</g>'
