"""Tells a logo beside a table from the pictures that are part of it."""

from collections import Counter
from collections.abc import Set

from facedown.loading.lists.xlsx.geometry import Address

_SURELY_A_COLUMN = 3


def decoration(filled: Set[Address], floating: Set[Address]) -> set[Address]:
    """Those cells under `floating` pictures that are no part of the table in `filled`."""
    if not floating:
        return set()
    written_columns = {column for _, column in filled}
    pictures_in = Counter(column for _, column in floating)
    height = len({row for row, _ in filled} or {row for row, _ in floating})
    least = min(_SURELY_A_COLUMN, max(2, height / 2), height)
    beside = {at for at in floating if at[1] not in written_columns and pictures_in[at[1]] < least}

    cells_in = Counter(row for row, _ in filled | (floating - beside))
    paired = [row for row, count in cells_in.items() if count > 1]
    top = min((row for row, _ in filled), default=0)
    first, last = min(paired, default=0), max(paired, default=0)

    def is_outside(row: int, column: int) -> bool:
        is_lone = pictures_in[column] == 1
        if is_lone and row <= top and len(cells_in) > 1:  # at the head of the page
            return (row, column) in filled or cells_in[row] == 1 or row + 1 not in cells_in
        # Right below a column of pictures, it is a row whose word is missing.
        return 2 * len(paired) >= len(cells_in) and not first <= row <= last + (not is_lone)

    return beside | {at for at in floating if is_outside(*at)}
