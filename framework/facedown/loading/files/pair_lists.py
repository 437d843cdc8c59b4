"""Finds the pairs among a sheet's rows, below its title and its header."""

import re
from collections.abc import Sequence

from facedown.language.nodes import Text, shown, slug
from facedown.language.problems import ModError, Problem, fault
from facedown.loading.files.sheets import MAX_PROBLEMS, Row, first_cell
from facedown.loading.media.kinds import is_picture

Pair = tuple[Text, Text]
"""Two faces, which may be equal."""

_MAX_TITLE_ROWS = 5
_HEADING = re.compile(
    r"(words?|names?|pairs?|tiles?|cards?|faces?|sides?|columns?|text|terms?|definitions?"
    r"|meanings?|translations?|questions?|answers?|pictures?|images?|photos?)(-?[12ab])?"
)
# Alone, each of these is as likely to be a word of the game.
_HEADING_BESIDE_ANOTHER = re.compile(
    "front|back|english|german|french|spanish|italian|portuguese|dutch|polish|russian|ukrainian"
    "|turkish|arabic|hebrew|hindi|chinese|japanese|korean|latin|greek|swedish|welsh"
)
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


def pairs_of(
    rows: list[Row], header: bool | None = None, notes: list[Problem] | None = None
) -> list[Pair]:
    """A pair for each row. `header` says whether there is one, or None to find out.

    `notes` is told how the first rows were taken, where nobody said. Raises ModError.
    """
    notes = [] if notes is None else notes
    start = _end_of_title(rows, header)
    _refuse_sheet_of_tiles(rows[start])
    notes += (_note(row, "a title") for row in rows[:start])
    first, *others = rows = rows[start:]
    if header is None:
        header = _is_header(first, others)
        taken, other = ("a header", "false") if header else ("a pair", "true")
        notes.append(_note(first, taken, f" If it is not, write 'header: {other}' beside 'pairs'."))
    elif header and others and _stands_apart(first, others[0]):  # so it may be a title
        notes.append(_note(first, "the header"))
    if header and not others:
        raise fault(first_cell(first).place, "This sheet has a header, but no pairs below it.")
    return _pairs(others, first) if header else _pairs(rows, {})


def _refuse_sheet_of_tiles(first: Row) -> None:
    """Its third column is no slip, and a message for each of its rows would not say what to do."""
    if len(first) > 2 and "name" in map(slug, first.values()):
        third = list(first.values())[2]
        file = third.place.file.rpartition("/")[2]
        raise fault(
            third.place,
            f"{shown(third)} heads a third column, and a sheet of pairs has one or two. For a tile "
            f"from each row, name the sheet in a mod without 'pairs', as in 'tiles: [{file}]'.",
        )


def _note(row: Row, taken_as: str, advice: str = "") -> Problem:
    cells = " | ".join(map(shown, list(row.values())[:3]))
    return Problem(first_cell(row).place, f"The row {cells} is taken as {taken_as}.{advice}")


def _end_of_title(rows: list[Row], header: bool | None) -> int:
    """A title is lone cells above two columns, or else whatever stands apart above a header."""
    for index in range(1, min(_MAX_TITLE_ROWS + 1, len(rows) - 1)):
        row = rows[index]
        if _stands_apart(rows[index - 1], row) and _has_headings(row) and header is not False:
            if index <= 2 or any(each.keys() != row.keys() for each in rows[:index]):
                return index
            break
    lone = next((index for index, row in enumerate(rows) if len(row) > 1), 0)
    return lone if lone <= _MAX_TITLE_ROWS and lone < len(rows) - lone else 0


def _stands_apart(above: Row, below: Row) -> bool:
    return first_cell(below).place.line > first_cell(above).place.line + 1


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    return _has_headings(row) or (len(row) > 1 and _heads_other_things(row, below))


def _has_headings(row: Row) -> bool:
    names = {slug(cell) for cell in row.values()}
    return len(names) == len(row) and all(
        _HEADING.fullmatch(name) or (len(row) > 1 and _HEADING_BESIDE_ANOTHER.fullmatch(name))
        for name in names
    )


def _heads_other_things(row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` is words, above a column of nothing but pictures or nothing but numbers."""
    if len(below) < 2 or any(is_picture(cell) or re.search(r"\d", cell) for cell in row.values()):
        return False
    return any(
        all(is_kind(other.get(column, "")) for other in below)
        for column, cell in row.items()
        if cell[0].isalpha() and len(cell) > 1
        for is_kind in (is_picture, _NUMBER.fullmatch)
    )


def _pairs(rows: list[Row], header: Row) -> list[Pair]:
    model = next((row for row in (*rows, header) if len(row) == 2), max(rows, key=len))
    columns = list(model)[:2]
    problems = [problem for row in rows if (problem := _misfit(row, columns))]
    if problems:
        raise ModError(problems[:MAX_PROBLEMS])
    return [(row[columns[0]], row[columns[-1]]) for row in rows]


def _misfit(row: Row, columns: list[int]) -> Problem | None:
    if stray := next((cell for column, cell in row.items() if column not in columns), None):
        message = (
            f"{shown(stray)} is outside the pairs' columns: a sheet of pairs has one or two. "
            "In a text file, a cell with a comma in it needs quotes around it."
        )
        return Problem(stray.place, message)
    if missing := next((column for column in columns if column not in row), None):
        cell = first_cell(row)
        message = f"{shown(cell)} has no partner. Fill this cell, if only with the same again."
        return Problem(cell.place._replace(column=missing), message)
    return None
