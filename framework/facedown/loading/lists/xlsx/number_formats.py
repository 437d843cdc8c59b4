"""Writes a number as its format shows it: 50% is stored as 0.5, and so are 1/2 and 12:00."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from facedown.loading.lists.xlsx.dates import is_moment, moment_as_shown
from facedown.loading.lists.xlsx.format_codes import FormatToken, UnknownFormat, section_for

_BLANKS = {"0": "0", "#": "", "?": " "}
"""What each place for a digit shows when there is none."""
_GENERAL_DIGITS = 10
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)
_FRACTION = re.compile(
    r"(?P<whole>[^/]*?[0#?](?![0#?])|)(?P<gap>[^0#?/]*)(?P<above>[0#?]+)(?P<bar>[ _]*/[ _]*)"
    r"(?P<below>[1-9]\d{0,8}|[0#?]{1,9})(?P<after>[^\d#?/]*)"
)


def number_as_shown(number: float, form: str, *, from_1904: bool = False) -> str:
    """With a decimal point, and commas between thousands. Raises UnknownFormat."""
    value = Decimal(f"{number:.15g}")
    section, has_minus = section_for(value, form)
    if is_moment(section):
        return moment_as_shown(value, section, from_1904)
    size = abs(value).scaleb(2 * section.codes.count("%"))
    text = _unsigned(size, section.tokens).strip()
    if has_minus and text and text != _unsigned(Decimal(0), section.tokens).strip():
        text = f"-{text}"
    return " ".join(text.split())


def _unsigned(value: Decimal, tokens: list[FormatToken]) -> str:
    codes = [token.code for token in tokens]
    if "general" in codes:
        if _places(tokens):
            raise UnknownFormat
        return "".join(_general(value) if code == "general" else text for code, text in tokens)
    if not _places(tokens):
        return _written(tokens)
    if "/" in codes:
        return _fraction(value, tokens)
    for index, code in enumerate(codes):
        if code in ("e+", "e-"):
            return _scientific(value, tokens[:index], tokens[index], tokens[index + 1 :])
    return _fixed(value, tokens)


def _general(value: Decimal) -> str:
    """As in a column that is wide enough, where it gets eleven characters."""
    power = value.adjusted()
    rounded = _rounded(value, max(0, _GENERAL_DIGITS - 1 - max(power, 0)))
    if rounded < 10 ** (_GENERAL_DIGITS + 1) and (power >= -4 or rounded == value):
        return f"{rounded.normalize():f}"
    value = _rounded(value, 5 - power)
    return f"{value.scaleb(-value.adjusted()).normalize():f}E{value.adjusted():+03}"


def _fixed(value: Decimal, tokens: list[FormatToken]) -> str:
    kept: list[FormatToken] = []
    is_grouped, last = False, max(_places(tokens), default=-1)
    for index, token in enumerate(tokens):
        if token.code != "," or not kept or kept[-1].code not in _BLANKS:
            kept.append(token)
        elif index > last or tokens[index + 1].code == ".":
            value = value.scaleb(-3)
        elif tokens[index + 1].code in _BLANKS and FormatToken(".", ".") not in kept:
            is_grouped = True
        else:
            raise UnknownFormat
    before, after = _around_point(kept)
    whole, _, decimals = f"{_rounded(value, len(_places(after))):f}".partition(".")
    digits = iter(decimals.rstrip("0"))
    return _whole(whole.lstrip("0"), before, is_grouped) + "".join(
        next(digits, _BLANKS[code]) if code in _BLANKS else text for code, text in after
    )


def _whole(digits: str, tokens: list[FormatToken], is_grouped: bool = False) -> str:
    """Fills the places from the right. The first takes all the digits that are left over."""
    places = _places(tokens)
    if not places:
        return _written(tokens) + digits
    blanks = [_BLANKS[tokens[index].code] for index in places]
    row = [*blanks[: max(0, len(places) - len(digits))], *digits]
    if is_grouped:
        for index in [index for index, digit in enumerate(row) if digit.isdigit()][-4::-3]:
            row[index] += ","
    texts = [token.text for token in tokens]
    for index in reversed(places):
        texts[index] = "".join(row) if index == places[0] else row.pop()
    return "".join(texts)


def _scientific(
    value: Decimal, mantissa: list[FormatToken], mark: FormatToken, exponent: list[FormatToken]
) -> str:
    before, after = _around_point(mantissa)
    step = len(_places(before))
    if not step or not _places(exponent) or (step > 1 and before[_places(before)[0]].code != "#"):
        raise UnknownFormat
    power = value.adjusted() // step * step if value else 0
    if _rounded(value.scaleb(-power), len(_places(after))) >= 10**step:
        power += step
    sign = "-" if power < 0 else mark.text[1].strip("-")
    digits = _whole(str(abs(power)), exponent)
    return f"{_fixed(value.scaleb(-power), mantissa)}{mark.text[0]}{sign}{digits}"


def _fraction(value: Decimal, tokens: list[FormatToken]) -> str:
    found = _FRACTION.fullmatch("".join(token.code[:1] or "_" for token in tokens))
    if not found or "." in found["whole"] + found["gap"]:
        raise UnknownFormat
    whole, gap, above, bar, _, after = (tokens[slice(*found.span(n))] for n in range(1, 7))
    if found["below"][0] in _BLANKS:
        below = Fraction(value).limit_denominator(10 ** len(found["below"]) - 1).denominator
    else:
        below = int(found["below"])
    parts = int(_rounded(value * below, 0))
    units, parts = divmod(parts, below) if whole else (0, parts)
    if whole and not parts:
        zero = [*whole[:-1], FormatToken("0", "0")]
        return _fixed(Decimal(units), zero) + _written(after)
    start = _fixed(Decimal(units), whole) + _written(gap)
    return f"{start}{_whole(str(parts), above).strip()}{_written(bar)}{below}{_written(after)}"


def _around_point(tokens: list[FormatToken]) -> tuple[list[FormatToken], list[FormatToken]]:
    point = next((index for index, token in enumerate(tokens) if token.code == "."), len(tokens))
    return tokens[:point], tokens[point:]


def _places(tokens: list[FormatToken]) -> list[int]:
    return [index for index, token in enumerate(tokens) if token.code in _BLANKS]


def _written(tokens: list[FormatToken]) -> str:
    return "".join(token.text for token in tokens)


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)
