"""What the HTML reports share."""

import re
from collections import Counter
from collections.abc import Mapping
from math import ceil
from pathlib import Path

from jinja2 import Environment, PackageLoader

_MOST_BARS = 40
_OPENING = (
    r'\s*<!doctype html>\n<html lang="en">\n(<meta [^\n]*\n)+<title>[^<]*: {}</title>\n<style>\n'
    r"  body {{ font: "
)


def render(template: str, **values: object) -> str:
    """A page that loads nothing, and in which every text is escaped."""
    pages = Environment(
        loader=PackageLoader("facedown.lab", "."), autoescape=True, trim_blocks=True
    )
    return pages.get_template(template).render(values)


def is_report(kind: str, path: Path) -> bool:
    """Whether the file is a page of this kind, which its title ends in."""
    with path.open(encoding="utf-8", errors="replace") as file:
        return bool(re.match(_OPENING.format(kind), file.read(10_000)))


def histogram(lengths: Mapping[str, int]) -> list[tuple[str, int]]:
    """Bars of equal width, from the number of games of each length."""
    low, high = min(map(int, lengths)), max(map(int, lengths))
    width = ceil((high - low + 1) / _MOST_BARS)
    bins: Counter[int] = Counter()
    for length, games in lengths.items():
        bins[int(length) - (int(length) - low) % width] += games
    return [(str(start), bins[start]) for start in range(low, high + 1, width)]
