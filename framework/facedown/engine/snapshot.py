"""A game as JSON. Its position is a step's path, so it outlives changes to the compiler."""

from dataclasses import asdict
from typing import Any

from facedown.engine.abilities import moves_at
from facedown.engine.chance import Chance
from facedown.engine.errors import SaveError
from facedown.engine.history import Chapter, records_since
from facedown.engine.kit import Json
from facedown.engine.position import EMPTY, Firing, Frame, Lock, Secret
from facedown.engine.program import Result, Rules
from facedown.engine.state import State

FORMAT = 1

# Fields that JSON holds as they are, but for tuples coming back as lists.
_PLAIN = (
    "face_up", "stacks", "areas", "hidden", "out", "peeks", "fated", "markers", "locked", "tracks",
    "side_tracks", "dice", "used", "turn", "turns_done", "rounds", "turn_side", "side",
    "extra_turn", "played", "idle",
)  # fmt: skip


def dump(state: State, events: bool) -> Json:
    """`state` as JSON. Without `events` only their number is kept, so the size stays flat."""
    count = (state.past.end if state.past else 0) + len(state.log)
    records = records_since(state.past, state.log, 0) if events else []
    frame, chance = state.frame, state.chance
    data: Json = _as_lists(
        {
            "format": FORMAT,
            "faces": _face_names(state.rules),
            "seats": state.seats,
            "chance": [str(chance.seed), chance.counter, str(chance.pool)],
            "cells": state.cells,
            **{field: getattr(state, field) for field in _PLAIN},
            "locks": state.locks,
            "abilities": [[ability.id for ability in held.values()] for held in state.abilities],
            "active": [sorted(active) for active in state.active],
            "frame": frame and [frame.slot, frame.back.path, frame.memo, frame.side],
            "firings": state.firings,
            "variables": state.variables,
            "secrets": state.secrets,
            "memo": state.memo,
            "at": state.at.path,
            "result": state.result and asdict(state.result),
            "first_event": count - len(records),
            "events": records,
        }
    )
    return data


def restore(rules: Rules, data: Json) -> State:
    """The state that `dump` wrote."""
    try:
        if data["format"] > FORMAT:
            raise SaveError(f"This game has format {data['format']}; only {FORMAT} can be read.")
        if data["faces"] != _face_names(rules) or len(data["cells"]) != rules.kit.grid.size:
            raise SaveError("This game was played with other tiles or another grid.")
        return _restore(rules, data)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise SaveError(
            f"This game is damaged, or does not fit its rules ({type(error).__name__}: {error})."
        ) from error


def _restore(rules: Rules, data: Json) -> State:
    seed, counter, pool = data["chance"]
    state = State(rules, _as_tuples(data["seats"]), Chance(int(seed), counter, int(pool)))
    state.stacks = ((),) * rules.kit.stacks
    for field in (
        "stacks",
        "areas",
        "hidden",
        "side_tracks",
        "abilities",
        "active",
        "markers",
        "tracks",
        "dice",
    ):
        blank, stored = getattr(state, field), data[field]
        if len(stored) != len(blank) or (isinstance(blank, dict) and set(stored) != set(blank)):
            raise ValueError(f"its '{field}' are not those of the game")
    for field in _PLAIN:
        setattr(state, field, _as_tuples(data[field]))
    state.cells = list(data["cells"])
    if not all(0 <= face < len(rules.kit.tiles) for face in _all_faces(state)):
        raise ValueError("it holds a tile that the rules do not have")
    state.filled = sum(1 << cell for cell, face in enumerate(state.cells) if face != EMPTY)
    state.locks = tuple(Lock(*lock) for lock in data["locks"])
    state.abilities = tuple(
        {rules.abilities[name].slot: rules.abilities[name] for name in held}
        for held in data["abilities"]
    )
    state.active = tuple(frozenset(active) for active in data["active"])
    if data["frame"]:
        slot, back, memo, side = data["frame"]
        state.frame = Frame(slot, rules.instructions[back], memo, side)
    state.firings = tuple(Firing(*firing) for firing in data["firings"])
    state.variables = dict(data["variables"])
    state.secrets = {name: Secret(*_as_tuples(secret)) for name, secret in data["secrets"].items()}
    state.memo = data["memo"]
    state.at = rules.instructions[data["at"]]
    state.past = Chapter(None, data["first_event"], list(_as_tuples(data["events"])))
    if data["result"]:
        state.result = Result(**data["result"])
    else:
        state.moves = moves_at(state, state.at)
        if not state.moves:
            raise ValueError("nobody has a move")
    return state


def _all_faces(state: State) -> list[int]:
    piles = (state.out, *state.stacks, *state.areas)
    return [*(face for face in state.cells if face != EMPTY), *(f for pile in piles for f in pile)]


def _face_names(rules: Rules) -> list[str]:
    return [f"{tile.art}/{tile.type}" for tile in rules.kit.tiles]


def _as_lists(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_as_lists(item) for item in value]
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    return value


def _as_tuples(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_as_tuples(item) for item in value)
    return dict(value) if isinstance(value, dict) else value
