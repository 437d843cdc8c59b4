"""What stands beside `pairs` to say how its list is read. `new` and the maker say the same."""

import codecs
from dataclasses import dataclass
from typing import Self

from facedown.language.nodes import Map, Text, as_list, key_place, shown
from facedown.language.problems import fault
from facedown.language.values import optional_flag
from facedown.loading.files.languages import read_language


@dataclass(frozen=True)
class ListSettings:
    """Whatever is not given is found out."""

    header: bool | None = None
    columns: tuple[Text, ...] = ()
    """Headings, or numbers from 1."""
    sounds: Text | None = None
    """A further column, whose sound goes with the first face."""
    languages: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str = ""

    @classmethod
    def of(cls, entry: Map) -> Self:
        """Raises ModError."""
        separator = entry.get("separator") or ""
        return cls(
            optional_flag(entry, "header", False) if entry.get("header") else None,
            _one_or_two(entry, "columns"),
            entry.get("sounds") or None,
            tuple(map(read_language, _one_or_two(entry, "languages"))),
            _encoding(entry["encoding"]) if entry.get("encoding") else None,
            "\t" if separator.lower() in ("tab", r"\t") else separator.replace("\n", ""),
        )


def _one_or_two(entry: Map, key: str) -> tuple[Text, ...]:
    given = tuple(as_list(entry.get(key)))
    if len(given) > 2 or not all(isinstance(each, str) and each.strip() for each in given):
        raise fault(key_place(entry, key), f"A pair has two faces, so give one or two {key}.")
    return given


def _encoding(written: Text) -> str:
    try:
        b"a".decode(written.strip(), "replace")  # which refuses the codecs that give no text
    except (LookupError, ValueError):
        advice = "Write a name such as utf-8, cp1252, cp1251, shift_jis or mac-roman."
        raise fault(written.place, f"Unknown encoding {shown(written)}. {advice}") from None
    return codecs.lookup(written.strip()).name
