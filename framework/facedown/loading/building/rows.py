"""Finds the rows that tiles were written in, and the faces that stand in several."""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from facedown.engine.tile import Look, Tile
from facedown.language.formula_terms import is_formula
from facedown.language.nodes import Map, Text, place_of, slug
from facedown.loading.media.files import contents_of
from facedown.loading.migrations.spellings import noted_traits

_RULES = ("setup", "round", "turn", "routines", "abilities", "draft", "end", "zones", "pass_over")
_NAMING_A_TILE = ("art", "type", "is")


class PairArt(Text):
    """The art of a tile that `pairs` made. Its place is that of the pair."""

    __slots__ = ("entry",)
    entry: tuple[object, int]
    """What stands for its pair, and which of the pair's entries it is."""


class Standing(NamedTuple):
    """Where one entry under `tiles` stands."""

    row: str
    """The art of its row, or nothing if the game leaves that row out."""
    like: int
    """The entry whose tile it is, as nobody can tell the two apart. Mostly its own."""


def standings(
    document: Map, tiles: Mapping[int, Tile], looks: Mapping[str, Look]
) -> dict[int, Standing]:
    """For `tiles`, which are by the number of their entry in `document`."""
    entries, named = document.get("tiles") or [], _named_by_rules(document)
    seen = _appearances(tiles, looks)
    rows = _rows(entries, tiles, seen, named)
    faces: dict[int, Hashable] = {n: (seen[n], _meaning(tile, named)) for n, tile in tiles.items()}
    # A word in a list stands for the tile of that name that shows more.
    dressed = {
        tile.name: faces[n]
        for n, tile in reversed([*tiles.items()])
        if seen[n].name == tile.name and faces[n] != (_Appearance(tile.name), None)
    }
    listed = {n for n in tiles if isinstance(entries[n].get("art"), PairArt)}
    alike: dict[Hashable, list[int]] = {}
    for number in sorted(tiles, key=listed.__contains__):
        face, name = faces[number], tiles[number].name
        is_a_word = number in listed and face == (_Appearance(name), None)
        alike.setdefault(dressed.get(name, face) if is_a_word else face, []).append(number)
    if goes_by_rows_alone(document):
        kept = _sharing_no_face(rows, alike.values())
        return {n: Standing(row if row in kept else "", n) for n, row in rows.items()}
    found = {number: Standing(rows[number], number) for number in tiles}
    for face, numbers in alike.items():
        if len({rows[number] for number in numbers}) > 1:
            first = next(number for number in numbers if faces[number] == face)
            found.update({number: Standing(rows[number], first) for number in numbers})
    return found


def goes_by_rows_alone(document: Map) -> bool:
    """Whether the rules need each tile to be of just one row.

    That is so where a zone takes its share of each row, or tiles are compared only by a noted art.
    """
    is_typed = any(tile.get("type") for tile in document.get("tiles") or ())
    traits = ("art",) if is_typed else ("art", "type")
    holdings = (zone.get("holds") for zone in document.get("zones", {}).values() if zone)
    if any(isinstance(holds, Map) and holds.get("by") in traits for holds in holdings):
        return True
    words = [*_fields([document.get(key) for key in _RULES])]
    is_noted = any(trait in traits for word, given in words for trait in _noted(word, given))
    return is_noted and not any(word in ("same", "like") for word, _ in words)


def _noted(word: str, given: Any) -> list[str]:
    """The traits that a step puts into variables."""
    if not isinstance(given, Map):
        return []
    if word != "set":
        return noted_traits(word, given)
    return [each.rpartition(".")[2] for each in given.values() if is_formula(each)]


def _sharing_no_face(rows: Mapping[int, str], alike: Iterable[list[int]]) -> set[str]:
    """Of rows that share a face, the first."""
    faces: dict[str, set[int]] = {row: set() for row in rows.values()}
    for face, numbers in enumerate(alike):
        for number in numbers:
            faces[rows[number]].add(face)
    kept, used = set(), set[int]()
    for row, own in faces.items():
        if used.isdisjoint(own):
            kept.add(row)
            used |= own
    return kept


