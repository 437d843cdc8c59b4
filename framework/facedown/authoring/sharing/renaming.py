"""Gives an unpacked mod another id and name, so that it can stand beside its namesake."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from facedown.authoring.yaml_edits import rewritten_yaml, with_keys
from facedown.engine.errors import Place
from facedown.language.nodes import Text, as_list, slug
from facedown.loading.files import yaml_file
from facedown.loading.files.source import Source, scenario_files
from facedown.loading.files.writing import write_file


def rename(mod: Source, mod_id: str, name: str) -> None:
    """Change its file and its scenarios in place. Comments stay."""
    assert mod.path is not None
    for path in (mod.path, *scenario_files(mod.path)):
        write_file(path, _with_own_id(path, mod.id, mod_id))
    write_file(mod.path, with_keys(yaml_file.read_text(mod.path, ""), {"id": mod_id, "name": name}))


def _with_own_id(path: Path, old: str, new: str) -> bytes:
    """A mod's id is the `set` of its tiles, and begins the id of each ability, as in a move."""
    in_ability = re.compile(rf"(?<!\S){re.escape(old)}(?=/[^/.\s]+(\s|$))")
    sets = {*_places_of_sets(yaml_file.parse(yaml_file.read_text(path, ""), "", []))}

    def rewrite(place: Place, value: str) -> str:
        return new if place in sets and slug(value) == old else in_ability.sub(lambda _: new, value)

    return rewritten_yaml(path, "", rewrite)


def _places_of_sets(node: Any) -> Iterator[Place]:
    if isinstance(node, dict):
        yield from (each.place for each in as_list(node.get("set")) if isinstance(each, Text))
    for part in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _places_of_sets(part)
