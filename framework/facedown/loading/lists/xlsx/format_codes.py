"""Splits a number format, such as `0.0" kg";[Red]-0.0`, and picks the section for a value."""

import operator
import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

_MAX_LENGTH = 255
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|(?P<padding>_.)|\*\D'
    r"|(?P<code>general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|a{3,4}|\[(?:h+|m+|s+)\]|[^\"\[*])"
    r"|\[(?P<test><=|>=|<>|[<>=])\s*(?P<bound>-?\d{1,15}(?:\.\d{1,15})?)\]"
    r"|\[\$(?P<currency>[^\]-]*)(?:-(?P<locale>[^\]]*))?\]"
    r"|\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]",
    re.IGNORECASE | re.DOTALL,
)
# The digits before the last four choose other numerals, or another calendar.
_FOREIGN_SYSTEM = re.compile(r"(?!0*(10)?[01]?.{4}$)[0-9a-f]{5,}|.*,.*")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class UnknownFormat(ValueError):
    """It is not certain what a spreadsheet would show."""


class FormatToken(NamedTuple):
    """`code` is in lower case, and empty for what is only text."""

    code: str
    text: str


@dataclass
class FormatSection:
    """What stands between two semicolons."""

    tokens: list[FormatToken] = field(default_factory=list)
    condition: tuple[str, Decimal] | None = None
    locale: str = ""

    @property
    def codes(self) -> list[str]:
        """The code of each token."""
        return [token.code for token in self.tokens]


def text_as_shown(text: str, form: str) -> str:
    """A format can put words around a text, or hide it."""
    if "@" not in form and form.count(";") < 3:
        return text
    *others, last = _sections(form)
    if "@" not in last.codes and len(others) < 3:
        return text
    return "".join(text if token.code == "@" else token.text for token in last.tokens)


def section_for(value: Decimal, form: str) -> tuple[FormatSection, bool]:
    """The section that shows `value`, and whether a minus goes before it."""
    sections = [each for each in _sections(form)[:3] if "@" not in each.codes]
    sections = sections or _sections("General")
    section = _chosen(value, sections)
    if section is None:
        raise UnknownFormat
    # A section that only negative numbers can reach writes its own sign.
    bounds = [Decimal(0), *(abs(each.condition[1]) for each in sections if each.condition)]
    probes = (bound + Decimal(step) / 10**9 for bound in bounds for step in (-1, 0, 1))
    return section, value < 0 and any(_chosen(p, sections) is section for p in probes if p > 0)


def _chosen(value: Decimal, sections: list[FormatSection]) -> FormatSection | None:
    implied = {2: [">="], 3: [">", "<"]}.get(len(sections), [])
    for index, section in enumerate(sections):
        if not section.condition and index >= len(implied):
            return section
        test, bound = section.condition or (implied[index], 0)
        if _TESTS[test](value, bound):
            return section
    return None


@lru_cache(maxsize=256)
def _sections(form: str) -> list[FormatSection]:
    sections, at = [FormatSection()], 0
    while at < len(form):
        if len(form) > _MAX_LENGTH or not (found := _TOKEN.match(form, at)):
            raise UnknownFormat
        section, at = sections[-1], found.end()
        if found["code"] == ";":
            sections.append(FormatSection())
        elif found["code"]:
            section.tokens.append(FormatToken(found["code"].lower(), found["code"]))
        elif found["test"]:
            section.condition = found["test"], Decimal(found["bound"])
        elif found["padding"]:
            section.tokens.append(FormatToken("", " "))
        elif text := found["quoted"] or found["escaped"] or found["currency"]:
            section.tokens.append(FormatToken("", text))
        if found["locale"]:
            section.locale = found["locale"].lower()
            if _FOREIGN_SYSTEM.fullmatch(section.locale):
                raise UnknownFormat
    return sections
