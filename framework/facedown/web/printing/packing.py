"""Puts rectangles on pages, row by row, each on the first page that has room.

The browser could do this, but then nobody would know which page is the back of which.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from facedown.web.printing.lengths import Size


class Sized(Protocol):
    """Anything that takes up a rectangle."""

    @property
    def size(self) -> Size: ...


Item = TypeVar("Item", bound=Sized)


@dataclass
class Packed(Generic[Item]):
    """Items, each with its top left corner, and the size that they take together."""

    items: list[tuple[float, float, Item]] = field(default_factory=list)
    size: Size = field(default=Size(0, 0))

    def add(self, item: Item, room: Size, gap: float) -> bool:
        """Put it beside the last one, or else below them all. False if it fits neither way."""
        corners = [(0.0, self.size.height + gap if self.items else 0)]
        corners[:0] = [(x + last.size.width + gap, y) for x, y, last in self.items[-1:]]
        for x, y in corners:
            right, bottom = x + item.size.width, y + item.size.height
            if right <= room.width and bottom <= room.height:
                self.items.append((x, y, item))
                self.size = Size(max(self.size.width, right), max(self.size.height, bottom))
                return True
        return False


def pack(items: Iterable[Item], room: Size, gap: float) -> list[Packed[Item]]:
    """Each of the items must fit the room by itself."""
    pages: list[Packed[Item]] = []
    for item in items:
        if not any(page.add(item, room, gap) for page in pages):
            pages.append(Packed([(0, 0, item)], item.size))
    return pages
