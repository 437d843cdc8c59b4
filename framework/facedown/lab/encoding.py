"""A seat's view and news as a vector of fixed size, and a fixed list of every move."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from facedown.engine.kit import Json
from facedown.engine.program import Rules

Feature = tuple[object, ...]


def all_moves(rules: Rules, sides: int) -> list[str]:
    """Every move that can ever be legal."""
    askers = [at.asker for at in rules.instructions.values() if at.moves is not None]
    moves = [move for asker in askers for move in asker.all_moves(sides)]
    if any(at.offers for at in rules.instructions.values()):
        moves += [*(f"use {slot}" for slot in rules.kit.slots), "skip"]
    return sorted(set(moves))


class Encoder:
    """Sides are counted from the observer's own. An agent must do its own remembering."""

    def __init__(self, rules: Rules, sides: int) -> None:
        self._sides = sides
        self.features = {name: index for index, name in enumerate(_features(rules, sides))}
        """The position of each feature in the vector."""
        self.size = len(self.features)

    def encode(self, view: Json, news: list[Json], seat: int) -> NDArray[np.float32]:
        """What the seat sees now, and what was shown in the grid since its last move."""
        vector = np.zeros(self.size, np.float32)
        for feature, amount in (*self._present(view, seat), *_shown(news)):
            if feature in self.features:
                vector[self.features[feature]] += amount
        return vector

    def _present(self, view: Json, seat: int) -> Iterator[tuple[Feature, float]]:
        for name, cell in view["grid"].items():
            if cell:
                yield ("cell", name, "up" if cell["face_up"] else "down"), 1
                yield ("cell", name, "locked"), cell["locked"]
                yield ("face", name, _face(cell["tile"])), 1
        for stack, size in enumerate(view["stacks"]):
            yield ("stack", stack), size
            yield ("face", stack, _face(view["stack_tops"][stack])), 1
        yield from ((("out", _face(tile)), 1) for tile in view["out"])
        yield from ((("marker", *item), 1) for item in view["markers"].items())
        yield from ((("track", name), position) for name, position in view["tracks"].items())
        yield from ((("die", name, die["last"]), 1) for name, die in view["dice"].items())
        for name, value in view["variables"].items():
            if isinstance(value, int | float):
                yield ("variable", name), max(value, 0)
            for item in value if isinstance(value, list) else [value]:
                yield ("variable", name, item), 1
        for number, side in enumerate(view["sides"]):
            whose = (number - seat) % self._sides
            yield ("to move", whose), view["seat"] in side["seats"]
            for held in side["area"]:
                yield ("area", whose, _face(held["tile"])), 1
                yield ("hidden", whose), not held["face_up"]
            for slot, active in side["abilities"].items():
                yield ("holds", whose, side["ability_texts"][slot]["id"]), 1
                yield ("active", whose, slot), active
            yield from ((("track", name, whose), at) for name, at in side["tracks"].items())


def _face(tile: Json | None) -> tuple[str, str] | None:
    return (tile["art"], tile["type"]) if tile else None


def _shown(news: list[Json]) -> Iterator[tuple[Feature, float]]:
    latest: dict[str, Json | None] = {}
    for event in news:
        if cell := (event.get("at") or event.get("to") or {}).get("cell"):
            latest[cell] = event.get("tile") or latest.get(cell)
        if (
            event["kind"] in ("swapped", "maybe_swapped", "shuffled")
            and event.get("swapped") is not False
        ):
            yield from ((("cell", cell, "disturbed"), 1) for cell in event["cells"])
    yield from ((("shown", cell, _face(tile)), 1) for cell, tile in latest.items())


def _features(rules: Rules, sides: int) -> Iterator[Feature]:
    kit = rules.kit
    cells, faces = kit.grid.names, list(dict.fromkeys((t.art, t.type) for t in kit.tiles))
    names = dict.fromkeys([*kit.values("type"), *kit.values("art"), *sum(kit.dice.values(), ())])
    for cell in cells:
        yield from (("cell", cell, state) for state in ("up", "down", "locked", "disturbed"))
        yield from ((kind, cell, face) for kind in ("face", "shown") for face in faces)
        yield from (("marker", marker, cell) for marker in kit.markers)
    for stack in range(kit.stacks):
        yield from (("stack", stack), *(("face", stack, face) for face in faces))
    yield from (("out", face) for face in faces)
    yield from (("track", name) for name, track in kit.tracks.items() if not track.per_side)
    yield from (("die", die, face) for die, own in kit.dice.items() for face in dict.fromkeys(own))
    for name, kind in rules.variables.items():
        values = {"cells": cells, "name": tuple(names)}.get(kind)
        yield from (
            [("variable", name)] if values is None else (("variable", name, v) for v in values)
        )
    for side in range(sides):
        yield from (("to move", side), ("hidden", side), *(("area", side, face) for face in faces))
        yield from (("holds", side, name) for name in rules.abilities)
        yield from (("active", side, slot) for slot in kit.slots)
        yield from (("track", name, side) for name, track in kit.tracks.items() if track.per_side)
