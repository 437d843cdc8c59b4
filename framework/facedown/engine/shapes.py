"""The shapes in which state is stored. Reading checks each value, so damage shows at once.

A shape is a name from `_LEAVES` or `_RECORDS`, followed by any of `?` (or null), `*` (a list of
these) and `:` (these under names).
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from facedown.engine.chance import Chance
from facedown.engine.history import NOBODY, Clue
from facedown.engine.position import Firing, Frame, Lock, Order, Position, Secret
from facedown.engine.program import Result

_HEX = "__hex__"  # for whole numbers that other JSON readers would round


def write(shape: str, value: Any) -> Any:
    """`value` as JSON."""
    inner, last = shape[:-1], shape[-1]
    if last == "?":
        return None if value is None else write(inner, value)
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
    if last == "*":
        return tuple(read(inner, item, state) for item in _typed(data, list))
    if last == ":":
        return {key: read(inner, item, state) for key, item in _typed(data, dict).items()}
    if shape in _RECORDS:
        build, parts = _RECORDS[shape]
        pairs = zip(parts.split(), _typed(data, list), strict=True)
        return build(*(read(part, item, state) for part, item in pairs))
    return _LEAVES[shape](data, state)


def _write_json(value: Any) -> Any:
    if isinstance(value, tuple | list):  # most are lists of tiles, which need no call each
        return [v if type(v) is int and not abs(v) >> 53 else _write_json(v) for v in value]
    if isinstance(value, dict):
        return {key: _write_json(item) for key, item in value.items()}
    if isinstance(value, bool) or not isinstance(value, int):
        return value
    return {_HEX: f"{value:x}"} if abs(value) >> 53 else int(value)


def _read_json(data: Any) -> Any:
    if isinstance(data, list):
        return [_read_json(item) for item in data]
    if not isinstance(data, dict):
        return data
    return int(data[_HEX], 16) if _HEX in data else {k: _read_json(v) for k, v in data.items()}


def _typed(data: Any, *types: type) -> Any:
    if type(data) not in types:
        raise ValueError(f"{data!r:.40} is not of the type {types[0].__name__}")
    return data


def _within(data: Any, low: int, beyond: int | float) -> int:
    number: int = _typed(_read_json(data), int)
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
    "json": lambda data, state: _read_json(data),
    "flag": lambda data, state: _typed(data, bool),
    "text": lambda data, state: _typed(data, str),
    "number": lambda data, state: _typed(_read_json(data), int, float),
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
    "order": (Order, "direction side* side* side*? flag"),
    "clue": (Clue, "cells face** count count"),
    "frame": (Frame, "slot instruction json side cells audience audience"),
    "firing": (Firing, "side slot cells json"),
    "secret": (Secret, "audience json* audience count"),
}
