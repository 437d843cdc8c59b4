"""Changes the copies that go into a pack, so that they say nothing of where they came from."""

import io
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import yaml

from facedown.engine.errors import Place, SetupError
from facedown.loading.files import yaml_file
from facedown.loading.files.python_yaml import PythonLoader
from facedown.loading.media.files import prepare
from facedown.loading.media.kinds import MediaError, kind_of

_SCHEMA_BY_PATH = re.compile(r"(?m)^# *yaml-language-server: *\$schema=(file:|[/\\~]|\w:).*$")
_PERSONAL = re.compile(
    rb"<(dc:creator|cp:lastModifiedBy|Company|Manager)\b[^<>/]*>[^<]*</\1>|<\w+:absPath\b[^<>]*/>"
)
_WITH_PERSONAL = ("docProps/core.xml", "docProps/app.xml", "xl/workbook.xml")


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


def anonymous_workbook(data: bytes) -> bytes:
    """Excel notes who wrote a workbook, and in which folder."""
    copy, has_changed = io.BytesIO(), False
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy, "w", ZIP_DEFLATED) as new:
        for entry in old.infolist():
            with old.open(entry) as part:
                content = part.read(entry.file_size)
            if entry.filename in _WITH_PERSONAL:
                content, count = _PERSONAL.subn(b"", content)
                has_changed |= count > 0
            new.writestr(entry, content)
    return copy.getvalue() if has_changed else data


def placeless_photos(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """New copies of those among the files that say where they were taken, which is often a home."""
    copies = {}
    for name, data in files.items():
        if kind_of(name):
            try:
                copies[name] = prepare(data, name).data
            except MediaError as error:
                raise SetupError(f"{name} cannot be packed: {error}") from None
    return {name: data for name, data in copies.items() if data != files[name]}
