"""Gives an unpacked mod another id and name, so that it can stand beside its namesake."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from facedown.language.nodes import slug
from facedown.loading.files import yaml_file
from facedown.loading.files.python_yaml import PythonLoader
from facedown.loading.files.source import Source, label_of, scenario_files
from facedown.loading.files.writing import write_file

_Edit = tuple[int, int, str]
"""A stretch of text, and what takes its place."""


def rename(mod: Source, mod_id: str, name: str) -> None:
    """Change its file and its scenarios in place. Comments stay."""
    assert mod.path is not None
    for path in scenario_files(mod.path):
        write_file(path, _with_own_id(_text_of(path), mod.id, mod_id))
    text = _with_own_id(_text_of(mod.path), mod.id, mod_id)
    write_file(mod.path, _with_key(_with_key(text, "name", name), "id", mod_id))


def _text_of(path: Path) -> str:
    return re.sub("(?m)^\ufeff+", "", yaml_file.read_text(path, label_of(path)))


def _with_own_id(text: str, old: str, new: str) -> str:
    """A mod's id is the `set` of its tiles, and begins the id of each ability, as in a move."""
    in_ability = re.compile(rf"(?<!\S){re.escape(old)}(?=/[^/.\s]+(\s|$))")

    def edits() -> Iterator[_Edit]:
        before = ""
        for event in yaml.parse(text, Loader=PythonLoader):
            if isinstance(event, yaml.ScalarEvent):
                is_set = before == "set" and slug(event.value) == old
                value = new if is_set else in_ability.sub(lambda _: new, event.value)
                if value != event.value:
                    yield _replacing(event, value)
                before = event.value
            elif not isinstance(event, yaml.SequenceStartEvent):
                before = ""

    return _edited(text, [*edits()])


def _with_key(text: str, key: str, value: str) -> str:
    """With one key of the outermost mapping set."""
    events = [*yaml.parse(text, Loader=PythonLoader)]
    outermost: list[yaml.Event] = []
    depth = 0
    for event in events:
        outermost += [event] * (depth == 1 and isinstance(event, yaml.NodeEvent))
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
    for its_key, its_value in zip(outermost[::2], outermost[1::2], strict=True):
        if isinstance(its_key, yaml.ScalarEvent) and its_key.value == key:
            return _edited(text, [_replacing(its_value, value)])
    root = next(event for event in events if isinstance(event, yaml.MappingStartEvent))
    first = outermost[0].start_mark
    assert first is not None
    after = ", " if root.flow_style else "\n" + " " * first.column
    return _edited(text, [(first.index, first.index, f"{key}: {_quoted(value)}{after}")])


def _replacing(event: yaml.Event, value: str) -> _Edit:
    start, end = event.start_mark, event.end_mark
    assert start is not None and end is not None
    written = _quoted(value)
    if isinstance(event, yaml.ScalarEvent):
        written = f"&{event.anchor} {written}" if event.anchor else written
        written += "\n" * (end.line - start.line) if event.style in ("|", ">") else ""
    return start.index, end.index, " " * (start.index == end.index) + written


def _quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _edited(text: str, edits: list[_Edit]) -> str:
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text
