"""Changes the YAML that goes into a pack, so that it says nothing of where it came from."""

import re
from collections.abc import Callable
from pathlib import Path

import yaml

from facedown.engine.errors import Place
from facedown.loading.files import yaml_file
from facedown.loading.files.python_yaml import PythonLoader

_SCHEMA_BY_PATH = re.compile(r"(?m)^# *yaml-language-server: *\$schema=(file:|[/\\~]|\w:).*$")


def rewritten_yaml(path: Path, label: str, rewrite: Callable[[Place, str], str]) -> bytes:
    """The file with each scalar put through `rewrite`. Comments and lines stay where they are."""
    original = yaml_file.read_text(path, label)
    text = re.sub("(?m)^\ufeff+", "", original)
    parts, done = [], 0
    for event in yaml.parse(text, Loader=PythonLoader):
        if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            start, end = event.start_mark, event.end_mark
            value = rewrite(Place(label, start.line + 1, start.column + 1), event.value)
            if value != event.value:
                anchor = f"&{event.anchor} " if event.anchor else ""
                quoted = "'{}'".format(value.replace("'", "''"))
                line_ends = "\n" * (end.line - start.line) if event.style in ("|", ">") else ""
                parts += [text[done : start.index], anchor, quoted, line_ends]
                done = end.index
    changed = _SCHEMA_BY_PATH.sub("", "".join([*parts, text[done:]]))
    return path.read_bytes() if changed == text else changed.encode()
