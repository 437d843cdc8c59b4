"""A seat's view and news as a vector of fixed size, and a fixed list of every move."""

from collections.abc import Iterable, Iterator
from math import inf

import numpy as np
from numpy.typing import NDArray

from facedown.engine.kit import Json
from facedown.engine.program import Rules

Feature = tuple[object, ...]
Amounts = Iterator[tuple[Feature, float]]


def all_moves(rules: Rules, sides: int) -> list[str]:
    """Every move that can ever be legal."""
    askers = [at.asker for at in rules.instructions.values() if at.moves is not None]
    moves = [move for asker in askers for move in asker.all_moves(sides)]
    if any(at.offers for at in rules.instructions.values()):
        moves += [*(f"use {slot}" for slot in rules.kit.slots), "skip"]
    return sorted(set(moves))


class Encoder:
    """Sides are counted from the observer's own. An agent must do its own remembering.

    Trained agents rely on this layout, so what the language has gained is in `WideEncoder`.
    """

    def __init__(self, rules: Rules, sides: int) -> None:
        self._rules, self._sides, kit = rules, sides, rules.kit
        self._faces = list(dict.fromkeys((tile.art, tile.type) for tile in kit.tiles))
        self.features = {name: index for index, name in enumerate(self._features())}
        """The position of each feature in the vector."""
        self.size = len(self.features)
        self.low = np.array([self._least(feature) for feature in self.features], np.float32)
        """The least that each position can hold."""

    def encode(self, view: Json, news: list[Json], seat: int) -> NDArray[np.float32]:
        """What the seat sees now, and what it has witnessed since its last move."""
        vector, me = np.zeros(self.size, np.float32), seat % self._sides
        amounts = (*self._present(view, me), *self._variables(view, me), *self._news(news, me))
        for feature, amount in amounts:
            if feature in self.features:
                vector[self.features[feature]] += amount
        return vector

    def _least(self, feature: Feature) -> float:
        if feature[0] != "track":
            return 0
        track = self._rules.kit.tracks[str(feature[1])]
        return -inf if track.min is None and not track.length else min(track.min or 0, 0)

    def _whose(self, side: int, me: int) -> int:
        return (side - me) % self._sides

    def _present(self, view: Json, me: int) -> Amounts:
        for name, cell in view["grid"].items():
            yield from cell_amounts(name, cell)
        for stack, size in enumerate(view["stacks"]):
            yield ("stack", stack), size
            yield ("face", stack, face_of(view["stack_tops"][stack])), 1
        yield from ((("out", face_of(tile)), 1) for tile in view["out"])
        yield from ((("marker", *item), 1) for item in view["markers"].items())
        yield from ((("track", name), position) for name, position in view["tracks"].items())
        yield from ((("die", name, die["last"]), 1) for name, die in view["dice"].items())
        for number, side in enumerate(view["sides"]):
            whose = self._whose(number, me)
            yield ("to move", whose), view["seat"] in side["seats"]
            for held in side["area"]:
                yield ("area", whose, face_of(held["tile"])), 1
                yield ("hidden", whose), not held["face_up"]
            for slot, active in side["abilities"].items():
                yield ("holds", whose, side["ability_texts"][slot]["id"]), 1
                yield ("active", whose, slot), active
            yield from ((("track", name, whose), at) for name, at in side["tracks"].items())

    def _variables(self, view: Json, me: int) -> Amounts:
        for name, value in view["variables"].items():
            if isinstance(value, int | float):
                yield ("variable", name), max(value, 0)
            for item in value if isinstance(value, list) else [value]:
                yield ("variable", name, item), 1

    def _news(self, news: list[Json], me: int) -> Amounts:
        latest: dict[str, Json | None] = {}
        for event in news:
            if cell := (event.get("at") or event.get("to") or {}).get("cell"):
                latest[cell] = event.get("tile") or latest.get(cell)
            if rearranges(event):
                yield from ((("cell", cell, "disturbed"), 1) for cell in event["cells"])
        yield from ((("shown", cell, face_of(tile)), 1) for cell, tile in latest.items())

    def _features(self) -> Iterator[Feature]:
        kit, faces = self._rules.kit, self._faces
        tracks = {name: track for name, track in kit.tracks.items() if not track.hidden}
        for cell in kit.grid.names:
            yield from self._cell_features(cell)
        for stack in range(kit.stacks):
            yield from (("stack", stack), *(("face", stack, face) for face in faces))
        yield from (("out", face) for face in faces)
        yield from (("track", name) for name, track in tracks.items() if not track.per_side)
        for die, own in kit.dice.items():
            yield from (("die", die, face) for face in dict.fromkeys(own))
        yield from self._variable_features()
        for side in range(self._sides):
            yield from (("to move", side), ("hidden", side))
            yield from (("area", side, face) for face in faces)
            yield from (("holds", side, name) for name in self._rules.abilities)
            yield from (("active", side, slot) for slot in kit.slots)
            yield from (("track", name, side) for name, track in tracks.items() if track.per_side)

    def _cell_features(self, cell: object) -> Iterator[Feature]:
        kit = self._rules.kit
        yield from (("cell", cell, state) for state in ("up", "down", "locked", "disturbed"))
        yield from ((kind, cell, face) for kind in ("face", "shown") for face in self._faces)
        yield from (("marker", marker, cell) for marker in kit.markers if marker not in kit.pawns)

    def _variable_features(self) -> Iterator[Feature]:
        by_kind = {"cells": self._rules.kit.grid.names, "name": self._names()}
        for name, kind in self._rules.variables.items():
            yield from one_for_each(("variable", name), by_kind.get(kind))

    def _names(self) -> Iterable[object]:
        """What a variable that holds a name may be."""
        kit = self._rules.kit
        return dict.fromkeys([*kit.values("type"), *kit.values("art"), *sum(kit.dice.values(), ())])


def one_for_each(feature: Feature, values: Iterable[object] | None) -> list[Feature]:
    """A feature for each of some values, or with None the one feature of a number."""
    return [feature] if values is None else [(*feature, value) for value in values]


def face_of(tile: Json | None) -> tuple[str, str] | None:
    """How features name a face."""
    return (tile["art"], tile["type"]) if tile else None


def cell_amounts(name: object, cell: Json | None) -> Amounts:
    """What a view says of one cell of a board."""
    if cell:
        yield ("cell", name, "up" if cell["face_up"] else "down"), 1
        yield ("cell", name, "locked"), cell["locked"]
        yield ("face", name, face_of(cell["tile"])), 1


def rearranges(event: Json) -> bool:
    """Whether the tiles in an event's cells may have changed places."""
    kinds = ("swapped", "maybe_swapped", "shuffled")
    return event["kind"] in kinds and event.get("swapped") is not False
