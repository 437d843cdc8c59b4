"""Reads a YAML file, as people save them, into nodes. It builds no objects, so it runs no code."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from facedown.engine.errors import Place
from facedown.language.formula_tokens import COMMA_HINT
from facedown.language.nodes import (
    Map,
    SourcedText,
    Text,
    as_list,
    map_at,
    printable,
    seq_at,
    text_at,
)
from facedown.language.problems import Problem, fault
from facedown.loading.files.python_yaml import PythonLoader
from facedown.loading.files.reading import decoded, read_bytes

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 40
MAX_NODES = 200_000

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_HARMLESS_TAGS = (None, "!", *(f"tag:yaml.org,2002:{t}" for t in ("str", "int", "map", "seq")))
_HINTS = {
    "mapping values are not allowed": "Check the indentation, and quote text that has ': ' in it.",
    "expected <block end>": "Check that this line is indented like its neighbours.",
    "cannot start any token": "Put quotes around text that starts with this character.",
}


class NullOrText(Text):
    """An unquoted `Null` or `NULL`. It can be a name, so `validate` decides by where it stands."""

    __slots__ = ()


def read_text(path: Path, label: str, encoding: str | None = None) -> str:
    """A YAML file's text."""
    data = read_bytes(path, label, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise fault(Place(label, 1, 1), "This file is larger than the limit of 1 MB.")
    # Pasting from a web page or a chat brings no-break spaces and code fences along.
    return re.sub(r"(?m)^```\w* *$", "", decoded(data, encoding).replace("\u00a0", " "))


def without_marks(text: str) -> str:
    """Joining files leaves byte order marks, which the two parsers read differently."""
    return re.sub("(?m)^\ufeff+", "", text)


def parse(text: str, label: str, problems: list[Problem]) -> Map:
    """The file's one mapping. Faults that leave it readable go to `problems`."""
    if control := _FORBIDDEN.search(text):
        line = text.count("\n", 0, control.start()) + 1
        column = control.start() - text.rfind("\n", 0, control.start())
        message = (
            f"The control character U+{ord(control[0]):04X} is not allowed. Is this a text file?"
        )
        raise fault(Place(label, line, column), message)
    try:
        root = _root(without_marks(text), label, problems)
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text, label) from error
    if root is None:
        raise fault(
            Place(label, 1, 1), "This file is empty. A mod needs at least one 'key: value'."
        )
    if not isinstance(root, Map):
        raise fault(root.place, "A mod is a list of 'key: value' lines, such as 'name: My game'.")
    return root


def _root(text: str, label: str, problems: list[Problem]) -> Any:
    """libyaml is some thirty times faster. It may be missing, so it never has the last word."""
    if fast := getattr(yaml, "CSafeLoader", None):
        with suppress(yaml.MarkedYAMLError):
            found: list[Problem] = []
            root = _Builder(text, label, found).build(yaml.parse(text, Loader=fast))
            problems += found
            return root
    return _Builder(text, label, problems).build(yaml.parse(text, Loader=PythonLoader))


def _syntax_fault(error: yaml.MarkedYAMLError, text: str, label: str) -> Exception:
    mark, start = error.problem_mark, error.context_mark
    line, column = (mark.line, mark.column) if mark else (0, 0)
    if mark and column and mark.index == len(text):  # as if the last line had its line end
        line, column = line + 1, 0
    source = "".join(text.split("\n")[line : line + 1])
    if "\t" in source[: len(source) - len(source.lstrip())] or source[column : column + 1] == "\t":
        place = Place(label, line + 1, source.index("\t") + 1)
        return fault(place, "YAML cannot be indented with a tab. Use spaces.")
    problem = error.problem or ""
    hint = next((f" {hint}" for sign, hint in _HINTS.items() if sign in problem), "")
    problem = re.sub("expected <block end>.*", "this does not fit what comes before", problem)
    began = f" ({error.context} from line {start.line + 1})" if start and start.line != line else ""
    return fault(
        Place(label, line + 1, column + 1), f"This is not valid YAML: {problem}{began}.{hint}"
    )


