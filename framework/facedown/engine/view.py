"""Turns what a seat knows into the JSON that front ends draw."""

from collections.abc import Mapping
from dataclasses import asdict

from facedown.engine.abilities import is_offer
from facedown.engine.endings import scores_of
from facedown.engine.history import spot_json
from facedown.engine.kit import EMPTY, Json
from facedown.engine.looking import looking_as
from facedown.engine.position import ASKING
from facedown.engine.spots import faces_of
from facedown.engine.state import State
from facedown.engine.variables import fill_in, plain_variables
from facedown.engine.zones import Region


def view_of(known: State) -> Json:
    """The view. `known` comes from `known_to`, so nothing here can tell a secret."""
    kit, over = known.rules.kit, known.result is not None
    names, stacks = kit.grid.names, known.stacks
    return {
        "name": known.rules.name,
        "rows": kit.grid.rows,
        "columns": kit.grid.columns,
        "grid": {name: _cell(known, cell) for cell, name in enumerate(names)},
        "zones": [_zone(known, region) for region in known.layout.declared],
        "stacks": [len(stack) for stack in stacks],
        "stack_tops": [_tile(known, stack[0]) if stack else None for stack in stacks],
        "peeks": [
            {"side": side, "at": spot_json(known.layout, spot)} for side, spot in known.peeks
        ],
        "out": [_tile(known, face) for face in known.out],
        "markers": _markers(known, None),
        "tracks": _shown(known, known.tracks),
        "track_lengths": _shown(known, {name: track.length for name, track in kit.tracks.items()}),
        "dice": {d: {"faces": list(kit.dice[d]), "last": last} for d, last in known.dice.items()},
        "variables": plain_variables(known),
        "sides": [_side(known, side) for side in range(len(known.seats))],
        "turn": known.turn,
        "round": known.round if known.rules.round else None,
        "direction": known.order.direction,
        "seat": None if over else known.seat,
        "using": known.frame.slot if known.frame and not over else None,
        "prompt": None if over else prompt_of(known),
        "secret_choice": not over and known.at.asker.is_secret(known),
        "moves": [{"move": move, "target": target_of(known, move)} for move in known.moves],
        "result": None if known.result is None else asdict(known.result),
    }


def _tile(known: State, face: int) -> Json | None:
    tile = known.tile(face)
    return None if tile is None else tile.to_json()


def _cell(known: State, cell: int) -> Json | None:
    if known._faces[cell] == EMPTY:
        return None
    return {
        "face_up": bool(known.showing >> cell & 1),
        "locked": bool(known.locked >> cell & 1),
        "tile": _tile(known, known._faces[cell]),
    }


def _zone(known: State, region: Region) -> Json:
    zone, board = region.zone, region.board
    cells = range(region.first, region.first + len(faces_of(known, region)))
    return {
        "name": zone.name,
        "title": zone.title,
        "owner": region.owner,
        "shape": zone.shape,
        "seen_by": zone.seen_by,
        "shown": zone.shown,
        "rows": board.rows if board else None,
        "columns": board.columns if board else None,
        "names": [known.layout.name(cell) for cell in cells],
        "places": [_cell(known, cell) for cell in cells],
    }


def _markers(known: State, side: int | None) -> Json:
    """The shared markers, or one side's own."""
    kit = known.rules.kit
    names = (name for name in kit.markers if (name in kit.pawns) == (side is not None))
    cells = {name: known.marker_at(name, side or 0) for name in names}
    return {name: cell if cell is None else known.layout.name(cell) for name, cell in cells.items()}


def _shown(known: State, by_track: Mapping[str, object]) -> Json:
    tracks = known.rules.kit.tracks
    return {name: value for name, value in by_track.items() if not tracks[name].hidden}


def _side(known: State, side: int) -> Json:
    held, area = known.abilities[side], known.layout.areas[side]
    return {
        "seats": list(known.seats[side]),
        "area": _area(known, area),
        "abilities": {slot: slot in known.active[side] for slot in held},
        "ability_texts": {s: {"id": a.id, "name": a.name, "text": a.text} for s, a in held.items()},
        "tracks": _shown(known, known.side_tracks[side]),
        "markers": _markers(known, side),
        "playing": side not in known.order.dropped,
        "scores": dict(known.result.scores[side]) if known.result else scores_of(known, side),
    }


def _area(known: State, area: Region) -> list[Json]:
    """Where arts do not tell which tiles go together, each face-up one says its `group`."""
    faces, matching = faces_of(known, area), known.rules.kit.matching()
    held: list[Json] = [
        {"face_up": bool(known.showing >> cell & 1), "tile": _tile(known, face)}
        for cell, face in enumerate(faces, area.first)
    ]
    if matching.tangled:
        shown = [
            n for n, face in enumerate(faces) if held[n]["face_up"] and face in matching.tangled
        ]
        groups = {index: index for index in shown}
        for each in matching.sets([faces[n] for n in shown], max(known.rules.kit.deal.alike, 2)):
            groups.update({shown[n]: shown[each[0]] for n in each})
        for index, first in groups.items():
            held[index]["group"] = f"set {first + 1}"
    return held


def prompt_of(known: State) -> str:
    """What is asked."""
    if not known.moves and known.at.asker.is_secret(known):
        return "Choose in secret"  # its wording may hang on the secret
    return fill_in(known, known.at.prompt) or known.at.asker.question(known)


def target_of(known: State, move: str) -> Json | None:
    """What is clicked to make a legal move."""
    if is_offer(known, known.at, move):
        return None if move == "skip" else {"ability": move.removeprefix("use ")}
    with looking_as(known, ASKING):
        return known.at.asker.target(known, move)
