"""Finds parents that disagree, so that their order in `extends` never decides a rule."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from facedown.engine.errors import Place
from facedown.language.nodes import Map, as_list, key_place, place_of, plain, slug
from facedown.language.problems import Problem
from facedown.loading.files.source import Source
from facedown.loading.merging.patching import LISTS, RECORDS, SECTIONS, entry_id, is_whole_ability

Path = tuple[str, ...]


class Write(NamedTuple):
    """What a file says at one path."""

    value: Any
    place: Place


def conflicts(
    layers: Mapping[Source, Map], ancestors: Mapping[Source, set[Source]]
) -> Iterator[Problem]:
    """Places where two unrelated files differ, and no file that inherits from both decides."""
    unrelated = [
        (first, second)
        for first, second in combinations(layers, 2)
        if first not in ancestors[second] and second not in ancestors[first]
    ]
    if not unrelated:
        return
    writes = {source: dict(_writes(layer)) for source, layer in layers.items()}
    for first, second in unrelated:
        heirs = [source for source in layers if {first, second} <= ancestors[source]]
        for wide, path, one, other in _clashes(writes[first], writes[second]):
            if not any(prefix in writes[heir] for heir in heirs for prefix in _prefixes(wide)):
                heir = heirs[0].document
                yield Problem(
                    key_place(heir, "extends"),
                    f"The parents disagree about '{'.'.join(path)}': see {one.place} and "
                    f"{other.place}. Set '{'.'.join(wide)}' in this file to settle it.",
                )


def _clashes(
    first: dict[Path, Write], second: dict[Path, Write]
) -> Iterator[tuple[Path, Path, Write, Write]]:
    for ours, theirs in ((first, second), (second, first)):
        for path, write in ours.items():
            for prefix in _prefixes(path):
                if prefix not in theirs:
                    continue
                differ = ours is first and plain(write.value) != plain(theirs[prefix].value)
                if prefix != path or differ:
                    yield prefix, path, write, theirs[prefix]


def _prefixes(path: Path) -> list[Path]:
    return [path[:length] for length in range(1, len(path) + 1)]


def _writes(layer: Map) -> Iterator[tuple[Path, Write]]:
    for key, value in layer.items():
        if key in LISTS and isinstance(value, Map):
            yield from _patch_writes((key,), value, LISTS[key])
        elif key in SECTIONS:
            yield from _section_writes(key, value)
        elif key in (*RECORDS, "round") and value:
            yield from _field_writes((key,), value, nested=key != "round")
        else:
            yield (key,), Write(value, key_place(layer, key))


def _section_writes(section: str, entries: Map) -> Iterator[tuple[Path, Write]]:
    for name, value in entries.items():
        place = place_of(name, entries.place)
        if name == "remove":
            yield from (((section, slug(gone)), Write(None, place)) for gone in as_list(value))
        elif section == "options" and not isinstance(value, Map):
            yield (section, name, "default"), Write(value, place)
        elif not isinstance(value, Map) or (section == "abilities" and is_whole_ability(value)):
            yield (section, name), Write(value, place)
        elif section == "routines":
            yield from _patch_writes((section, name), value, "step")
        else:
            fields = _field_writes((section, name), value, nested=section == "looks")
            yield from (write for write in fields if write[0][-1] != "id")


def _patch_writes(path: Path, patch: Map, kind: str) -> Iterator[tuple[Path, Write]]:
    for name in as_list(patch.get("remove")):
        yield (*path, slug(name)), Write(None, name.place)
    for name, new in patch.get("replace", {}).items():
        yield (*path, slug(name)), Write(new, name.place)
    for name, fields in patch.get("change", {}).items():
        yield from _field_writes((*path, slug(name)), fields, nested=kind == "tile")
        for trait in fields.get("traits") or () if kind == "tile" else ():
            yield (*path, "traits", slug(trait), slug(name)), Write(None, name.place)
    for trait, rule in patch.get("traits", {}).items():
        yield (*path, "traits", slug(trait)), Write(rule, trait.place)
    for new in as_list(patch.get("add")):
        if name := entry_id(new, kind):
            yield (*path, name), Write(None if kind == "tile" else new, new.place)


def _field_writes(path: Path, fields: Map, nested: bool) -> Iterator[tuple[Path, Write]]:
    for key, value in fields.items():
        if nested and isinstance(value, Map):
            yield from _field_writes((*path, key), value, nested)
        else:
            yield (*path, key), Write(value, place_of(key, fields.place))
