"""The grid's geometry. A set of cells is an int with one bit for each cell, in reading order."""

from collections.abc import Callable
from functools import lru_cache
from string import ascii_lowercase

from facedown.engine.lattice import SQUARES, Vector

MAX_SIDE = len(ascii_lowercase)


_FEW = 10
"""Up to this many cells, a table can hold an answer for every set of them."""
_FEW_MASKS = 1 << _FEW
_MEMBERS: list[list[int]] = [[]]
for _cell in range(_FEW):
    _MEMBERS += [[*members, _cell] for members in _MEMBERS]


def bits(mask: int) -> list[int]:
    """The members of a set of cells, in ascending order."""
    if mask < _FEW_MASKS:
        return _MEMBERS[mask].copy()
    highest, count = mask.bit_length() - 1, mask.bit_count()
    if count == 1:
        return [highest]
    lowest = (mask & -mask).bit_length() - 1
    if count == 2:
        return [lowest, highest]
    if highest - lowest < count:  # a pile, or a hand
        return [*range(lowest, highest + 1)]
    members: list[int] = []
    mask >>= lowest  # it shrinks on the way, as sums with long numbers are slow
    while True:
        for member in _MEMBERS[mask & _FEW_MASKS - 1]:
            members.append(lowest + member)
        if not (mask := mask >> _FEW):
            return members
        gap = (mask & -mask).bit_length() - 1
        mask >>= gap
        lowest += _FEW + gap


def runs(cells: int) -> list[tuple[int, int]]:
    """Where each unbroken row of a set's cells starts, and where it is over. A pile is one."""
    found = []
    while cells:
        lowest = cells & -cells
        carried = cells + lowest
        found.append((lowest.bit_length() - 1, (carried & -carried).bit_length() - 1))
        cells &= carried
    return found


def lister(word: Callable[[int], str]) -> Callable[[int], tuple[str, ...]]:
    """A fast function from a set of cells to the `word` of each."""

    @lru_cache(maxsize=4096)  # sets recur, and their halves far more often
    def listed(cells: int) -> tuple[str, ...]:
        highest, lowest = cells.bit_length() - 1, (cells & -cells).bit_length() - 1
        if highest == lowest:
            return (word(lowest),) if cells else ()
        span = (highest ^ lowest).bit_length() - 1
        lower = cells & (1 << (highest >> span << span)) - 1
        return listed(lower) + listed(cells ^ lower)

    return listed


def table_lister(words: tuple[str, ...]) -> Callable[[int], tuple[str, ...]]:
    """The same for all the cells of a board. For a small one, a table beats the cache."""
    if len(words) > 2 * _FEW:
        return lister(words.__getitem__)
    if len(words) <= _FEW:
        return _subsets(words).__getitem__
    half = len(words) // 2
    lower, upper, mask = _subsets(words[:half]), _subsets(words[half:]), (1 << half) - 1
    return lambda cells: lower[cells & mask] + upper[cells >> half]


@lru_cache(maxsize=64)  # steps with the same verb share them
def _subsets(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    subsets: list[tuple[str, ...]] = [()]
    for word in words:
        subsets += [(*subset, word) for subset in subsets]
    return subsets


def cell_name(cell: int, columns: int) -> str:
    """A name such as `b2`."""
    return f"{ascii_lowercase[cell % columns]}{cell // columns + 1}"


class Grid:
    """Rows and columns of named cells. The last row is short when `size` says so."""

    lattice = SQUARES

    def __init__(self, rows: int, columns: int, size: int) -> None:
        self.rows = rows
        self.columns = columns
        self.size = size
        self.everywhere = (1 << size) - 1
        lettered = size if columns <= MAX_SIDE else 0  # a long ring's places go by number
        self.names = tuple(cell_name(cell, columns) for cell in range(lettered))
        self.index = {name: cell for cell, name in enumerate(self.names)}
        self._first_row = (1 << columns) - 1
        self._first_column = sum(1 << row * columns for row in range(rows))

    def step(self, cell: int, way: Vector) -> int | None:
        """The cell that lies this far from `cell`, if there is one."""
        row, column = cell // self.columns + way[1], cell % self.columns + way[0]
        found = row * self.columns + column
        return found if 0 <= column < self.columns and 0 <= found < self.size else None

    def spot(self, cell: int) -> tuple[int, int]:
        """A cell's row and column, from 0."""
        return divmod(cell, self.columns)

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
