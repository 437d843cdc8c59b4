"""Where a worksheet's rows and columns lie, in EMU, the unit of its drawings."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple
from xml.etree.ElementTree import Element

from facedown.loading.lists.xlsx.package import is_set

Address = tuple[int, int]
"""A row and a column, which count from 1."""

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_POINT = 12_700
_DIGIT = 7 * 9525  # columns are measured in digits of the usual font, which are 7 pixels wide


class SizeRun(NamedTuple):
    """Rows or columns of one size, up to the first of the next run."""

    first: int
    size: float


class Axis:
    """All rows, or all columns. One that is hidden has no size."""

    def __init__(self, usual: float, others: list[tuple[int, int, float]], last: int) -> None:
        """Each of `others` is a first, a last and their size."""
        sizes = {1: usual} | {end + 1: usual for _, end, _ in others}
        sizes |= {first: size for first, _, size in others}
        self._runs = [SizeRun(*each) for each in sorted(sizes.items())]
        self._firsts = [run.first for run in self._runs]
        spans = zip(self._runs, self._firsts[1:], strict=False)
        self._starts = [0.0, *accumulate((end - run.first) * run.size for run, end in spans)]
        self._all = range(1, last + 1)

    def size(self, index: int) -> float:
        """Its height or width."""
        return self._runs[bisect_right(self._firsts, index) - 1].size

    def start(self, index: int) -> float:
        """Its top or left edge."""
        at = bisect_right(self._firsts, index) - 1
        return self._starts[at] + (index - self._runs[at].first) * self._runs[at].size

    def under(self, start: float, end: float) -> int:
        """The one that a picture belongs to: it may jut into the one before, or cover many."""
        first = max(1, bisect_right(self._all, start, key=self.start))
        edge = self.start(first + 1)
        if edge - start >= min(self.size(first), end - start) / 2:
            return first
        return max(first, bisect_left(self._all, edge + 1, key=self.start))


def rows_of(sheet: Element, rows: dict[int, Element]) -> Axis:
    """`rows` are the stored ones, by their numbers."""
    usual = _usual(sheet, "defaultRowHeight") or 15
    sizes = [(index, index, _size(row, "ht", usual) * _POINT) for index, row in rows.items()]
    return Axis(usual * _POINT, sizes, LAST_ROW)


def columns_of(sheet: Element) -> Axis:
    """The usual column is 64 pixels wide."""
    usual = _usual(sheet, "defaultColWidth") or 64 / 7
    sizes = [
        (int(each.attrib["min"]), int(each.attrib["max"]), _size(each, "width", usual) * _DIGIT)
        for each in sheet.iterfind("cols/col")
    ]
    return Axis(usual * _DIGIT, sizes, LAST_COLUMN)


def _usual(sheet: Element, key: str) -> float:
    defaults = sheet.find("sheetFormatPr")
    return 0 if defaults is None else float(defaults.get(key, 0))


def _size(element: Element, key: str, usual: float) -> float:
    return 0 if is_set(element, "hidden") else float(element.get(key, usual))
