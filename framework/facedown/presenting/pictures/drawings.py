"""The shape and the colours of a drawing, which decide how a tile shows it."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from PIL import Image, ImageChops, ImageColor

from facedown.loading.media.kinds import Media
from facedown.presenting.pictures.addresses import Address

_LIGHT, _DARK = 200, "#30323a"
_ROOT = re.compile(rb"""<svg\b(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_SLICE = re.compile(rb"""\spreserveAspectRatio\s*=\s*["'][^"']*slice""")
_VIEW_BOX = re.compile(rb"""\sviewBox\s*=\s*["']([^"']*)""")
_SIDE = rb"""\s%s\s*=\s*["']([\d.]+)[a-z]*["']"""
_PAINT = re.compile(r"(?<![\w-])(fill|stroke|stop-color|color)\s*:\s*([^;}!]+)")
_PAINTS = ("fill", "stroke", "stop-color", "color")
_FILLED = ("path", "rect", "circle", "ellipse", "polygon", "polyline", "text")
_NOT_DRAWN = ("clipPath", "mask", "filter")


def may_be_cropped(picture: Media) -> bool:
    """Whether its author says so, with SVG's own `slice`."""
    return bool(_SLICE.search(_root_of(picture)))


def proportions_of(picture: str) -> tuple[float, bool]:
    """How many times as wide as high it is, and whether it has edges to outline."""
    if not isinstance(picture, Address):
        return 1, False
    if picture.media.suffix == ".svg":
        aspect = _aspect_of_drawing(picture.media)
        return aspect, aspect != 1
    with Image.open(io.BytesIO(picture.media.data)) as image:
        return image.width / image.height, not image.has_transparency_data


def _aspect_of_drawing(drawing: Media) -> float:
    """How many times as wide as high it is. One that does not say is taken for a square."""
    root = _root_of(drawing)
    sides = [found[1] for side in (b"width", b"height") if (found := re.search(_SIDE % side, root))]
    if box := _VIEW_BOX.search(root):
        sides = box[1].replace(b",", b" ").split()[2:]
    with suppress(ValueError):
        width, height = map(float, sides)
        return width / height if 0 < min(width, height) <= max(width, height) < 1e9 else 1
    return 1


@lru_cache(maxsize=1024)
def visible_on_paper(picture: Media) -> Media:
    """A picture of nothing but light lines gets a dark ground."""
    if picture.suffix == ".png":
        return _visible_pixels(picture)
    root = _root_of(picture)
    is_plain = root and b"<!ENTITY" not in picture.data  # those can expand without bound
    with suppress(ParseError, ValueError, LookupError, RecursionError):
        paints = {*_paints(fromstring(picture.data), {})} if is_plain else set()
        levels = [level for level in map(_level, paints) if level is not None]
        if levels and min(levels) >= _LIGHT:
            ground = f"<style>:root{{background:{_DARK}}}</style>".encode()
            return Media(picture.data.replace(root, root + ground, 1), picture.suffix)
    return picture


def _visible_pixels(picture: Media) -> Media:
    with Image.open(io.BytesIO(picture.data)) as image:
        if image.mode != "RGBA":
            return picture
        drawn = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
        dark = image.convert("L").point(lambda level: 255 * (level < _LIGHT))
        if ImageChops.darker(drawn, dark).histogram()[255] * 50 >= drawn.histogram()[255]:
            return picture
        grounded = Image.alpha_composite(Image.new("RGBA", image.size, _DARK), image)
    grounded.convert("RGB").save(data := io.BytesIO(), "PNG")
    return Media(data.getvalue(), ".png")


def _root_of(picture: Media) -> bytes:
    start = picture.data.find(b"<svg") if picture.suffix == ".svg" else -1
    found = _ROOT.match(picture.data, start) if start >= 0 else None
    return found[0] if found else b""


def _paints(element: Element, inherited: dict[str, str]) -> Iterator[str]:
    """Every colour that is named, and black where a shape is left to the default."""
    tag = element.tag.rpartition("}")[2]
    if tag in _NOT_DRAWN:
        return
    own = {key: value for key, value in element.attrib.items() if key in _PAINTS}
    own |= dict(_PAINT.findall(element.get("style", "")))
    # What a class or a `use` paints is counted where that names it.
    is_painted_elsewhere = "class" in element.attrib or tag in ("defs", "symbol")
    paints = {**({"fill": "none"} if is_painted_elsewhere else {}), **inherited, **own}
    if tag == "style":
        yield from (colour for _, colour in _PAINT.findall(element.text or ""))
    elif tag == "image":
        yield "black"
    elif tag in (*_FILLED, "line", "use", "stop"):
        if tag in _FILLED and "fill" not in paints:
            yield "black"
        for paint in paints.values():
            yield paints.get("color", "black") if paint.lower() == "currentcolor" else paint
    for child in element:
        yield from _paints(child, paints)


def _level(paint: str) -> int | None:
    """From black at 0 to white at 255. A gradient is counted by its stops."""
    paint = paint.strip()
    if paint in ("none", "transparent", "inherit") or paint.startswith("url("):
        return None
    level = ImageColor.getcolor(paint, "L")
    return level if isinstance(level, int) else level[0]
