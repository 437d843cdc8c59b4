"""Makes tiles of `pairs`, with arts such that just the right ones match."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from facedown.language.nodes import (
    Map,
    Seq,
    Text,
    map_at,
    seq_at,
    slug,
)
from facedown.loading.merging.patching import entry_id

_BACK = "back"  # its look is the back of every tile


class PairArt(Text):
    """The art of a tile that `pairs` made. Its place is that of the pair."""

    __slots__ = ("faces",)
    faces: tuple[str, ...]


def paired(tiles: list[Map]) -> list[Map]:
    """The tiles of one pair, with the art that its first face suggests."""
    art = PairArt(slug(slug(tiles[0]["name"])))
    art.place, art.faces = tiles[0].place, tuple(map(face_of, tiles))
    return [map_at([*tile.items(), ("art", art)], tile.place) for tile in tiles]


def is_of_a_pair(tile: Any) -> bool:
    """Whether `pairs` made this tile."""
    return isinstance(tile, Map) and isinstance(tile.get("art"), PairArt)


def face_of(tile: Map) -> str:
    """What a player sees of a tile: its picture, or else its name."""
    return str(tile.get("picture") or tile.get("name"))


def settle_arts(tiles: Seq, reserved: Iterable[str] = ()) -> Seq:
    """`tiles`, in which pairs share an art if they share a face, and only then.

    Nobody can tell the 7 of 2+5 from the 7 of 3+4, so each must match both sums. A and a, though,
    are different faces that suggest the same art. No pair gets a `reserved` one.
    """
    arts = [tile["art"] for tile in tiles if is_of_a_pair(tile)]
    if not arts:
        return tiles
    group_of = _groups(arts)
    written = [tile for tile in tiles if entry_id(tile, "tile") and not is_of_a_pair(tile)]
    taken = {_BACK, *reserved, *(entry_id(tile, "tile") for tile in written)}
    invited = {(slug(tile["art"]), tile.get("set")) for tile in written if tile.get("art")}
    settled: dict[str, str] = {}
    for tile in written:
        for face in (face_of(tile), tile.get("name")):
            if face in group_of:
                settled.setdefault(group_of[face], entry_id(tile, "tile"))
    suggested = taken | set(arts)
    spare: dict[str, Iterator[str]] = {}
    for tile in filter(is_of_a_pair, tiles):
        art = tile["art"]
        if (group := group_of[art.faces[0]]) not in settled:
            if art in taken and (art, tile.get("set")) not in invited:
                art = next(spare.setdefault(art, _numbered_arts(art, suggested)))
            invited.discard((art, tile.get("set")))
            settled[group] = art
            taken.add(art)
            suggested.add(art)
    return seq_at(
        (
            _with_art(t, settled[group_of[t["art"].faces[0]]]) if is_of_a_pair(t) else t
            for t in tiles
        ),
        tiles.place,
    )


def _groups(arts: list[PairArt]) -> dict[str, str]:
    """For each face, one that stands for all the faces that pairs link it to."""
    partners: dict[str, list[str]] = {}
    for art in arts:
        for face in art.faces:
            partners.setdefault(face, []).extend(art.faces)
    group_of: dict[str, str] = {}
    for first in partners:
        reached = [first]
        while reached:
            if (face := reached.pop()) not in group_of:
                group_of[face] = first
                reached += partners[face]
    return group_of


def _numbered_arts(art: str, taken: set[str]) -> Iterator[str]:
    return (each for number in count(2) if (each := slug(f"{art} {number}")) not in taken)


def _with_art(tile: Map, name: str) -> Map:
    art = PairArt(name)
    art.place, art.faces = tile["art"].place, tile["art"].faces
    return map_at([*tile.items(), ("art", art)], tile.place)
