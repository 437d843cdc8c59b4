"""Splits text into cells at tabs, semicolons or commas."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from facedown.engine.errors import Place
from facedown.language.nodes import shown
from facedown.language.problems import fault

_SEPARATORS = "\t;,"  # of two that fit equally well, the earlier is less likely to be mere text
_DECLARED = re.compile(r'\s*"?sep=([^\n"])"?[\t;, ]*(\n|$)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"(?m)^```\w* *$")  # which comes along from a chat
_QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'
_DECIMAL = re.compile(r"[^\w,]{0,2}\d[\d. ]*,\d+\s?[^\d,]{0,5}")  # with a sign or a unit
_NO_SEPARATOR = "\0"
_SAMPLE_LINES = 200


def delimited_cells(text: str, label: str) -> Iterator[tuple[Place, str]]:
    """Each cell that is not empty, at the row and column where a spreadsheet shows it."""
    text = _CODE_FENCE.sub("", text)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    elif label.lower().endswith(".tsv") and "\t" in text:
        separator = "\t"
    else:
        separator = _separator(text, label)
    lines = io.StringIO(text)
    # Without `strict`, a stray quote would swallow the rows that follow it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    row, start = 0, 0
    try:
        for row, cells in enumerate(reader, 1):
            start = lines.tell()
            for column, cell in enumerate(cells, 1):
                if cell and not cell.isspace():
                    yield Place(label, row, column), cell
    except csv.Error as error:
        place = Place(label, row + 1, _first_broken_column(text[start:], separator))
        if "limit" in str(error):
            raise fault(place, "This cell is far too long. Is a closing quote missing?") from None
        raise fault(
            place,
            "This cell starts with a quote, so it must end with one. "
            'A quote inside it is written twice, as in """Hi"" she said".',
        ) from None


def _separator(text: str, label: str) -> str:
    """The one that splits the most lines. `csv.Sniffer` fails on titles and on single columns."""
    unquoted = re.sub(rf"(?<![^\n\t;,]) ?{_QUOTED}", "x", text[:100_000])
    lines = list(islice(filter(str.strip, unquoted.split("\n")), _SAMPLE_LINES))
    weights = {each: [_weight(line, each) for line in lines] for each in _SEPARATORS}
    best = max(_SEPARATORS, key=lambda each: sum(weights[each]))
    is_punctuation = 2 not in weights[best] and sum(weights[best]) * 2 < len(lines)
    if is_punctuation:
        return _NO_SEPARATOR
    if best == "," and 2 not in weights[best]:
        _refuse_decimal_commas(unquoted, label)
    return best


def _refuse_decimal_commas(unquoted: str, label: str) -> None:
    """A spreadsheet saves one column of `1,5` just as another saves two columns of numbers."""
    lines = enumerate(map(str.strip, unquoted.split("\n")), 1)
    split = [(row, line) for row, line in lines if re.search(r"\d,\d", line)]
    if split and all(_DECIMAL.fullmatch(line) for _, line in split):
        row, line = split[0]
        raise fault(
            Place(label, row, 1),
            f"{shown(line)} could be one number or two cells. Put quotes around a number, or a "
            "semicolon between cells. In a file, a first line settles it for all rows: "
            "'sep=;' for one column, or 'sep=,' for two.",
        )


def _weight(line: str, separator: str) -> int:
    """2 if `separator` splits the line, and 1 if it may belong to a sentence or a number."""
    if separator not in line:
        return 0
    return 2 if separator in re.sub(r"[,;] |(?<=\d),(?=\d)", "", line) else 1


def _first_broken_column(rest: str, separator: str) -> int:
    """In the row that `rest` starts with. The csv module does not say."""
    end = re.escape(separator)
    sound = re.compile(rf' *+(?:{_QUOTED}|[^"\n{end}][^\n{end}]*)?{end}')
    column, position = 1, 0
    while cell := sound.match(rest, position):
        column, position = column + 1, cell.end()
    return column
