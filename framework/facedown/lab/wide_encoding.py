"""The observation of a game with zones, pawns, rounds, or other parts that `Encoder` leaves out."""

from collections.abc import Iterable, Iterator
from math import inf

from facedown.engine.grid import bits
from facedown.engine.kit import Json
from facedown.engine.program import Rules
from facedown.engine.zones import Region
from facedown.lab.encoding import (
    Amounts,
    Encoder,
    Feature,
    all_moves,
    cell_amounts,
    face_of,
    one_for_each,
    rearranges,
)
from facedown.language.linker import all_lines
from facedown.language.nodes import slug
from facedown.language.words import Name, Step
from facedown.loading.building.compiler import Compiled
from facedown.loading.ruleset import Ruleset, compiled_of, document_of

_WIDE_KEYS = ("zones", "round", "variables", "pass_over")
_ORDER_EVENTS = ("missed_turn", "dropped_out", "last_turns")


def encoder_for(ruleset: Ruleset, sides: int) -> Encoder:
    """A ruleset that keeps to the first release's language keeps that release's vector."""
    compiled, kit = compiled_of(ruleset), ruleset.rules.kit
    steps = _steps_of(compiled)
    zones_named = {zone for step in steps for zone in step.zones_in_rules}
    if not (
        any(document_of(ruleset).get(key) for key in _WIDE_KEYS)
        or any(track.hidden or track.min is not None for track in kit.tracks.values())
        or zones_named
        or kit.pawns
        or not kit.tiles
    ):
        return Encoder(ruleset.rules, sides)
    return WideEncoder(ruleset.rules, sides, zones_named, _names_written(steps))


def _steps_of(compiled: Compiled) -> list[Step]:
    parts = [compiled.setup, compiled.turn, *(read.steps for read in compiled.abilities)]
    parts += [compiled.round.setup, compiled.round.score] if compiled.round else []
    return [line.step for steps in parts for line in all_lines(steps)]


def _names_written(steps: list[Step]) -> list[str]:
    arguments = (argument for step in steps for argument in step.given_arguments.values())
    items = (item for each in arguments for item in (each if isinstance(each, list) else [each]))
    return [item.text for item in items if isinstance(item, Name) and not item.variable]


