"""A game as JSON. Its position is a step's path, so it outlives changes to the compiler."""

from functools import lru_cache
from typing import Any

from facedown.engine.abilities import moves_at
from facedown.engine.chance import Chance
from facedown.engine.errors import SaveError
from facedown.engine.grid import bits
from facedown.engine.history import EVENTS, EVERYONE, Chapter, Record, records_since
from facedown.engine.kit import EMPTY, UNKNOWN, Json
from facedown.engine.position import FIELDS, faces_of, put_faces
from facedown.engine.program import Rules
from facedown.engine.seating import alternating
from facedown.engine.shapes import read, write
from facedown.engine.state import State
from facedown.engine.zones import Region

FORMAT = 3

_STORED = {name: field.stored for name, field in FIELDS.items() if field.stored}
_STANDARD_KEYS = ("cells", "face_up", "stacks", "areas", "hidden", "out")
_EVENT_SHAPES = {
    "side": "side", "seat": "seat", "turn": "count", "at": "cell", "from": "cell", "to": "cell",
    "tile": "face", "face_up": "flag", "swapped": "flag", "cells": "cells", "value": "json",
    "position": "number", "round": "count", "length": "count", "secrets": "json",
    "chosen": "side", "pieces": "json", "clues": "clue*", "winners": "seat*",
    "under": "flag", "seems": "cell",
}  # fmt: skip
_BOOKKEEPING = dict.fromkeys(("first_event", "secrets", "hidden_tracks"))
_VARIABLE_TYPES: dict[str, Any] = {"cells": int, "number": int | float, "side": list}


def dump(state: State, events: bool) -> Json:
    """`state` as JSON. Without `events` only their number is kept, so the size stays flat."""
    records = records_since(state.past, state.log, 0) if events else []
    return {
        "format": FORMAT,
        "faces": _face_names(state.rules),
        "seats": write("json", state.seats),
        **_write_tiles(state),
        **{name.lstrip("_"): write(shape, getattr(state, name)) for name, shape in _STORED.items()},
        "first_event": state.events - len(records),
        "events": [write("json", _storable(record)) for record in records],
    }


def _storable(record: Record) -> Record:
    return (*record[:-1], dump_table(record[-1])) if record[0] == "scene" else record


def dump_table(table: State) -> Json:
    """The table at the start of a scene, less all that is as on an empty one."""
    blank, seats = _blank_table(table.rules, table.seats), write("json", table.seats)
    changed = {n: shape for n, shape in _STORED.items() if getattr(table, n) != getattr(blank, n)}
    changed.pop("chance", None)  # a scene is replayed with chance of its own
    return {
        "seats": seats,
        "tiles": [[cell, int(table._faces[cell])] for cell in bits(table.occupied)],
        "face_up": write("cells", table.showing),
        **{name: write(shape, getattr(table, name)) for name, shape in changed.items()},
    }


def restore_table(rules: Rules, data: Json) -> State:
    """What `dump_table` wrote. Raises ValueError, TypeError or LookupError if that is damaged."""
    table = _blank_table(rules, _seats(data["seats"])).copy()
    for written, face in data["tiles"]:
        cell = read("cell", written, table)
        table._faces[cell] = UNKNOWN if face == UNKNOWN else read("face", face, table)
        table.occupied |= 1 << cell
    table.showing = read("cells", data["face_up"], table)
    for name in _STORED.keys() & data.keys():
        setattr(table, name, read(_STORED[name], data[name], table))
    return table


@lru_cache(maxsize=16)
def _blank_table(rules: Rules, seats: tuple[tuple[int, ...], ...]) -> State:
    return State(rules, seats, Chance(0))


def is_same_position(first: State, second: State) -> bool:
    """Whether play goes on alike. Releases differ in their words, and in noting who saw what."""
    return _essentials(first) == _essentials(second)


def _essentials(state: State) -> Json:
    result = state.result and (state.result.winners, state.result.ending)
    frames = [frame._replace(shown_to=EVERYONE) for frame in state.frames]
    return {**dump(state, events=False), **_BOOKKEEPING, "result": result, "frames": frames}