def _scalar(event: Any, place: Place, lines: list[str]) -> Text | None:
    if event.style or event.value not in ("", "~", "null", "Null", "NULL"):
        start, end = event.start_mark, event.end_mark
        if (end.line, end.column) == (start.line, start.column + len(event.value)):
            return text_at(printable(event.value), place)
        sourced = SourcedText(printable(event.value))
        source = (
            line[start.column * (number == start.line) : end.column if number == end.line else None]
            for number, line in enumerate(lines[start.line : end.line + 1], start.line)
        )
        sourced.place, sourced.source = place, "\n".join(source)
        return sourced
    if not event.value.startswith("N"):
        return None
    node = NullOrText(event.value)
    node.place = place
    return node


@dataclass
class _Open:
    """A list or mapping whose end has not come yet."""

    place: Place
    anchor: str | None
    is_mapping: bool
    nodes_before: int
    items: list[Any] = field(default_factory=list)
    height: int = 1


class _Builder:
    def __init__(self, text: str, label: str, problems: list[Problem]) -> None:
        self._lines = text.splitlines()
        self._label = label
        self._problems = problems
        self._open = [_Open(Place(label, 1, 1), None, False, 0)]
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # the node, its size and its height
        self._nodes = 0

    def build(self, events: Iterator[Any]) -> Any:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                self._begin(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                done = self._open.pop()
                node = self._mapping(done) if done.is_mapping else seq_at(done.items, done.place)
                self._add(node, done.anchor, self._nodes - done.nodes_before, done.height)
        documents = [document for document in self._open[0].items if document is not None]
        if len(documents) > 1:
            raise fault(documents[1].place, "A file holds one mod. Remove the '---' before this.")
        return documents[0] if documents else None

    def _begin(self, event: Any) -> None:
        place = Place(self._label, event.start_mark.line + 1, event.start_mark.column + 1)
        size, height = 1, 0
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise fault(
                    place, f"'*{event.anchor}' needs a finished '&{event.anchor}' above it."
                )
            node, size, height = self._anchors[event.anchor]
            self._add(node, None, size, height)
        elif event.tag not in _HARMLESS_TAGS:
            raise fault(
                place, f"YAML tags such as '{printable(event.tag)}' are not allowed in a mod."
            )
        elif isinstance(event, yaml.ScalarEvent):
            self._add(_scalar(event, place, self._lines), event.anchor, 1, 0)
        else:
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            self._open.append(_Open(place, event.anchor, is_mapping, self._nodes))
        self._nodes += size
        if self._nodes > MAX_NODES:
            raise fault(
                place, f"This file has more than {MAX_NODES:,} nodes, counting its aliases."
            )
        if len(self._open) - 1 + height > MAX_DEPTH:
            raise fault(place, f"This is nested more than {MAX_DEPTH} levels deep.")

    def _add(self, node: Any, anchor: str | None, size: int, height: int) -> None:
        parent = self._open[-1]
        parent.items.append(node)
        if height >= parent.height:
            parent.height = height + 1
        if anchor:
            self._anchors[anchor] = (node, size, height)

    def _mapping(self, done: _Open) -> Map:
        mapping = map_at((), done.place)
        keys: dict[str, Text] = {}
        for key, value in self._rejoined(zip(done.items[::2], done.items[1::2], strict=True)):
            if not isinstance(key, Text):
                raise fault(getattr(key, "place", done.place), "A key must be plain text.")
            if key == "<<" and all(isinstance(item, Map) for item in as_list(value)):
                for merged in as_list(value):
                    mapping.update({k: item for k, item in merged.items() if k not in mapping})
            elif key in keys:
                message = f"The key '{key[:60]}' is here twice: first at {keys[key].place}."
                self._problems.append(Problem(key.place, message))
            else:
                keys[key], mapping[key] = key, value
        return mapping

    def _rejoined(self, items: Iterator[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
        """YAML reads `{by: highest(a, b)}` as two entries, and then both would be blamed."""
        joined: list[tuple[Any, Any]] = []
        for key, value in items:
            cut = joined[-1][1] if joined and value is None and isinstance(key, Text) else None
            if type(cut) is Text and re.search(r"\w\(", cut) and cut.count("(") > cut.count(")"):
                self._problems.append(Problem(cut.place, f"This is cut short. {COMMA_HINT}"))
                key, value = joined.pop()[0], text_at(f"{cut}, {key}", cut.place)
            joined.append((key, value))
        return joined
