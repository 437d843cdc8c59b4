"""Keeps tiles that show different pictures from passing for one another when sets are mixed."""

import re
from collections.abc import Container, Hashable, Iterable
from itertools import count
from typing import Any

from facedown.language.nodes import Map, Seq, Text, map_at, place_of, seq_at, slug, text_at
from facedown.loading.building.rows import PairArt
from facedown.loading.building.tiles import NAME_ROOM
from facedown.loading.media.files import contents_of
from facedown.loading.merging.pairs import is_of_a_pair
from facedown.loading.merging.patching import entry_id

_PHOTO = re.compile("photo-[0-9a-f]+")  # the arts of `new --pictures`, whose names are file names


class _NewArt(Text):
    """An art that stands in for the `written` one, which another set's picture has."""

    __slots__ = ("written",)
    written: str


def tell_apart(tiles: Seq) -> Seq:
    """`tiles`, with arts and names of their own for those that would else be confused."""
    pictured = {
        index: tile
        for index, tile in enumerate(tiles)
        if entry_id(tile, "tile") and "picture" in tile and isinstance(tile.get("name"), str)
    }
    if not pictured:
        return tiles
    apart = seq_at(tiles, tiles.place)
    _separate_arts(apart, {i: tile for i, tile in pictured.items() if not is_of_a_pair(tile)})
    _separate_names(apart, [index for index in pictured if _has_made_up_art(apart[index])])
    return apart


def numbered(name: str, taken: Container[str]) -> str:
    """`name`, or else `name 2` and so on. `taken` holds case-folded names."""
    if name.casefold() not in taken:
        return name
    names = (f"{name[:NAME_ROOM]} {number}" for number in count(2))
    return next(each for each in names if each.casefold() not in taken)


def _separate_arts(tiles: Seq, pictured: dict[int, Map]) -> None:
    """The first set keeps an art. Within one set, two pictures on one art are meant as a pair."""
    groups: dict[str, dict[tuple[str, str, str], list[int]]] = {}
    for index, tile in pictured.items():
        art, owner = entry_id(tile, "tile"), tile.get("set")
        file = place_of(owner, tile.place).file  # two folders may hold sets with one id
        written = getattr(tile.get("art"), "written", art)
        groups.setdefault(written, {}).setdefault((art, str(owner), file), []).append(index)
    taken = {entry_id(tile, "tile") for tile in tiles}
    for written, claims in groups.items():
        if len(claims) == 1:
            continue
        content = contents_of(tiles[i]["picture"] for each in claims.values() for i in each)
        shown: dict[str, set[Hashable]] = {}
        for (art, owner, _), indexes in claims.items():
            pictures = {content[tiles[index]["picture"]] for index in indexes}
            alike = (each for each, its in shown.items() if pictures <= its or its <= pictures)
            given = next(alike, None) or (_unused(owner, written, taken) if art in shown else art)
            shown.setdefault(given, set()).update(pictures)
            taken.add(given)
            for index in indexes if given != art else ():
                new = _NewArt(given)
                new.place, new.written = tiles[index].place, written
                tiles[index] = _with(tiles[index], "art", new)


def _separate_names(tiles: Seq, indexes: Iterable[int]) -> None:
    """The terminal shows only names, so two that are no pair must not read the same."""
    open_to_change = dict.fromkeys(indexes)
    named = [
        i for i, t in enumerate(tiles) if isinstance(t, Map) and isinstance(t.get("name"), str)
    ]
    holders: dict[str, str] = {}
    for index in sorted(named, key=open_to_change.__contains__):
        holders.setdefault(tiles[index]["name"].casefold(), entry_id(tiles[index], "tile"))
    renamed: dict[tuple[str, str], str] = {}
    for index in open_to_change:
        name, art = tiles[index]["name"], entry_id(tiles[index], "tile")
        if holders[name.casefold()] != art:
            if (name, art) not in renamed:
                renamed[name, art] = numbered(name, holders)
                holders[renamed[name, art].casefold()] = art
            tiles[index] = _with(tiles[index], "name", text_at(renamed[name, art], name.place))


def _has_made_up_art(tile: Map) -> bool:
    art = tile.get("art")
    return isinstance(art, _NewArt | PairArt) or bool(
        isinstance(art, str) and _PHOTO.fullmatch(art)
    )


def _unused(owner: str, art: str, taken: set[str]) -> str:
    arts = (slug(f"{owner} {art} {number if number > 1 else ''}") for number in count(1))
    return next(each for each in arts if each not in taken)


def _with(tile: Map, key: str, value: Any) -> Map:
    return map_at((*tile.items(), (key, value)), tile.place)
