"""Splits a typed line such as `dog - Hund` or `Hund=dog` into its two faces."""

import re
from collections.abc import Sequence

_SIGNS = tuple(
    map(
        re.compile,
        (
            r"<?[-=]+>|[\u2192\u2194\u21d2]",
            r"(?<![<>!=])=(?![=>]| ?[?_\u2026]+$)",  # 3 + 4 = ? is one face
            r"(?<!\d) [-\u2013\u2014] | [-\u2013\u2014] (?!\d)",  # and so is 7 - 3
            r"::+|##+|~~+|--+|==+|(?<!:)//+|\*\*+|@@+|;;+|\|+| ~ ",
            r"(?<=\S): ",
        ),
    )
)
# These split a line only in a list that is of pairs anyway.
_PUNCTUATION = (re.compile(";"), re.compile(r"(?<!\d),|,(?!\d)"))


def has_a_sign(line: str) -> bool:
    """Whether something in the line can hardly be meant but to part two faces."""
    return any(_split(sign, line) for sign in _SIGNS)


def halves(lines: Sequence[str]) -> list[list[str]]:
    """The two faces of each line, or none. The sign that most lines have goes first."""
    signs = sorted(_SIGNS, key=lambda sign: -sum(bool(_split(sign, line)) for line in lines))
    tried = [*signs, *_PUNCTUATION]
    return [next(filter(None, (_split(sign, line) for sign in tried)), []) for line in lines]


def _split(sign: re.Pattern[str], line: str) -> list[str]:
    parts = [part.strip() for part in sign.split(line)]
    return parts if len(parts) == 2 and all(parts) else []
