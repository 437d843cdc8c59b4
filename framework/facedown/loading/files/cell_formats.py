"""Writes a workbook's cell as its author sees it: 50% is stored as 0.5, and so is 1/2."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import Any

from openpyxl.utils.escape import unescape

from facedown.engine.errors import Place
from facedown.language.nodes import shown
from facedown.language.problems import fault

_AS_TEXT = "Format the cell as text, and type it again."
_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_AFFIX = rf"(?:{_LITERAL}|[^0#?\"\\_*\[])*+"
_FIXED = re.compile(
    rf"(?P<before>{_AFFIX})(?P<whole>[#,0]+)(?:\.(?P<decimals>0*)(?P<optional>#*))?"
    rf"(?P<after>{_AFFIX})"
)
_FRACTION = re.compile(r"(?P<mixed>[#0]\\? )?[?#]+/(?P<below>\?{1,9}|[1-9]\d{0,8})")


def as_shown(cell: Any, place: Place) -> str:
    """The text of an openpyxl cell that is not empty."""
    value = cell.value
    if cell.data_type == "e":
        raise fault(place, f"This cell holds the error {shown(value)}.")
    if isinstance(value, str):
        return unicodedata.normalize("NFC", unescape(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return _moment(value, re.sub(_LITERAL, "", cell.number_format).lower(), place)
    return _number(Decimal(f"{value:.15g}"), cell.number_format[:255].split(";")[0])


def _moment(value: date | time | timedelta, form: str, place: Place) -> str:
    """In ISO order, since the order that a spreadsheet shows depends on its computer."""
    if isinstance(value, date):
        if "y" not in form and "d" in form:
            message = "This is a date with no year, which a spreadsheet also makes of 1/2 or 3-4."
            raise fault(place, f"{message} {_AS_TEXT}")
        parts = [value.isoformat()[: 10 if "d" in form else 7]] if "y" in form else []
        if isinstance(value, datetime) and ("h" in form or not parts):
            parts.append(_moment(value.time(), form, place))
        return " ".join(parts)
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    end = f":{seconds:02}" if seconds else ""
    if "am/pm" in form:
        return f"{hours % 12 or 12}:{minutes:02}{end} {'AM' if hours < 12 else 'PM'}"
    return f"{hours}:{minutes:02}{end}"


def _number(value: Decimal, form: str) -> str:
    sign = "-" if value < 0 else ""
    if fraction := _FRACTION.fullmatch(form):
        return sign + _fraction(Fraction(abs(value)), fraction["below"], bool(fraction["mixed"]))
    if not (fixed := _FIXED.fullmatch(form)):
        return f"{value:f}"
    if "%" in re.sub(_LITERAL, "", form):
        value *= 100
    least = len(fixed["decimals"] or "")
    with localcontext(rounding=ROUND_HALF_UP):
        digits = f"{abs(value):.{least + len(fixed['optional'] or '')}f}"
    whole, _, decimals = digits.partition(".")
    decimals = decimals.rstrip("0").ljust(least, "0")
    number = whole.zfill(fixed["whole"].count("0")) + (f".{decimals}" if decimals else "")
    return f"{sign}{_spelt(fixed['before'])}{number}{_spelt(fixed['after'])}"


def _fraction(value: Fraction, below: str, mixed: bool) -> str:
    parts = int(below) if below.isdigit() else 0
    parts = parts or value.limit_denominator(10 ** len(below) - 1).denominator
    whole, above = divmod(round(value * parts), parts) if mixed else (0, round(value * parts))
    if not above:
        return str(whole)
    return f"{whole} {above}/{parts}" if whole else f"{above}/{parts}"


def _spelt(affix: str) -> str:
    """The unit or currency in a format, without its padding and colours."""

    def text(literal: re.Match[str]) -> str:
        if literal[0].startswith("[$"):
            return literal[0][2:-1].partition("-")[0]
        return {'"': literal[0][1:-1], "\\": literal[0][1:]}.get(literal[0][0], "")

    return re.sub(_LITERAL, text, affix)
