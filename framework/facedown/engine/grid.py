"""The grid's geometry. A set of cells is an int with one bit for each cell, in reading order."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from string import ascii_lowercase
from typing import TypeVar

T = TypeVar("T")

MAX_SIDE = len(ascii_lowercase)


def _subsets(items: Iterable[T]) -> list[tuple[T, ...]]:
    """Each subset of a few items, by its mask."""
    subsets: list[tuple[T, ...]] = [()]
    for item in items:
        subsets += [(*subset, item) for subset in subsets]
    return subsets


_FEW = 10
"""Up to this many cells, a table can hold an answer for every set of them."""
_FEW_MASKS, _MEMBERS = 1 << _FEW, _subsets(range(_FEW))


def bits(mask: int) -> list[int]:
    """The members of a set of cells, or of positions in an area, in ascending order."""
    if mask < _FEW_MASKS:
        return [*_MEMBERS[mask]]
    highest, count = mask.bit_length() - 1, mask.bit_count()
    if count == 1:
        return [highest]
    lowest = (mask & -mask).bit_length() - 1
    if count == 2:
        return [lowest, highest]
    if highest - lowest < count:  # a pile, or a hand
        return [*range(lowest, highest + 1)]
    members: list[int] = []
    while mask:
        lowest = (mask & -mask).bit_length() - 1
        few = mask >> lowest & _FEW_MASKS - 1
        for member in _MEMBERS[few]:
            members.append(lowest + member)
        mask ^= few << lowest
    return members


class Grid:
    """Rows and columns of named cells. The last row is short when `size` says so."""

    def __init__(self, rows: int, columns: int, size: int) -> None:
        self.rows = rows
        self.columns = columns
        self.size = size
        self.everywhere = (1 << size) - 1
        lettered = size if columns <= MAX_SIDE else 0  # a long ring's places go by number
        self.names = tuple(
            f"{ascii_lowercase[cell % columns]}{cell // columns + 1}" for cell in range(lettered)
        )
        self.index = {name: cell for cell, name in enumerate(self.names)}
        self._moves: dict[str, Callable[[int], tuple[str, ...]]] = {}
        self._first_row = (1 << columns) - 1
        self._first_column = sum(1 << row * columns for row in range(rows))

    def row(self, cell: int) -> int:
        """The cells in the same row as `cell`."""
        return self._first_row << cell - cell % self.columns & self.everywhere

    def column(self, cell: int) -> int:
        """The cells in the same column as `cell`."""
        return self._first_column << cell % self.columns & self.everywhere

    def neighbours(self, cell: int, diagonal: bool = False) -> int:
        """The cells that touch `cell`."""
        own = 1 << cell
        beside = (own << 1 | own >> 1) & self.row(cell)
        band = own | beside if diagonal else own
        return (beside | band << self.columns | band >> self.columns) & self.everywhere

    def named(self, mask: int) -> list[str]:
        """The names of a set of cells."""
        return [self.names[cell] for cell in bits(mask)]

    def moves(self, verb: str) -> Callable[[int], tuple[str, ...]]:
        """A fast function from a set of cells to moves such as `verb a1`."""
        if verb not in self._moves:
            self._moves[verb] = self._tabulate(verb)
        return self._moves[verb]

    def _tabulate(self, verb: str) -> Callable[[int], tuple[str, ...]]:
        moves = [f"{verb} {name}" for name in self.names]
        if self.size <= _FEW:
            return _subsets(moves).__getitem__
        tables = [_subsets(moves[start : start + 8]) for start in range(0, self.size, 8)]
        if len(tables) == 2:
            low, high = tables
            return lru_cache(maxsize=256)(lambda mask: low[mask & 255] + high[mask >> 8])

        @lru_cache(maxsize=256)  # masks recur
        def joined(mask: int) -> tuple[str, ...]:
            found: list[str] = []
            for table in tables:
                found += table[mask & 255]
                mask >>= 8
            return tuple(found)

        return joined
