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
            r"(?<!\d )(?<=.): |\uff1a|\uff1d",  # 12 : 3 is a sum
        ),
    )
)
# These split a list only if every line has them. A bare hyphen never does: twenty-one is one word.
_WEAK_SIGNS = tuple(
    re.compile(rf"(?<=[^\d\s]) ?(?:{sign}) ?(?=[^\d\s])")
    for sign in (r"[\u2013\u2014]|- | -", ":(?![^\\[]*])", " / ", r"[\uff0c\u3001\uff1b]")
)
# These split a line only in a list that is of pairs anyway.
_PUNCTUATION = (re.compile(";"), re.compile(r"(?<!\d),|,(?!\d)"))


def has_a_sign(line: str) -> bool:
    """Whether something in the line can hardly be meant but to part two faces."""
    return any(len(_split(sign, line)) == 2 for sign in _SIGNS)


def shared_sign(lines: Sequence[str]) -> re.Pattern[str] | None:
    """One that parts each of several lines, and each as often."""
    for sign in (*_SIGNS, *_WEAK_SIGNS) if len(lines) > 1 else ():
        counts = {len(_split(sign, line)) for line in lines}
        if len(counts) == 1 and counts != {0}:
            return sign
    return None


def parts_of(lines: Sequence[str]) -> list[list[str]]:
    """The faces of each line, or none. The sign that most lines have goes first."""
    if sign := shared_sign(lines):
        return [_split(sign, line) for line in lines]
    signs = sorted(_SIGNS, key=lambda sign: -sum(len(_split(sign, line)) == 2 for line in lines))
    splits = ((_split(sign, line) for sign in (*signs, *_PUNCTUATION)) for line in lines)
    return [next((parts for parts in tried if len(parts) == 2), []) for tried in splits]


def _split(sign: re.Pattern[str], line: str) -> list[str]:
    parts = [part.strip() for part in sign.split(line)]
    return parts if len(parts) > 1 and all(parts) else []
