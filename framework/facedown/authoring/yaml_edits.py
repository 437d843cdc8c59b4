"""Changes values or keys in a mod's text, and leaves its other lines and its comments alone."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from facedown.engine.errors import Place
from facedown.engine.kit import Json
from facedown.language.nodes import nodes_of, plain
from facedown.language.problems import ModError
from facedown.loading.files import yaml_file
from facedown.loading.files.python_yaml import PythonLoader

Rewrite = Callable[[Place, str], str]

_SCHEMA_BY_PATH = re.compile(r"(?m)^# *yaml-language-server: *\$schema=(file:|[/\\~]|\w:).*$")


def rewritten_yaml(path: Path, label: str, rewrite: Rewrite) -> bytes:
    """The file with each scalar put through `rewrite`, in order, and with no path to its schema."""
    text = yaml_file.without_marks(yaml_file.read_text(path, label))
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


def with_keys(text: str, keys: Json) -> str:
    """`text` with these top-level keys set. One that is None is taken out."""
    if not text:
        return _written(keys)
    document, text = yaml_file.parse(text, "", []), yaml_file.without_marks(text)
    wanted = {k: v for k, v in {**plain(document), **keys}.items() if keys.get(k, True) is not None}
    with suppress(ModError, yaml.YAMLError):
        spliced = _spliced(text, keys)
        if plain(yaml_file.parse(spliced, "", [])) == plain(nodes_of(wanted, document.place)):
            return spliced
    return _written(wanted)  # such as where one of these keys had an anchor


def _spliced(text: str, keys: Json) -> str:
    root: Any = yaml.compose(text, PythonLoader)
    between = ", " if root.flow_style else "\n" + " " * root.start_mark.column

    def written(key: str) -> str:
        if root.flow_style:
            return _as_yaml({key: keys[key]}, flow=True).strip()[1:-1]
        return _key(key, keys[key]).strip("\n").replace("\n", between)

    there = {key.value: (key.start_mark.index, _end_of(value)) for key, value in root.value}
    new = "".join(between + written(key) for key in keys if key not in there and keys[key])
    end = max(end for _, end in there.values())
    end = end if root.flow_style else (text + "\n").index("\n", end)  # past a comment
    text = text[:end] + new + text[end:]
    for key, (start, end) in reversed(there.items()):
        if key in keys and keys[key] is None:
            text = text[:start] + text[end:].removeprefix(between)
        elif key in keys:
            notes = "".join(comment + between for comment in _comments_in(text, start, end))
            text = text[:start] + notes * (not root.flow_style) + written(key) + text[end:]
    return text


def _comments_in(text: str, start: int, end: int) -> list[str]:
    """They may be all that is left of a parked line, so they move above what replaces it."""
    scalars = (e for e in yaml.parse(text, PythonLoader) if isinstance(e, yaml.ScalarEvent))
    bare = list(text)
    for event in scalars:
        assert event.start_mark and event.end_mark
        first, last = event.start_mark.index, event.end_mark.index
        bare[first:last] = " " * (last - first)
    return re.findall("#.*", "".join(bare[start:end]))


def _end_of(node: Any) -> int:
    """That of a block reaches over the comments below it, which are about the next key."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end_of(last[1] if isinstance(last, tuple) else last)
    is_a_block = getattr(node, "style", None) in ("|", ">")
    return int(node.end_mark.index) - is_a_block  # less its last line end


def _written(keys: Json) -> str:
    return "".join(_key(key, value) for key, value in keys.items() if value is not None)


def _key(key: str, value: object) -> str:
    if key == "tiles" and isinstance(value, list):
        return "\ntiles:\n" + "".join(f"  - {_as_yaml(tile, flow=True)}" for tile in value)
    return _as_yaml({key: value}, flow=False)


class _Dumper(yaml.SafeDumper):
    """A name with a line break is written on one line, with \\n."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, '"' if "\n" in value else style)


def _as_yaml(data: object, flow: bool) -> str:
    return yaml.dump(
        data,
        None,
        _Dumper,
        default_flow_style=flow,
        sort_keys=False,
        allow_unicode=True,
        width=9999,
    )
