"""Writes a count of days as the date, time or duration that its format shows."""

import re
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from locale import windows_locale

from babel import Locale, UnknownLocaleError

from facedown.loading.lists.xlsx.format_codes import FormatSection, UnknownFormat

_FIELD = re.compile(r"\[?([ymdhs])\1*\]?|aaaa?|am/pm|a/p")
_ERAS = {"b", "e", "e+", "e-", "g"}
_NUMBERS = {"0", "#", "?", "general"}
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = 86_400
_LAST_DAY = 2_958_465  # the end of the year 9999
_DAYS_TO_1904 = 1462
_FALSE_LEAP_DAY = 60
_THE_COMPUTERS_OWN = ("", "0", "f800", "f400", "x-sysdate", "x-systime")


def is_moment(section: FormatSection) -> bool:
    """Whether it shows a date or a time."""
    codes = set(section.codes)
    return any(map(_FIELD.fullmatch, codes)) or bool(codes & _ERAS and not codes & _NUMBERS)


def moment_as_shown(days: Decimal, section: FormatSection, from_1904: bool) -> str:
    """Names are in the format's language, and in English if it gives none."""
    codes = section.codes
    if not 0 <= days <= _LAST_DAY - _DAYS_TO_1904 * from_1904:
        raise UnknownFormat
    if set(codes) & (_ERAS | _NUMBERS - {"0"}):
        raise UnknownFormat
    decimals = codes.count("0")
    if decimals and (decimals > 3 or not re.search(rf"s\]?\.0{{{decimals}}}", "".join(codes))):
        raise UnknownFormat
    ticks = int((days * _DAY).scaleb(decimals).to_integral_value(ROUND_HALF_UP))
    seconds, rest = divmod(ticks, 10**decimals)
    day = seconds // _DAY + _DAYS_TO_1904 * from_1904
    digits, texts = iter(f"{rest:0{decimals}}"), []
    for index, (code, text) in enumerate(section.tokens):
        if code == "0":
            texts.append(next(digits))
        elif not _FIELD.fullmatch(code):
            texts.append(text)
        elif code in ("am/pm", "a/p"):
            texts.append(_half_of_day(text, seconds % _DAY >= _DAY // 2, section))
        elif code[0] in "[hs" or _is_minutes(codes, index):
            texts.append(_time(code, seconds, "am/pm" in codes or "a/p" in codes))
        else:
            texts.append(_date(code, day, section))
    return " ".join("".join(texts).split())


def _is_minutes(codes: list[str], index: int) -> bool:
    """`m` is a month, unless it follows hours or stands next to seconds."""
    if codes[index] not in ("m", "mm"):
        return False
    before, after = (
        next((code.lstrip("[")[0] for code in side if _FIELD.fullmatch(code)), "")
        for side in (codes[:index][::-1], codes[index + 1 :])
    )
    return before == "h" or after == "s" or (before == "s" and after not in ("d", "y"))


def _time(code: str, seconds: int, has_halves: bool) -> str:
    letters = code.strip("[]")
    count = seconds // _SECONDS[letters[0]]
    if code[0] == "h":
        count = (count % 12 or 12) if has_halves else count % 24
    elif code == letters:
        count %= 60
    return f"{count:0{min(len(letters), 2)}}"


def _half_of_day(written: str, is_late: bool, section: FormatSection) -> str:
    if len(written) == len("a/p"):
        return written.split("/")[is_late]
    names = _language(section.locale).day_periods["format"]["abbreviated"]
    return str(names["pm" if is_late else "am"])


def _date(code: str, day: int, section: FormatSection) -> str:
    width = "abbreviated" if len(code) == 3 else "wide"
    if code[0] == "a" and section.locale in _THE_COMPUTERS_OWN:  # an East Asian weekday
        raise UnknownFormat
    if code[0] in "ad" and len(code) > 2:
        return str(_language(section.locale).days["stand-alone"][width][(day + 5) % 7])
    year, month, day_of_month = _calendar(day)
    if code[0] == "y":
        return str(year) if len(code) > 2 else f"{year % 100:02}"
    if len(code) <= 2:
        return f"{month if code[0] == 'm' else day_of_month:0{len(code)}}"
    # Many languages bend a month's name when it has a day beside it.
    is_bent = width == "wide" and {"d", "dd"} & set(section.codes)
    name = _language(section.locale).months["format" if is_bent else "stand-alone"][width][month]
    return str(name[0] if len(code) == 5 else name)


def _calendar(day: int) -> tuple[int, int, int]:
    """Excel starts on the 0th of January 1900, and gives that year a 29th of February."""
    if day in (0, _FALSE_LEAP_DAY):
        return (1900, 2, 29) if day else (1900, 1, 0)
    found = date(1899, 12, 30) + timedelta(day + (day < _FALSE_LEAP_DAY))
    return found.year, found.month, found.day


@lru_cache(maxsize=32)
def _language(code: str) -> Locale:
    """`code` is one of Windows' numbers, in hexadecimal, or a tag such as de-at."""
    if code in _THE_COMPUTERS_OWN:
        code = "en"
    elif re.fullmatch("[0-9a-f]{3,}", code):
        code = windows_locale.get(int(code[-4:], 16), "")
    try:
        return Locale.parse(code.partition("-x-")[0].replace("-", "_"))
    except (ValueError, UnknownLocaleError) as error:
        raise UnknownFormat from error