def restore(rules: Rules, data: Json) -> State:
    """The state that `dump` wrote."""
    try:
        if data["format"] > FORMAT:
            raise SaveError(f"This game has format {data['format']}; only {FORMAT} can be read.")
        state = State(rules, _seats(data["seats"]), Chance(0))
        if data["faces"] != _face_names(rules) or len(data["cells"]) != rules.kit.grid.size:
            raise SaveError("This game was played with other tiles or another grid.")
        _fill(state, data)
        _verify(state)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise SaveError(
            f"This game is damaged, or does not fit its rules ({type(error).__name__}: {error})."
        ) from error
    return state


def _write_tiles(state: State) -> Json:
    """The standard zones have keys of their own, and the declared ones go under `zones`."""
    standard = {key: getattr(state, key) for key in _STANDARD_KEYS}
    declared = {
        region.name: {
            "tiles": faces_of(state, region),
            "face_up": (state.showing & region.cells) >> region.first,
        }
        for region in state.layout.declared
    }
    tiles: Json = write("json", {**standard, "zones": declared})
    return tiles


def _read_tiles(state: State, data: Json) -> None:
    def lay(region: Region, faces: Any, face_up: int) -> None:
        faces = [EMPTY if face == EMPTY else read("face", face, state) for face in faces]
        put_faces(state, region, faces, face_up)

    layout = state.layout
    lay(layout.grid, data["cells"], read("count", data["face_up"], state))
    lay(layout.out, data["out"], ~0)
    for stack, faces in zip(layout.stacks, data["stacks"], strict=True):
        lay(stack, faces[::-1], 0)
    for area, faces, hidden in zip(layout.areas, data["areas"], data["hidden"], strict=True):
        lay(area, faces, ~read("count", hidden, state))
    for region in layout.declared:
        stored = data["zones"][region.name]
        lay(region, stored["tiles"], read("count", stored["face_up"], state))


def _seats(data: Any) -> tuple[tuple[int, ...], ...]:
    seats = alternating([*map(len, data)])
    if write("json", seats) != data or not all(seats):
        raise ValueError("its seats are not those of a game")
    return seats


def _fill(state: State, data: Json) -> None:
    _read_tiles(state, data)
    for name, shape in _STORED.items():
        key, blank = name.lstrip("_"), getattr(state, name)
        try:
            value = read(shape, data[key], state)
        except ValueError as error:
            raise ValueError(f"in '{key}', {error}") from None
        if blank and shape != "abilities*" and _outline(value) != _outline(blank):
            raise ValueError(f"its '{key}' are not those of the game")
        setattr(state, name, value)
    records = [_record(record, state) for record in read("json*", data["events"], state)]
    state.past = Chapter(None, read("count", data["first_event"], state), records)


def _outline(value: Any) -> Any:
    """What a field has in common with its blank: its names, and an entry for each side."""
    if type(value) is tuple:
        return [_outline(item) for item in value]
    return set(value) if isinstance(value, dict) else None


def _record(data: Any, state: State) -> Record:
    kind, audience, *values = data
    table = [restore_table(state.rules, values.pop())] if kind == "scene" else []
    shapes = [_EVENT_SHAPES.get(field, "text") for field in EVENTS[kind].fields if field != "table"]
    pairs = zip(("audience", *shapes), (audience, *values), strict=True)
    return (kind, *(read(shape, value, state) for shape, value in pairs), *table)


def _verify(state: State) -> None:
    """What no single value shows."""
    if len(state.abilities) != len(state.seats):
        raise ValueError("its pieces do not fit together")
    if any(not state.occupied >> cell & 1 for _, cell in state.peeks):
        raise ValueError("a side looks at a tile that is not there")
    for name, value in state._variables.items():
        wanted = _VARIABLE_TYPES.get(state.rules.variables.get(name.partition(" ")[0], ""))
        if wanted and value is not None and not isinstance(value, wanted):
            raise ValueError(f"the variable '{name}' holds {value!r:.40}")
    if state.result is None:
        state.moves = moves_at(state, state.at)
        if not state.moves:
            raise ValueError("nobody has a move")


def _face_names(rules: Rules) -> list[str]:
    return [f"{tile.art}/{tile.type}" for tile in rules.kit.tiles]
