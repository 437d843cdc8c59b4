"""Draws a cell that has no picture from its edges: as paths, which join where they are equal."""

from collections.abc import Iterable, Iterator, Sequence
from math import copysign, pi, tan

from facedown.engine.tile import Stretch
from facedown.presenting.looks import Looks, ink_on
from facedown.presenting.pictures.outlines import Point, spelt
from facedown.presenting.pictures.sources import letters

_WIDEST, _BANK = 22, 2.5
_POOL = 0.8  # the radius of a path's end, as a share of its width
_BEND, _JUNCTION = 0.4, 0.1  # how far from the middle a curve aims, as a share of the way


def drawn_edges(rim: Sequence[Stretch], gates: Sequence[Point], looks: Looks) -> str:
    """`gates` has the middle of each edge, round the origin. Later strands bridge others."""
    strands: dict[str, list[Stretch]] = {}
    for stretch in rim:
        if stretch.kind != looks.background:
            strands.setdefault(stretch.region, []).append(stretch)
    # Times a gate, it is half of that edge, in the order of its parts. A mirror reverses that.
    along = copysign(tan(pi / len(gates)), (gates[1] / gates[0]).imag) * 1j
    width = _WIDEST * (0.8 if len(gates) > 4 else 1) * (0.6 if looks.has_edges_in_parts else 1)
    areas, parts, signs = list[str](), list[str](), list[str]()
    for stretches in strands.values():
        kind, own = stretches[0].kind, [gates[each.edge] for each in stretches]
        shares = ((2 * each.part + 1) / each.parts - 1 for each in stretches)
        ends = [gate * (1 + along * share) for gate, share in zip(own, shares, strict=True)]
        colour = looks.edge_colours[kind]
        bank = _shaded(colour, 0.72)
        signs += _signs(ends, looks.edge_symbol(kind), ink_on(colour))
        if looks.has_edges_in_parts and all(each.parts == 1 for each in stretches):
            paint = f'fill="{colour}" stroke="{bank}" stroke-width="{_BANK}"'
            areas.append(f'<path d="{_area(own, along)}" {paint}/>')
            continue
        end = ends[0] - own[0] * (0.45 if len(strands) > 1 else 1)
        for paint, thickness in ((bank, width + 2 * _BANK), (colour, width)):
            parts.append(f'<g stroke="{paint}" fill="{paint}" stroke-width="{thickness:g}">')
            if ends[1:]:
                fill = "" if ends[2:] else ' fill="none"'
                parts.append(f'<path d="{"".join(_curves(ends, own))}"{fill}/></g>')
            else:
                pool = width * (_POOL - 0.5) * (0.4 if len(strands) > 1 else 1)
                parts.append(f'<path d="M{spelt(ends[0], end)}"/>{_dot(end, pool, thickness)}</g>')
    return "".join(parts + areas + signs)


def _area(gates: list[Point], along: complex) -> str:
    """Along each of its edges, and from one to the next in a curve towards the middle."""
    path = f"M{spelt(gates[0] * (1 - along))}"
    for gate, following in zip(gates, gates[1:] + gates[:1], strict=True):
        end, start = gate * (1 + along), following * (1 - along)
        path += f"L{spelt(end)}" + f"Q{spelt(0j, start)}" * (abs(end - start) > 1)
    return path


def _shaded(colour: str, share: float) -> str:
    """A darker one."""
    return "#" + bytes(round(level * share) for level in bytes.fromhex(colour[1:])).hex()


def _curves(ends: list[Point], gates: list[Point]) -> Iterator[str]:
    """From each to the next, and for a junction on to the first. All meet their edges squarely."""
    aim = _JUNCTION if gates[2:] else _BEND
    aims = [end - gate * (1 - aim) for end, gate in zip(ends, gates, strict=True)]
    yield f"M{spelt(ends[0])}"
    for n in [*range(1, len(ends)), *[0] * (len(ends) > 2)]:
        yield f"C{spelt(aims[n - 1], aims[n], ends[n])}"


def _dot(middle: Point, more: float, thickness: float) -> str:
    radius = thickness / 2 + more
    return f'<circle transform="translate({spelt(middle)})" r="{radius:g}" stroke="none"/>'


def _signs(gates: Iterable[Point], symbol: str, ink: str) -> Iterator[str]:
    for gate in gates if symbol else ():
        corner = spelt(gate * 0.78 - (50 + 50j))
        yield f'<g transform="translate({corner})">{letters(symbol, 13, 50, ink)}</g>'
