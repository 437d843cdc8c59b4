"""Finds pairs in a sheet or in typed text, and a name in a photo's file name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from facedown.authoring.maker.design import MAX_TEXT, tidy
from facedown.authoring.photos import photo_name
from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import shown, slug
from facedown.language.problems import ModError, Problem
from facedown.loading.files.list_settings import ListSettings
from facedown.loading.files.pair_lists import read_list
from facedown.loading.files.sheets import Row, Sheet, first_cell, read_sheet
from facedown.loading.files.tile_sheets import header_index
from facedown.loading.media.kinds import is_picture

MAX_LINES = 1000
_PROBLEMS_SHOWN = 3
_EQUALS = re.compile(" = ")
_DASH = re.compile(r"(?<!\d) [-\u2013\u2014] | [-\u2013\u2014] (?!\d)")  # 7 - 3 is a sum
_ONLY_TILES_HAVE = {"copies", "art", "type", "set", "symbol", "colour"}
_CAMERAS_NAME = re.compile(
    r"(img|dsc[a-z]?|pxl|p|image|photo|whatsapp image|screenshot|screen shot)[ -]?\d{3}.*"
    r"|image|photo|[\d -]{8,}|[0-9a-f-]{20,}",
    re.IGNORECASE,
)


@dataclass
class Intake:
    """What was found."""

    pairs: list[list[Json]] = field(default_factory=list)
    """Their faces. One with a `file` waits for the photo of that name."""
    notes: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    """The typed lines that were not understood."""

    def add(self, cells: Sequence[str], where: str) -> bool:
        """Take a row as a pair, or note why not."""
        if len(cells) > 2:
            self.notes.append(
                f"{where} has {len(cells)} parts, and a pair has two. "
                "If a comma belongs to the words, put a semicolon between the two tiles."
            )
        elif (longest := max(map(len, cells))) > MAX_TEXT:
            self.notes.append(f"{where} has {longest} characters, and a tile holds {MAX_TEXT}.")
        else:
            self.pairs.append([_face(cell) for cell in dict.fromkeys(cells)])
            return True
        return False


def from_sheet(data: bytes, name: str) -> Intake:
    """Raises SetupError, which names the rows at fault."""
    found, passed_over = Intake(), list[Problem]()
    try:
        rows = read_sheet(data, name, passed_over).rows
        found.notes += (problem.message for problem in passed_over)
        pairs = read_list(Sheet(_only_faces(rows, found)), ListSettings()).pairs()
    except ModError as error:
        raise SetupError(" ".join(map(_located, error.problems[:_PROBLEMS_SHOWN]))) from None
    for row in rows:
        if first_cell(row).place.line < pairs[0][0].place.line:
            cells = " and ".join(map(shown, row.values()))
            found.notes.append(f"The row {cells} is taken as a heading, and left out.")
    for pair in pairs:
        found.add(pair, f"Row {pair[0].place.line}")
    return found


def from_text(text: str) -> Intake:
    """A pair for each line. Unlike a sheet's rows, each line can be written its own way."""
    found, lines = Intake(), _lines(text)
    if len(lines) > MAX_LINES:
        raise SetupError(f"This has {len(lines):,} lines, and the limit is {MAX_LINES:,}.")
    for line in lines:
        try:
            is_taken = found.add(_cells(line), f"The line {shown(line)}")
        except ModError as error:
            found.notes.append(f"The line {shown(line)} is unclear. {error.problems[0].message}")
            is_taken = False
        found.rest += [] if is_taken else [line]
    return found


def photo_face(photo: str, file_name: str) -> Json:
    """A camera's serial number is no name."""
    name = tidy(photo_name(file_name))
    return {"photo": photo, "text": "" if _CAMERAS_NAME.fullmatch(name) else name}


def _face(cell: str) -> Json:
    file = PurePosixPath(cell.replace("\\", "/")).name
    return {"text": tidy(cell), **({"file": file} if is_picture(cell) else {})}


def _lines(text: str) -> list[str]:
    """Cells that are copied from a spreadsheet may hold a line break, between quotes."""
    cell = r'(?<![^\t\n])"[^"\t]*(?:""[^"\t]*)*"(?![^\t\n])'
    text = "\n".join(text.splitlines())
    if "\t" in text:
        text = re.sub(cell, lambda quoted: quoted[0].replace("\n", " "), text)
    return [line for line in text.split("\n") if tidy(line)]


def _cells(line: str) -> list[str]:
    if "\t" not in line and ";" not in line:
        for sign in (_EQUALS, _DASH):
            if len(parts := [*map(str.strip, sign.split(line))]) == 2 and all(map(tidy, parts)):
                return parts
    rows = read_sheet(line.encode(errors="replace"), "typed.tsv").rows
    return [*rows[0].values()]


def _only_faces(rows: list[Row], found: Intake) -> list[Row]:
    """Of a sheet of tiles, only the names and the pictures."""
    table = rows[header_index(rows) or 0 :]
    header = {slug(cell): column for column, cell in table[0].items()}
    if "name" not in header or not (len(header) > 2 or _ONLY_TILES_HAVE & header.keys()):
        return rows
    used = [header[key] for key in ("name", "picture") if key in header]
    others = ", ".join(shown(cell) for column, cell in table[0].items() if column not in used)
    found.notes.append(f"Each name makes a pair. These columns are not used: {others}.")
    named = (row for row in table if used[0] in row)
    return [{column: row.get(column, row[used[0]]) for column in used} for row in named]


def _located(problem: Problem) -> str:
    place = problem.place
    is_whole_file = (place.line, place.column) <= (1, 1)
    where = "" if is_whole_file else f"Row {place.line}, column {place.column}: "
    return where + problem.message
