"""Turns what a seat knows into the JSON that front ends draw."""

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


def view_of(known: State) -> Json:
    """The view. `known` comes from `known_to`, so nothing here can tell a secret."""
    kit, over = known.rules.kit, known.result is not None
    names, stacks = kit.grid.names, known.stacks
    return {
        "name": known.rules.name,
        "rows": kit.grid.rows,
        "columns": kit.grid.columns,
        "grid": {name: _cell(known, cell) for cell, name in enumerate(names)},
        "stacks": [len(stack) for stack in stacks],
        "stack_tops": [_tile(known, stack[0]) if stack else None for stack in stacks],
        "peeks": [
            {"side": side, "at": spot_json(known.layout, spot)} for side, spot in known.peeks
        ],
        "out": [_tile(known, face) for face in known.out],
        "markers": {m: None if cell is None else names[cell] for m, cell in known.markers.items()},
        "tracks": dict(known.tracks),
        "track_lengths": {name: track.length for name, track in kit.tracks.items()},
        "dice": {d: {"faces": list(kit.dice[d]), "last": last} for d, last in known.dice.items()},
        "variables": plain_variables(known),
        "sides": [_side(known, side) for side in range(len(known.seats))],
        "turn": known.turn,
        "seat": None if over else known.seat,
        "using": known.frame.slot if known.frame and not over else None,
        "prompt": None if over else _prompt(known),
        "secret_choice": not over and known.at.asker.secret,
        "moves": [{"move": move, "target": _target(known, move)} for move in known.moves],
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


def _side(known: State, side: int) -> Json:
    held, area = known.abilities[side], known.layout.areas[side]
    return {
        "seats": list(known.seats[side]),
        "area": [
            {"face_up": bool(known.showing >> cell & 1), "tile": _tile(known, face)}
            for cell, face in enumerate(faces_of(known, area), area.first)
        ],
        "abilities": {slot: slot in known.active[side] for slot in held},
        "ability_texts": {s: {"id": a.id, "name": a.name, "text": a.text} for s, a in held.items()},
        "tracks": dict(known.side_tracks[side]),
        "scores": dict(known.result.scores[side]) if known.result else scores_of(known, side),
    }


def _prompt(known: State) -> str:
    return fill_in(known, known.at.prompt) or known.at.asker.question(known)


def _target(known: State, move: str) -> Json | None:
    if is_offer(known, known.at, move):
        return None if move == "skip" else {"ability": move.removeprefix("use ")}
    with looking_as(known, ASKING):
        return known.at.asker.target(known, move)
