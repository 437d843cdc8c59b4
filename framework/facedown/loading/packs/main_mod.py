"""Tells which of the mods in a zip or a folder is the one that it is about."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from facedown.language.nodes import slug
from facedown.language.problems import ModError
from facedown.loading.files.source import Source, label_of, read_source

_NAMING_SETS = ("extends", "tiles", "abilities", "draft", "requires")
_PROSE = ("name", "text", "art", "type")


def main_mods(mods: list[Path], title: str) -> list[Path]:
    """Those that no other builds on; or one of them, if `title` or its being a game marks it."""
    sources: dict[Path, Source] = {}
    for path in mods:
        with suppress(ModError):
            sources[path] = read_source(path, label_of(path))
    used = {
        name
        for path, source in sources.items()
        for key in _NAMING_SETS
        for written in _texts(source.document.get(key))
        for name in (PurePosixPath(written).name, slug(written.partition("/")[0]))
        if name != source.id
    }
    # One that cannot be read stays in, as its fault is what the user needs to hear.
    ids = {path: sources[path].id if path in sources else slug(path.stem) for path in mods}
    tops = [path for path in mods if used.isdisjoint((path.name, ids[path]))] or mods
    named = [path for path in tops if slug(title) in (ids[path], slug(path.stem))]
    in_own_folder = [path for path in tops if path.stem == path.parent.name]
    games = [p for p in tops if p not in sources or {"extends", "turn"} & {*sources[p].document}]
    return next((some for some in (named, games, in_own_folder) if len(some) == 1), tops)


def _texts(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list):
        for item in node:
            yield from _texts(item)
    elif isinstance(node, dict):
        yield from sets if isinstance(sets := node.get("sets"), dict) else ()
        yield from _texts([value for key, value in node.items() if key not in _PROSE])