def in_row(tile: Tile, art: str) -> Tile:
    """`tile` with the art of its row."""
    if art == tile.art:
        return tile
    return replace(tile, art=art, type=art if tile.type == tile.art else tile.type)


class _Appearance(NamedTuple):
    """All that a player can see or hear of a tile."""

    name: str
    symbol: str = ""
    colour: str = ""
    scene: tuple[tuple[str, str], ...] = ()
    picture: Hashable = ""
    sound: Hashable = ""


def _appearances(tiles: Mapping[int, Tile], looks: Mapping[str, Look]) -> dict[int, _Appearance]:
    """Files are compared by their content, but only where nothing else tells tiles apart."""
    seen, rivals = {}, dict[Hashable, list[int]]()
    for number, tile in tiles.items():
        own, shared = tile.look, looks.get(tile.art if tile.type == tile.art else "") or Look()
        picture, sound = own.picture or shared.picture, own.sound or shared.sound
        is_nameless = (own.unlabelled or shared.unlabelled) and (picture or sound)
        seen[number] = each = _Appearance(
            "" if is_nameless else tile.name,
            own.symbol or shared.symbol,
            own.colour or shared.colour,
            tuple(sorted(own.scene.items())),
            picture,
            sound,
        )
        if picture or sound:
            rivals.setdefault((each[:4], *tile.traits.items()), []).append(number)
    for numbers in (numbers for numbers in rivals.values() if len(numbers) > 1):
        content = contents_of(str(path) for n in numbers for path in seen[n][4:])
        for number in numbers:
            picture, sound = map(str, seen[number][4:])
            seen[number] = seen[number]._replace(picture=content[picture], sound=content[sound])
    return seen


def _meaning(tile: Tile, named: Container[str]) -> Hashable:
    """What rules can tell tiles apart by, even if players cannot."""
    own_type = tile.type if tile.type != tile.art else None
    meaning = own_type, frozenset(tile.traits.items()), tile.art in named and tile.art
    return meaning if any(meaning) else None


def _rows(
    entries: Sequence[Map],
    tiles: Mapping[int, Tile],
    seen: Mapping[int, _Appearance],
    named: Container[str],
) -> dict[int, str]:
    """Tiles of one art are a row, unless two files each have a whole pair under that art."""
    by_art: dict[str, dict[str, list[int]]] = {}
    for number, tile in tiles.items():
        file = place_of(entries[number].get("set"), entries[number].place).file
        by_art.setdefault(tile.art, {}).setdefault(file, []).append(number)
    rows, taken = {number: tile.art for number, tile in tiles.items()}, set(by_art)
    for art, files in by_art.items():
        if len(files) == 1 or art in named:
            continue
        groups = [*files.values()]
        # Where one file has a tile of that name, the art of another file's tiles points at it.
        owners = [g for g in groups if any(slug(tiles[n].name) == art for n in g)] or groups
        for group in [g for g in owners if len({seen[n] for n in g}) > 1][1:]:
            spare = next(each for n in count(2) if (each := f"{art}-{n}") not in taken)
            taken.add(spare)
            rows.update(dict.fromkeys(group, spare))
    return rows


def _named_by_rules(document: Map) -> set[str]:
    """The arts that mean something by themselves."""
    faces = (face for die in document.get("dice", {}).values() for face in die)
    names = [*document.get("abilities", ()), *faces]
    for key, value in _fields([document.get(key) for key in _RULES]):
        if key in _NAMING_A_TILE or key == "fixed":
            names += value if isinstance(value, list | dict) else [value]
    return {slug(name) for name in names if isinstance(name, str)}


def _fields(node: Any) -> Iterator[tuple[str, Any]]:
    """Every key with its value, however deeply it is nested."""
    if isinstance(node, dict):
        yield from node.items()
    if isinstance(node, list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _fields(child)
