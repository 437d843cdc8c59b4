"""Finds the mods that have the id of a new one, and renames that to stand beside them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from facedown.authoring.sharing.bundle import essence
from facedown.authoring.sharing.installed_files import holdings, kept_beside
from facedown.authoring.sharing.needs import Needs
from facedown.authoring.yaml_edits import rewritten_yaml, with_keys
from facedown.engine.errors import FacedownError, Place
from facedown.engine.kit import Json
from facedown.language.nodes import Text, as_list, slug
from facedown.loading.files import yaml_file
from facedown.loading.files.source import Source, scenario_files, title_from
from facedown.loading.files.writing import write_file
from facedown.loading.library import Library, free_title
from facedown.loading.media.files import prepared
from facedown.loading.media.kinds import MediaError
from facedown.loading.media.named import media_paths

_LONGEST_ID = 36


@dataclass(frozen=True)
class Namesake:
    """One that has the id, or had it until it was kept beside another."""

    id: str
    name: str
    is_replaceable: bool
    """Whether it is in the mods folder."""
    is_own_work: bool


def rivals_of(mod: Source, library: Library) -> list[Namesake]:
    """The one that has the id comes first."""
    titles, found = library.titles(), []
    for mod_id in (mod.id, *kept_beside(mod.id)):
        held = holdings(mod_id, library.catalog)
        if held or mod_id in titles:
            name = titles.get(mod_id, title_from(mod_id))
            found.append(Namesake(mod_id, name, bool(held), any(each.own_work for each in held)))
    return found


def is_same(mod: Source, rival: Namesake, library: Library) -> bool:
    """Whether both are one game, but for the id and the name that keeping both gave it."""
    with suppress(FacedownError, MediaError):
        other = library.find(rival.id)
        new, old = (essence(each, library.catalog) for each in (mod, other))
        is_alike = new == old if other.id == mod.id else _nameless(new) == _nameless(old)
        return is_alike and _media_of(mod, library) == _media_of(other, library)
    return False


def free_id(mod: Source, library: Library) -> str:
    """One that hides no set, not even one inside the pack."""
    taken = {*library.titles(), *(each.id for each in Needs(library.catalog).follow(mod))}
    ids = (f"{mod.id[:_LONGEST_ID].rstrip('-')}-{number}" for number in count(2))
    return next(each for each in ids if each not in taken and not holdings(each, library.catalog))


def free_name(name: str, library: Library) -> str:
    """The name itself if no mod has it, and else with a number."""
    return free_title(name, {title.casefold() for title in library.titles().values()})


def _media_of(mod: Source, library: Library) -> list[bytes]:
    """Its pictures and sounds, which `essence` knows only by their names."""
    document = library.composer.resolve(mod).document
    return [prepared(path).data for path in media_paths(document)]


def _nameless(document: Json) -> str:
    rest = {key: value for key, value in document.items() if key not in ("id", "name")}
    opening = json.dumps(document["id"]).removesuffix('"')
    text = json.dumps(rest, sort_keys=True)
    return text.replace(f'"set": {opening}"', '"set": ""').replace(f"{opening}/", '"/')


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
