"""A design's pairs as the `tiles` of a mod, and back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, cycle, islice

from facedown.authoring.maker.design import KEPT_KEYS, Design, DesignFace, Pair
from facedown.engine.kit import Json
from facedown.language.nodes import Map, as_integer, plain, slug, tidy_lines
from facedown.language.values import is_variable, optional_flag
from facedown.loading.merging.patching import entry_id
from facedown.presenting.looks import BACK

FilesOf = Callable[[DesignFace], dict[str, str]]
"""Gives the paths of a face's `picture` and `sound`."""


def tile_entries(
    design: Design, copies: int = 2, reserved: Iterable[str] = (), files: FilesOf | None = None
) -> list[Json]:
    """An entry for each face, and `copies` tiles for each pair. No art is one of `reserved`."""
    taken, entries = {BACK, *reserved}, []
    for pair, names in zip(design.pairs, design.names(), strict=True):
        taken.add(art := _unused_art(str(pair[0].more.get("art", names[0])), taken))
        for face, name, share in zip(pair, names, _shares(pair, copies), strict=True):
            entry: Json = {
                # A bare `$rows` would stand for an option. The space is not part of the name.
                "name": f"{name} " if is_variable(name) else name,
                **face.more,
                "art": art if len(pair) > 1 or art != slug(name) else None,
                "copies": share if share > 1 else None,
                "language": face.language if face.language and face.shows_text else None,
                **(files(face) if files else {}),
                "label": None if face.shows_text or face.is_blank else False,
            }
            entries.append({key: value for key, value in entry.items() if value is not None})
    return entries


def rows_of(tiles: Iterable[Map], copies: int) -> list[list[Map]] | None:
    """The entries of each pair, if they are such as `tile_entries` makes with these `copies`.

    Pairs that share a face may have been written with one art, one after the other.
    """
    by_art: dict[str, list[list[Map]]] = {}
    for tile in tiles:
        rows = by_art.setdefault(entry_id(tile, "tile"), [[]])
        if sum(_copies_in(rows[-1])) >= copies:
            rows.append([])
        rows[-1].append(tile)
    for rows in by_art.values():
        faces = Counter(name for row in rows for name in {*map(_likeness, row)})
        for row in rows:
            is_linked = len(rows) == 1 or any(faces[_likeness(tile)] > 1 for tile in row)
            if not is_linked or len(row) > 2 or _copies_in(row) != [*_shares(row, copies)]:
                return None
    return [row for rows in by_art.values() for row in rows]


def _copies_in(row: list[Map]) -> list[int]:
    return [as_integer(tile.get("copies") or "1") or 0 for tile in row]


def _likeness(tile: Map) -> str:
    return str(tile.get("picture") or tile["name"])


def face_of(tile: Map) -> DesignFace:
    """An entry as a face, less its picture and its sound."""
    more = {str(key): plain(value) for key, value in tile.items() if key in KEPT_KEYS}
    more["art"] = entry_id(tile, "tile")  # rules may name it, so a new name does not change it
    return DesignFace(
        tidy_lines(tile["name"]),
        caption=optional_flag(tile, "label", True),
        language=str(tile.get("language") or ""),
        more=more,
    )


def _shares(pair: Pair | list[Map], copies: int) -> Iterator[int]:
    dealt = list(islice(cycle(range(len(pair))), copies))
    return map(dealt.count, range(len(pair)))


def _unused_art(name: str, taken: set[str]) -> str:
    wanted = slug(slug(name).lstrip("$")) or "tile"
    numbered = (slug(f"{wanted} {number}") for number in count(2))
    return next(art for art in chain([wanted], numbered) if art not in taken)
