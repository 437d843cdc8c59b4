"""Reads everything that is in the box, and who can play."""

from dataclasses import replace
from typing import Any

from facedown.engine.deal import Deal, Lot
from facedown.engine.grid import MAX_SIDE, Grid
from facedown.engine.kit import BUILT_IN_TRAITS, Kit, Track
from facedown.engine.seating import Players, Teams
from facedown.language.nodes import Map, key_place, slug
from facedown.language.problems import Problem, fault
from facedown.language.values import Problems, read_flag, read_one_of, read_text
from facedown.loading.building.layout import optional_integer, read_layout
from facedown.loading.building.tiles import read_look, read_tiles

MAX_PLAYERS = 32
_MAX_TRACK = 10**6


def optional_flag(fields: Any, key: str, default: bool = False) -> bool:
    """A flag that may be left out."""
    node = (fields or {}).get(key)
    return default if node is None else read_flag(node, fields.place)


def read_kit(document: Map, slots: tuple[str, ...], problems: Problems) -> Kit:
    """The pieces. A faulty one gives way to a stand-in, so that the rules can be checked too."""
    faults = len(problems)
    tiles, deck = read_tiles(document.get("tiles") or [], problems)
    if not deck and not problems:
        problems.append(Problem(key_place(document, "tiles"), "This game has no tiles."))
    deal = Deal((Lot(tuple((face,) for face in deck), len(deck)),) if deck else ())
    grid, stacks = Grid(MAX_SIDE, MAX_SIDE, MAX_SIDE**2), int(bool(document.get("stacks")))
    if deck and len(problems) == faults:
        with problems.noted():
            deal, grid, stacks = read_layout(document, tiles, deck)
    looks = {str(n): read_look(look, problems) for n, look in document.get("looks", {}).items()}
    markers, tracks, dice = {}, {}, {}
    for name, fields in document.get("markers", {}).items():
        markers[str(name)] = False
        with problems.noted():
            markers[name] = optional_flag(fields, "locks")
    for name, fields in document.get("tracks", {}).items():
        tracks[str(name)] = Track()
        with problems.noted():
            length = optional_integer(fields, "length", 1, _MAX_TRACK)
            low = optional_integer(fields, "min", -_MAX_TRACK, length or _MAX_TRACK)
            start = optional_integer(fields, "start", low or 0, length or _MAX_TRACK)
            start = max(low or 0, 0) if start is None else start
            tracks[name] = Track(length, start, optional_flag(fields, "per_side"), low)
    kit = Kit(tiles, deal, grid, stacks, markers, tracks, {}, slots, looks)
    for name, faces in document.get("dice", {}).items():
        dice[str(name)] = tuple(slug(face) for face in faces if isinstance(face, str))
        with problems.noted():
            dice[name] = _die(faces, kit, document)
    return replace(kit, dice=dice)


def _die(written: Any, kit: Kit, document: Map) -> tuple[str, ...]:
    faces: list[str] = []
    named = {slug(face) for face in written if isinstance(face, str)}
    traits = dict.fromkeys((*BUILT_IN_TRAITS, *(key for tile in kit.tiles for key in tile.traits)))
    for face in written:
        if not isinstance(face, Map):
            faces.append(slug(read_text(face, written.place)))
            continue
        trait = read_one_of(face["each"], face.place, "trait", traits)
        values = [slug(str(value)) for value in kit.values(trait)]
        if clash := named.intersection(values):
            message = (
                f"'{min(clash)}' is both a face of the die and the {trait} of a tile. Rename one."
            )
            raise fault(face.place, message, document["tiles"].place)
        faces += values
    if not faces:
        raise fault(written.place, "A die needs at least one face.")
    return tuple(faces)


def read_players(fields: Any) -> Players:
    """Who can play."""
    fewest = optional_integer(fields, "min", 1, MAX_PLAYERS) or 1
    most = optional_integer(fields, "max", fewest, MAX_PLAYERS) or max(8, fewest)
    usual = optional_integer(fields, "default", 1, MAX_PLAYERS) or 2
    teams = None
    if rule := (fields or {}).get("teams"):
        least = optional_integer(rule, "min", 1, MAX_PLAYERS) or 2
        teams = Teams(
            optional_integer(rule, "from", 1, MAX_PLAYERS) or 4,
            least,
            optional_integer(rule, "max", least, MAX_PLAYERS) or least,
        )
    return Players(fewest, most, max(fewest, min(usual, most)), teams)