class WideEncoder(Encoder):
    """A *place* is a board's cell, or a whole pile or hand: a cell for each tile would be vast.

    `shown` is 1 for a face that was seen at a place, less for one that a clue makes likely there,
    and -1 for one that a clue rules out. Of a pile or a hand, those ruled out are in `lacks`.
    """

    def __init__(self, rules: Rules, sides: int, zones_named: set[str], names: list[str]) -> None:
        self._layout = layout = rules.kit.layout(sides)
        self._sides, self._names_written = sides, names
        regions = [
            region
            for region in layout.regions
            if region.board or region in layout.declared or region.zone.name in zones_named
        ]
        self._cells = {layout.name(c): (r, c - r.first) for r in regions for c in bits(r.cells)}
        self._boards = [self._place(r, i, 0) for r, i in self._cells.values() if r.board]
        self._piles = {self._place(r, 0, 0): r for r in regions if not r.board}
        super().__init__(rules, sides)

    def _place(self, region: Region, index: int, me: int) -> object:
        if region is self._layout.grid:
            return region.label(index)
        which = region.number if region.owner is None else self._whose(region.owner, me)
        return (region.zone.name, which, index) if region.board else (region.zone.name, which)

    def _named_place(self, name: str | None, me: int) -> object:
        return self._place(*self._cells[name], me) if name in self._cells else None

    def _spot_place(self, spot: Json, me: int) -> object:
        layout = self._layout
        if "zone" in spot:
            return self._place(layout.of_zone(spot["zone"])[spot["owner"] or 0], spot["index"], me)
        if "stack" in spot:
            return self._place(layout.stacks[spot["stack"]], 0, me)
        if "side" in spot:
            return self._place(layout.areas[spot["side"]], 0, me)
        return spot.get("cell") or self._place(layout.out, 0, me)

    def _least(self, feature: Feature) -> float:
        kind, name = feature[0], str(feature[1]) if feature[1:] else ""
        if kind == "variable" and self._rules.variables[name] == "number":
            return -inf
        return -1 if kind == "shown" else super()._least(feature)

    def _features(self) -> Iterator[Feature]:
        yield from super()._features()
        rules, sides = self._rules, range(self._sides)
        for cell in self._boards[rules.kit.grid.size :]:
            yield from self._cell_features(cell)
        for pile, region in self._piles.items():
            kinds = ["shown", "lacks"]
            if region in self._layout.declared:
                yield from (("size", pile), ("cell", pile, "up"))
                kinds += ["face", "top" if region.zone.shape == "pile" else "position"]
            yield ("cell", pile, "disturbed")
            yield from ((kind, pile, face) for kind in kinds for face in self._faces)
        yield from (("round",), ("reversed",))
        options = [move for move in all_moves(rules, self._sides) if " " not in move]
        names = self._names() if "name" in rules.variables.values() else ()
        for side in sides:
            yield from ((kind, side) for kind in ("me", "playing", *_ORDER_EVENTS))
            for pawn in sorted(rules.kit.pawns):
                yield from one_for_each(("pawn", pawn, side), self._boards)
            yield from one_for_each(("chose_side", side), sides)
            yield from one_for_each(("chose", side), options)
            yield from one_for_each(("named", side), names)

    def _variable_features(self) -> Iterator[Feature]:
        rules, sides = self._rules, range(self._sides)
        by_kind = {"cells": [*self._boards, *self._piles], "name": self._names(), "side": sides}
        for name, kind in rules.variables.items():
            for key in one_for_each(("variable", name), sides if name in rules.personal else None):
                yield from one_for_each(key, by_kind.get(kind))

    def _names(self) -> Iterable[object]:
        values = (v for trait in sorted(self._rules.traits) for v in self._rules.kit.values(trait))
        spelt = (str(value) if isinstance(value, int) else slug(value) for value in values)
        return dict.fromkeys([*super()._names(), *spelt, *self._names_written])

    def _present(self, view: Json, me: int) -> Amounts:
        yield from super()._present({**view, "markers": {}}, me)
        yield ("me", me), 1  # moves name sides by their own numbers
        yield ("round",), view["round"] or 0
        yield ("reversed",), view["direction"] < 0
        for marker, cell in view["markers"].items():
            yield ("marker", marker, self._named_place(cell, me)), 1
        for number, side in enumerate(view["sides"]):
            whose = self._whose(number, me)
            yield ("playing", whose), side["playing"]
            for pawn, cell in side["markers"].items():
                yield ("pawn", pawn, whose, self._named_place(cell, me)), 1
        for region, zone in zip(self._layout.declared, view["zones"], strict=True):
            for index, cell in enumerate(zone["places"]):
                yield from cell_amounts(self._place(region, index, me), cell)
            if not region.board:
                pile = self._place(region, 0, me)
                faces = [face_of(cell["tile"]) for cell in zone["places"]]
                yield ("size", pile), len(faces)
                yield from ((("top", pile, face), 1) for face in faces[-1:])
                positions = {face: number for number, face in enumerate(faces, 1)}
                yield from ((("position", pile, face), at) for face, at in positions.items())

    def _variables(self, view: Json, me: int) -> Amounts:
        for key, value in view["variables"].items():
            name, _, owner = key.partition(" ")
            feature = ("variable", name, *([self._whose(int(owner) - 1, me)] if owner else []))
            kind = self._rules.variables[name]
            if kind == "number":
                yield feature, value or 0
            elif kind == "cells":
                yield from (((*feature, self._named_place(cell, me)), 1) for cell in value)
            elif kind == "side":
                yield from (((*feature, self._whose(side, me)), 1) for side in value)
            else:
                yield (*feature, value), 1

    def _news(self, news: list[Json], me: int) -> Amounts:
        learnt: dict[object, dict[object, float]] = {}
        for event in news:
            yield from self._said(event, me)
            yield from self._follow_tiles(event, learnt, me)
            for clue in event.get("clues", ()):
                yield from self._follow_clue(clue, learnt, me)
        for place, faces in learnt.items():
            yield from ((("shown", place, face), amount) for face, amount in faces.items())

    def _said(self, event: Json, me: int) -> Amounts:
        kind, whose = event["kind"], self._whose(event.get("side", me), me)
        if kind in _ORDER_EVENTS:
            yield (kind, whose), 1
        elif kind == "chose_side":
            yield (kind, whose, self._whose(event["chosen"], me)), 1
        elif kind == "chose":
            yield (kind, whose, event["option"]), 1
        elif kind == "named" and isinstance(event["value"], str):
            yield (kind, whose, event["value"]), 1

    def _follow_tiles(
        self, event: Json, learnt: dict[object, dict[object, float]], me: int
    ) -> Amounts:
        """What is learnt of a board's cell goes along with its tile, and is lost in a shuffle."""

        def lifted(place: object) -> dict[object, float]:
            return {} if place in self._piles else learnt.pop(place, {})

        def lay(place: object, faces: dict[object, float]) -> None:
            if place in self._piles:
                learnt.setdefault(place, {}).update({f: n for f, n in faces.items() if n > 0})
            else:
                learnt[place] = faces

        seen: dict[object, float] = {face_of(event["tile"]): 1} if event.get("tile") else {}
        places = []
        if event["kind"] == "moved":
            places = [self._spot_place(event[end], me) for end in ("from", "to")]
            carried = lifted(places[0])
            lay(places[1], seen or carried)
        elif seen:
            lay(self._spot_place(event["at"], me), seen)
        elif rearranges(event):
            places = [self._named_place(cell, me) for cell in event["cells"]]
            known = [lifted(place) for place in places]
            if event["kind"] == "swapped" or event.get("swapped"):
                for place, faces in zip(places, reversed(known), strict=True):
                    lay(place, faces)
        yield from ((("cell", place, "disturbed"), 1) for place in dict.fromkeys(places))

    def _follow_clue(
        self, clue: Json, learnt: dict[object, dict[object, float]], me: int
    ) -> Amounts:
        tiles = self._rules.kit.tiles
        places = dict.fromkeys(self._named_place(cell, me) for cell in clue["cells"])
        for group in clue["groups"]:
            faces = dict.fromkeys((tiles[face].art, tiles[face].type) for face in group)
            for place, face in ((place, face) for place in places for face in faces):
                known = learnt.setdefault(place, {})
                if clue["least"] and known.get(face, 0) >= 0:
                    share = min(clue["least"] / len(places) / len(faces), 1)
                    known[face] = max(share, known.get(face, 0))
                elif not clue["most"] and place in self._piles:
                    yield ("lacks", place, face), 1
                elif not clue["most"]:
                    known[face] = -1
