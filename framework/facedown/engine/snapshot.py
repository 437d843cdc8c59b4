"""A game as JSON. Its position is a step's path, so it outlives changes to the compiler.

Each value is stored in a shape, and checked on reading, so damage shows at once. A shape is a name
from `_LEAVES` or `_RECORDS`, followed by any of `?` (or null), `*` (a list of these) and `:` (these
under names).
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from itertools import starmap
from typing import Any

from facedown.engine.chance import Chance
from facedown.engine.course.abilities import moves_at
from facedown.engine.errors import SaveError
from facedown.engine.grid import runs
from facedown.engine.history import EVENTS, EVERYONE, NOBODY, Chapter, Clue, Record, records_since
from facedown.engine.kit import Json
from facedown.engine.position import (
    FIELDS,
    Firing,
    Frame,
    Lock,
    Mark,
    Order,
    Position,
    Secret,
    faces_of,
    put_faces,
)
from facedown.engine.program import Result, Rules
from facedown.engine.seating import alternating
from facedown.engine.state import State
from facedown.engine.tile import EMPTY, UNKNOWN
from facedown.engine.zones import Region
from facedown.text.phrases import Phrase, plain

FORMAT = 3

_STORED = {name: field.stored for name, field in FIELDS.items() if field.stored}
_STANDARD_KEYS = ("cells", "face_up", "stacks", "areas", "hidden", "out")
_EVENT_SHAPES = {
    "side": "side", "seat": "seat", "turn": "count", "at": "cell", "from": "cell", "to": "cell",
    "tile": "face", "face_up": "flag", "swapped": "flag", "cells": "cells", "value": "json",
    "position": "number", "round": "count", "length": "count", "secrets": "json",
    "chosen": "side", "pieces": "json", "clues": "clue*", "winners": "seat*",
    "under": "flag", "seems": "cell", "parts": "part*", "marks": "mark*", "reader": "side?",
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
    if record[0] == "scene":
        record = (*record[:-1], dump_table(record[-1]))
    return tuple([plain(each) if isinstance(each, Phrase) else each for each in record])


def dump_table(table: State) -> Json:
    """The table at the start of a scene, less all that is as on an empty one."""
    blank, seats = _blank_table(table.rules, table.seats), write("json", table.seats)
    changed = {n: shape for n, shape in _STORED.items() if getattr(table, n) != getattr(blank, n)}
    changed.pop("chance", None)  # a scene is replayed with chance of its own
    faces = table._faces
    return {
        "seats": seats,
        "tiles": [[c, int(faces[c])] for run in runs(table.occupied) for c in range(*run)],
        "face_up": write("cells", table.showing),
        **{name: write(shape, getattr(table, name)) for name, shape in changed.items()},
    }


def restore_table(rules: Rules, data: Json) -> State:
    """What `dump_table` wrote. Raises ValueError, TypeError or LookupError if that is damaged."""
    table = _blank_table(rules, _seats(data["seats"])).copy()
    faces, known = table._faces, [*range(len(rules.kit.tiles)), UNKNOWN]
    if tiles := dict(data["tiles"]):
        if min(tiles) < 0 or min(tiles.values()) < UNKNOWN:
            raise ValueError("a table holds a cell or a face that cannot be")
        for cell, face in tiles.items():
            faces[cell] = known[face]
        table.occupied = sum([1 << cell for cell in tiles])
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
    told = {"result": result, "frames": frames, "order": state.order._replace(caller=None)}
    return {**dump(state, events=False), **_BOOKKEEPING, **told}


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
    for piece in state.pieces_on(-1):
        if piece.owner < 0 or piece.text not in state.rules.supplies:
            raise ValueError("a piece on a tile is nobody's")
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


_HEX = "__hex__"  # for whole numbers that other JSON readers would round


def write(shape: str, value: Any) -> Any:
    """`value` as JSON."""
    inner, last = shape[:-1], shape[-1]
    if last == "?":
        return None if value is None else write(inner, value)
    if shape == "mark*":  # every scene holds them all, and their parts are plain
        return [*map(list, value)]
    if last == "*":
        return [write(inner, item) for item in value]
    if last == ":":
        return {key: write(inner, item) for key, item in value.items()}
    if shape in _RECORDS:
        return [write(*pair) for pair in zip(_RECORDS[shape][1].split(), value, strict=True)]
    return _WRITERS.get(shape, _write_json)(value)


def read(shape: str, data: Any, state: Position) -> Any:
    """What `write` wrote, for this game. Raises ValueError if it has another shape."""
    inner, last = shape[:-1], shape[-1]
    if last == "?":
        return None if data is None else read(inner, data, state)
    if shape == "mark*":
        return tuple(starmap(_mark_reader(state.rules, state.seats), _typed(data, list)))
    if last == "*":
        return tuple(read(inner, item, state) for item in _typed(data, list))
    if last == ":":
        return {key: read(inner, item, state) for key, item in _typed(data, dict).items()}
    return _read_parts(shape, data, state) if shape in _RECORDS else _LEAVES[shape](data, state)


def _read_parts(shape: str, data: Any, state: Position) -> Any:
    build, parts = _RECORDS[shape]
    pairs = zip(parts.split(), _typed(data, list), strict=True)
    return build(*(read(part, item, state) for part, item in pairs))


@lru_cache(maxsize=16)
def _mark_reader(rules: Rules, seats: tuple[tuple[int, ...], ...]) -> Callable[..., Any]:
    """It remembers, as every scene holds all marks again."""
    table = _blank_table(rules, seats)
    return lru_cache(1024, typed=True)(lambda *parts: _read_parts("mark", [*parts], table))


def fingerprint(value: Any) -> str:
    """Like `repr`, which refuses a set of cells on a board without a border, as too long."""
    try:
        return repr(value)
    except ValueError:
        return repr(_write_json(value))


def _write_json(value: Any) -> Any:
    if isinstance(value, tuple | list):  # most are lists of tiles, which need no call each
        return [v if type(v) is int and not abs(v) >> 53 else _write_json(v) for v in value]
    if isinstance(value, dict):
        return {key: _write_json(item) for key, item in value.items()}
    if isinstance(value, bool) or not isinstance(value, int):
        return value
    return {_HEX: f"{value:x}"} if abs(value) >> 53 else int(value)


def read_json(data: Any) -> Any:
    """What `write` wrote in the shape `json`."""
    if isinstance(data, list):
        return [read_json(item) for item in data]
    if not isinstance(data, dict):
        return data
    return int(data[_HEX], 16) if _HEX in data else {k: read_json(v) for k, v in data.items()}


def _typed(data: Any, *types: type) -> Any:
    if type(data) not in types:
        raise ValueError(f"{data!r:.40} is not of the type {types[0].__name__}")
    return data


def _within(data: Any, low: int, beyond: int | float) -> int:
    number: int = _typed(read_json(data), int)
    if not low <= number < beyond:
        raise ValueError(f"{data!r:.40} is out of range")
    return number


def _known(data: Any, names: Any) -> Any:
    if _typed(data, str) not in names:
        raise ValueError(f"the rules have no {data!r:.60}")
    return data


def _abilities(data: Any, state: Position) -> Any:
    held = [state.rules.abilities[name] for name in read("ability*", data, state)]
    return {ability.slot: ability for ability in held}


def _chance(data: Any, state: Position) -> Chance:
    seed, counter, pool = _typed(data, list)
    return Chance(int(seed), read("count", counter, state), int(pool))


def _result(data: Any, state: Position) -> Result:
    shapes = {"winners": "seat*", "ending": "text", "reason": "text", "turns": "count",
              "scores": "number:*", "unfinished": "flag"}  # fmt: skip
    result = Result(**{key: read(shape, data[key], state) for key, shape in shapes.items()})
    return result.copy()  # which makes lists of its tuples


_LEAVES: dict[str, Callable[[Any, Position], Any]] = {
    "json": lambda data, state: read_json(data),
    "flag": lambda data, state: _typed(data, bool),
    "text": lambda data, state: _typed(data, str),
    "number": lambda data, state: _typed(read_json(data), int, float),
    "count": lambda data, state: _within(data, 0, float("inf")),
    "side": lambda data, state: _within(data, 0, len(state.seats)),
    "direction": lambda data, state: _within(data, -1, 2) or 1,
    "seat": lambda data, state: _within(data, 0, sum(map(len, state.seats))),
    "audience": lambda data, state: _within(data, NOBODY, len(state.seats)),
    "face": lambda data, state: _within(data, 0, len(state.rules.kit.tiles)),
    "cell": lambda data, state: _within(data, 0, state.layout.size),
    "cells": lambda data, state: _within(data, 0, 1 << state.layout.size),
    "slot": lambda data, state: _known(data, (*state.rules.kit.slots, "")),
    "slots": lambda data, state: frozenset(read("slot*", data, state)),
    "ability": lambda data, state: _known(data, state.rules.abilities),
    "abilities": _abilities,
    "instruction": lambda data, s: s.rules.instructions[_known(data, s.rules.instructions)],
    "chance": _chance,
    "result": _result,
}
_WRITERS: dict[str, Callable[[Any], Any]] = {
    "slots": sorted,
    "abilities": lambda held: [ability.id for ability in held.values()],
    "instruction": lambda instruction: instruction.path,
    "chance": lambda chance: [str(chance.seed), chance.counter, str(chance.pool)],
    "result": asdict,
}
_RECORDS: dict[str, tuple[Callable[..., Any], str]] = {
    "peek": (lambda *parts: parts, "side cell"),
    "use": (lambda *parts: parts, "side slot"),
    "lock": (Lock, "cells side text? text"),
    "mark": (Mark, "cell text flag audience audience text"),
    "part": (lambda *parts: parts, "cell face?"),
    "order": (Order, "direction side* side* side*? flag side?"),
    "clue": (Clue, "cells face** count count"),
    "frame": (Frame, "slot instruction json side cells audience audience"),
    "firing": (Firing, "side slot cells json"),
    "secret": (Secret, "audience json* audience count"),
}
