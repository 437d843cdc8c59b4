"""Sizes and other lengths in millimetres, and how they are typed."""

import re
from typing import NamedTuple

from facedown.engine.errors import SetupError

MOST_OFFSET = 10
_MOST_BLEED = 5
_SMALLEST_TILE, _LARGEST_TILE = 20, 150
_LENGTH = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d{0,9})?|\.\d{1,9})) ?(?:mm)?")


class Size(NamedTuple):
    """Of a tile, a place or a page."""

    width: float
    height: float

    def __str__(self) -> str:
        return " \u00d7 ".join(f"{side:g}" for side in dict.fromkeys(self)) + " mm"

    @property
    def is_square(self) -> bool:
        """Whether it is as wide as it is high."""
        return self.width == self.height

    def grown(self, by: float) -> "Size":
        """Wider and higher by so much."""
        return Size(self.width + by, self.height + by)


SIZES = {
    "mini": Size(30, 30),
    "standard": Size(45, 45),
    "large": Size(60, 60),
    "poker": Size(63, 88),
}


def read_size(text: str) -> Size:
    """A name, one length, or a width and a height."""
    if text in SIZES:
        return SIZES[text]
    sides = _lengths(re.split("[x\u00d7]", text.replace(",", ".")))
    if len(sides) not in (1, 2):
        raise SetupError(
            f"The tile size is {', '.join(SIZES)}, or millimetres as in 50 or 57x89, not '{text}'."
        )
    if not _SMALLEST_TILE <= min(sides) <= max(sides) <= _LARGEST_TILE:
        raise SetupError(f"A tile's sides are {_SMALLEST_TILE} to {_LARGEST_TILE} mm, not {text}.")
    return Size(sides[0], sides[-1])


def read_bleed(text: str) -> float:
    """One length."""
    for bleed in _lengths([text.replace(",", ".")]):
        if 0 <= bleed <= _MOST_BLEED:
            return bleed
    raise SetupError(f"The bleed is 0 to {_MOST_BLEED} mm, not '{text}'.")


def read_offset(text: str) -> tuple[float, float]:
    """To the right, and down."""
    offset = _lengths(text.split(",") if "," in text else text.split())
    if offset == [0]:
        return 0, 0
    if len(offset) != 2:
        raise SetupError(
            "The back offset is two numbers, mm to the right and mm down, "
            f"as in 1.5,-2, not '{text}'."
        )
    right, down = offset
    if max(abs(right), abs(down)) > MOST_OFFSET:
        raise SetupError(f"The back offset is at most {MOST_OFFSET} mm each way, not {text}.")
    return right, down


def _lengths(texts: list[str]) -> list[float]:
    """None, if any of them is no length."""
    found = [match for text in texts if (match := _LENGTH.fullmatch(text.strip()))]
    return [float(match[1]) for match in found] if len(found) == len(texts) else []
