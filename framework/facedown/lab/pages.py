"""What the HTML reports share."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from jinja2 import Environment, PackageLoader

_MOST_BARS = 40


def render(template: str, **values: object) -> str:
    """A page that loads nothing, and in which every text is escaped."""
    pages = Environment(
        loader=PackageLoader("facedown.lab", "."), autoescape=True, trim_blocks=True
    )
    return pages.get_template(template).render(values)


def histogram(lengths: Mapping[str, int]) -> list[tuple[str, int]]:
    """Bars of equal width, from the number of games of each length."""
    low, high = min(map(int, lengths)), max(map(int, lengths))
    width = ceil((high - low + 1) / _MOST_BARS)
    bins: Counter[int] = Counter()
    for length, games in lengths.items():
        bins[int(length) - (int(length) - low) % width] += games
    return [(str(start), bins[start]) for start in range(low, high + 1, width)]
