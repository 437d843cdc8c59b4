"""Makes tiles of `pairs`, each pair with an art of its own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from facedown.engine.errors import Place
from facedown.language.nodes import (
    Map,
    Seq,
    map_at,
    seq_at,
    slug,
)
from facedown.loading.building.rows import PairArt
from facedown.loading.merging.patching import entry_id

_BACK = "back"  # its look is the back of every tile


def paired(tiles: list[Map]) -> list[Map]:
    """The tiles of one pair, with the art that its first face suggests."""
    art, pair = slug(slug(tiles[0]["name"])), object()
    return [_with_art(tile, art, tiles[0].place, (pair, n)) for n, tile in enumerate(tiles)]


def is_of_a_pair(tile: Any) -> bool:
    """Whether `pairs` made this tile."""
    return isinstance(tile, Map) and isinstance(tile.get("art"), PairArt)


def settle_arts(tiles: Seq, reserved: Iterable[str] = ()) -> Seq:
    """`tiles`, in which each pair has an art of its own, and none has a `reserved` one."""
    arts = [tile["art"] for tile in tiles if is_of_a_pair(tile)]
    if not arts:
        return tiles
    written = [tile for tile in tiles if entry_id(tile, "tile") and not is_of_a_pair(tile)]
    taken = {_BACK, *reserved, *(entry_id(tile, "tile") for tile in written)}
    invited = {(slug(tile["art"]), tile.get("set")) for tile in written if tile.get("art")}
    suggested = taken | set(arts)
    spare: dict[str, Iterator[str]] = {}
    settled: dict[object, str] = {}
    met: Counter[object] = Counter()
    result = seq_at(tiles, tiles.place)
    for index, tile in enumerate(tiles):
        if not is_of_a_pair(tile):
            continue
        art = name = tile["art"]
        met[art.entry] += 1  # a set that is named twice brings each pair twice
        if (pair := (art.entry[0], met[art.entry])) not in settled:
            if art in taken and (art, tile.get("set")) not in invited:
                name = next(spare.setdefault(art, _numbered_arts(art, suggested)))
            invited.discard((name, tile.get("set")))
            settled[pair] = name
            taken.add(name)
            suggested.add(name)
        result[index] = _with_art(tile, settled[pair], art.place, (pair, art.entry[1]))
    return result


def _numbered_arts(art: str, taken: set[str]) -> Iterator[str]:
    return (each for number in count(2) if (each := slug(f"{art} {number}")) not in taken)


def _with_art(tile: Map, name: str, place: Place, entry: tuple[object, int]) -> Map:
    art = PairArt(name)
    art.place, art.entry = place, entry
    return map_at([*tile.items(), ("art", art)], tile.place)
