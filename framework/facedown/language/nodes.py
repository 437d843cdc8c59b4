"""YAML values that remember where they were written.

Every scalar stays text until something asks for a number or a flag. That is why a tile can be
called No or 1984, and why "3" is as good as 3.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from facedown.engine.errors import Place
from facedown.engine.numbers import Number, tidy

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_INTEGER = re.compile(r"[-+]?[0-9]{1,15}")
_DECIMAL = re.compile(r"[-+]?[0-9]{0,15}\.[0-9]{1,15}")
_BEFORE_THE_TEXT = re.compile(r"""^(?:[&!]\S*\s+)*(?:["']|[>|].*\n)?""")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Text(str):
    """A scalar."""

    __slots__ = ("place",)
    place: Place


class SourcedText(Text):
    """A scalar that the file spells differently: in quotes, or over several lines."""

    __slots__ = ("source",)
    source: str


class EditedText(Text):
    """A scalar that has been changed since it was read, with a place for each character."""

    __slots__ = ("places",)
    places: list[Place]


class Map(dict[str, Any]):
    """A mapping. Its keys are Text."""

    __slots__ = ("place",)
    place: Place


class Seq(list[Any]):
    """A list."""

    __slots__ = ("place",)
    place: Place


def text_at(value: str, place: Place) -> Text:
    """A scalar that was written at `place`."""
    node = Text(value)
    node.place = place
    return node


def map_at(items: Iterable[tuple[str, Any]], place: Place) -> Map:
    """A mapping that was written at `place`."""
    node = Map(items)
    node.place = place
    return node


def seq_at(items: Iterable[Any], place: Place) -> Seq:
    """A list that was written at `place`."""
    node = Seq(items)
    node.place = place
    return node


def nodes_of(value: Any, place: Place) -> Any:
    """Plain data as nodes, all from one place. Nodes inside it keep their own."""
    if value is None or isinstance(value, Text | Map | Seq):
        return value
    if isinstance(value, dict):
        return map_at(((nodes_of(k, place), nodes_of(v, place)) for k, v in value.items()), place)
    if isinstance(value, list | tuple):
        return seq_at((nodes_of(item, place) for item in value), place)
    return text_at(str(value).lower() if isinstance(value, bool) else printable(str(value)), place)


def nodes_apart(data: Any, label: str) -> Any:
    """Plain data as nodes, each with a place of its own, as a word is found again by its place."""
    numbers = count()

    def placed(value: Any) -> Any:
        if isinstance(value, dict):
            value = {placed(key): placed(item) for key, item in value.items()}
        elif isinstance(value, list):
            value = [*map(placed, value)]
        return nodes_of(value, Place(label, 0, next(numbers)))

    return placed(data)


def plain(node: Any) -> Any:
    """Nodes as JSON data. Numbers and flags are written as such where that loses nothing."""
    if isinstance(node, dict):
        return {str(key): plain(value) for key, value in node.items()}
    if isinstance(node, list):
        return [plain(item) for item in node]
    if node is None or node in ("true", "false"):
        return node and node == "true"
    number = as_integer(node)
    return number if number is not None and str(number) == node else str(node)


def place_of(node: object, otherwise: Place) -> Place:
    """Where `node` was written. An empty value has no place of its own."""
    return getattr(node, "place", otherwise)


def character_places(node: Text, most: int) -> list[Place]:
    """Where each of the first characters of a scalar was written."""
    if isinstance(node, EditedText):
        return node.places
    (file, line, column), text = node.place, node[:most]
    if not line:  # no column is shown, but a word is found again by its place
        return [Place(file, 0, column + (offset << 32)) for offset in range(len(text))]
    if not isinstance(node, SourcedText):
        return [Place(file, line, column + offset) for offset in range(len(text))]
    source, places, passed = node.source, [], 0
    at = len(_BEFORE_THE_TEXT.findall(source)[0])
    for char in text:
        found = -1 if char.isspace() else source.find(char, at)
        at = max(found, at)
        *above, last = source[passed:at].split("\n")
        line, column, passed = line + len(above), (1 if above else column) + len(last), at
        places.append(Place(file, line, column))
        at += found >= 0
    return places


def key_place(mapping: Map, key: str) -> Place:
    """Where a key of `mapping` was written."""
    return place_of(next((own for own in mapping if own == key), None), mapping.place)


def as_list(node: Any) -> list[Any]:
    """A list, for a field that also takes a single value or none."""
    return [] if node is None else node if isinstance(node, list) else [node]


def as_integer(node: object) -> int | None:
    """The whole number that `node` spells, if any."""
    return int(node) if isinstance(node, str) and _INTEGER.fullmatch(node.strip()) else None


def as_number(node: object) -> Number | None:
    """The number that `node` is or spells, such as 3 or -0.5, if any."""
    if isinstance(node, int | float):
        return node
    if isinstance(node, str) and _DECIMAL.fullmatch(node.strip()):
        return tidy(float(node))
    return as_integer(node)


def as_flag(node: object) -> bool | None:
    """The truth value that `node` spells, if any."""
    return _FLAGS.get(node.strip().lower()) if isinstance(node, str) else None


def printable(text: str) -> str:
    """`text` with nothing that a terminal would take as a command."""
    return _UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """`text` as a label."""
    return " ".join(printable(text).split())


def tidy_lines(text: str) -> str:
    """`text` as a label that keeps its line breaks, but no blank line."""
    return "\n".join(filter(None, map(one_line, text.splitlines())))


@lru_cache(maxsize=8192)  # merging asks for the same few again and again
def slug(text: str) -> str:
    """`text` as an id: in lower case, with hyphens for spaces and punctuation."""
    lower = unicodedata.normalize("NFC", text).lower()
    if _INTEGER.fullmatch(lower):
        return lower  # -1 is not 1
    spaced = "".join(
        " " if char != "_" and unicodedata.category(char)[0] in "PZ" else char
        for char in lower
        if char not in "'\u2019"
    )
    return "-".join(spaced.split()) or "-".join(lower.split())


def shown(node: object) -> str:
    """A node as a message names it."""
    if isinstance(node, str):
        return f"'{one_line(node[:60])}'"
    return "nothing" if node is None else "a list" if isinstance(node, list) else "a mapping"
