"""Makes tiles of `pairs`, with arts such that just the right ones match."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import PureWindowsPath
from typing import Any

from facedown.engine.errors import Place
from facedown.language.nodes import (
    Map,
    Seq,
    Text,
    map_at,
    one_line,
    place_of,
    seq_at,
    shown,
    slug,
    text_at,
)
from facedown.language.problems import fault
from facedown.loading.files.pair_lists import Pair
from facedown.loading.files.sheets import is_sheet
from facedown.loading.media.kinds import is_picture
from facedown.loading.merging.patching import entry_id

_BACK = "back"  # its look is the back of every tile
_NAME_ROOM = 74  # of a name's 80 characters, so that a number can follow


class PairArt(Text):
    """The art of a tile that `pairs` made. Its place is that of the pair."""

    __slots__ = ("faces",)
    faces: tuple[str, ...]


def listed_pair(item: Any, at: Place) -> Pair:
    """The two faces of an item in the list of pairs that is `at` this place."""
    faces, at = item if isinstance(item, list) else [item, item], place_of(item, at)
    if len(faces) != 2 or any(isinstance(face, Map | Seq) for face in faces):
        advice = "Text with a comma or a colon in it needs quotes."
        raise fault(at, f"A pair is one face, or two as in [dog, Hund]. {advice}")
    for face in faces:
        if face is None or not face.strip():
            advice = " The word 'null' needs quotes." if face is None else ""
            raise fault(place_of(face, at), f"A face cannot be empty.{advice}")
        if is_sheet(face):
            raise fault(face.place, f"A sheet is named without a list: {shown(f'pairs: {face}')}.")
    first, second = (text_at(one_line(face), face.place) for face in faces)
    return first, second


def tiles_of_pair(pair: Pair) -> list[Map]:
    """One entry for each face, as yet without an art."""
    first, second = map(_tile, pair)
    if pair[0] != pair[1]:
        return [first, second]
    return [map_at([*first.items(), ("copies", text_at("2", first.place))], first.place)]


def _tile(face: Text) -> Map:
    if not is_picture(face):
        return map_at([("name", face)], face.place)
    name = PureWindowsPath(face).stem[:_NAME_ROOM]  # which splits at either kind of slash
    fields = {"name": name, "picture": face, "label": "false"}
    return map_at(((key, text_at(text, face.place)) for key, text in fields.items()), face.place)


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
