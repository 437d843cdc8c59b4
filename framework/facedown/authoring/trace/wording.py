"""Cells, values and events in words, secrets and all. Nothing here changes a state."""

from collections.abc import Iterable, Sequence
from typing import Any

from facedown.engine.grid import bits
from facedown.engine.history import EVENTS, Record
from facedown.engine.kit import Kit
from facedown.engine.state import State
from facedown.engine.zones import AREA, GRID, OUT_OF_PLAY, STACKS, Region
from facedown.language.nodes import slug
from facedown.presenting.line_breaks import in_a_line

NOT_SET = "not set"
_MOST_LISTED = 8
_MOST_IN_A_VARIABLE = 60
_UNTOLD = ("side", "id", "clues", "pieces", "rule", "face_up", "seat", "winners", "under", "seems")


def some(names: Iterable[str], most: int = _MOST_LISTED) -> str:
    """The first few names, and how many more there are."""
    names = list(names)
    if len(names) > most + 1:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return ", ".join(names) or "none"


def tile_name(kit: Kit, face: int, traits: Iterable[str] = ()) -> str:
    """A tile's name, with those of its traits that the name does not give away."""
    tile = kit.tiles[face]
    values = ((trait, tile.trait(trait)) for trait in sorted({"art", *traits} - {"name"}))
    told = [f"{trait} {value}" for trait, value in values if value not in (None, slug(tile.name))]
    told += [f"edges {' '.join(tile.edges)}"] * bool(tile.edges)
    return in_a_line(f"{tile.name} ({', '.join(told)})" if told else tile.name)


def _lying(state: State, cell: int) -> str:
    if not state.occupied >> cell & 1:
        return "empty"
    return tile_name(state.rules.kit, state._faces[cell], state.rules.traits)


class Wording:
    """Knows the players' names."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def side(self, state: State, side: int) -> str:
        """A side, by its players."""
        return " & ".join(self._names[seat] for seat in state.seats[side])

    def sides(self, state: State, sides: Iterable[int]) -> str:
        """Some sides."""
        return some(self.side(state, side) for side in sides)

    def region(self, state: State, region: Region) -> str:
        """A zone, or one side's part of it."""
        if region.owner is None:
            return region.name
        return f"{self.side(state, region.owner)}'s {region.zone.name}"

    def cells(self, state: State, cells: int) -> str:
        """Cells with their tiles, zone by zone."""
        regions = state.layout.touched(cells & (1 << state.layout.size) - 1)
        return "; ".join(self._part(state, each, cells & each.cells) for each in regions) or "none"

    def _part(self, state: State, region: Region, cells: int) -> str:
        """Many a condition fails because it cannot see a tile, so this says which are unseen."""
        chosen, unseen = bits(cells), cells & state.occupied & ~state.in_sight()
        if len(chosen) <= _MOST_LISTED:
            text = some(f"{region.label(cell)} [{_lying(state, cell)}]" for cell in chosen)
        else:
            text = some(map(region.label, chosen)) if region.board else f"{len(chosen)} tiles"
        if unseen:
            which = "" if unseen == cells else f"{some(map(region.label, bits(unseen)))} "
            text += f" ({which}unseen by {self.side(state, state.side)})"
        return text if region.zone is GRID else f"{self.region(state, region)}: {text}"

    def variable(self, state: State, key: str, value: Any) -> str:
        """A variable's value."""
        if value is None:
            return NOT_SET
        match state.rules.variables.get(key.partition(" ")[0]):
            case "cells":
                return some(state.layout.names(value), _MOST_IN_A_VARIABLE)
            case "side":
                return self.sides(state, value)
        return str(value)

    def unannounced(self, state: State) -> set[str]:
        """Facts that can change without an event: variables, hidden tracks and who is to play."""
        facts = set()
        for name, value in state._variables.items():
            facts.add(f"${name} = {self.variable(state, name, value)}")
        for name, track in state.rules.kit.tracks.items():
            if track.hidden:
                own = [tracks.get(name) for tracks in state.side_tracks]
                facts.add(f"track {name} = {state.tracks.get(name, own)}")
        if state.extra_turn or state.next_side is not None:
            side = state.turn_side if state.next_side is None else state.next_side
            facts.add(f"{self.side(state, side)} has the next turn")
        return {*facts, f"{self.side(state, state.side)} acts"}

    def event(self, state: State, record: Record) -> str:
        """An event, under the name by which a trigger asks for it."""
        given = dict(zip(EVENTS[record[0]].fields, record[2:], strict=True))
        untold = (*_UNTOLD, "at") if "parts" in given else _UNTOLD
        keys = sorted((key for key in given if key not in untold), key=lambda key: key != "tile")
        parts = [
            self._field(state, key, given[key]) for key in keys if given[key] not in ("", None)
        ]
        is_others = given.get("side", state.side) != state.side
        whose = f" ({self.side(state, given['side'])})" if is_others else ""
        return f"{record[0]}{whose}{': ' * bool(parts)}{' '.join(parts)}"

    def _field(self, state: State, key: str, value: Any) -> str:
        match key:
            case "tile":
                return str(state.rules.kit.tiles[value].name)
            case "at" | "from" | "to":
                return f"{key} {self._place(state, value)}"
            case "cells":
                return some(state.layout.names(value))
            case "parts":
                faces = (
                    (cell, "empty" if f is None else tile_name(state.rules.kit, f))
                    for cell, f in value
                )
                return some(f"{state.layout.name(cell)} [{face}]" for cell, face in faces)
            case "marks":
                return some(f"{state.layout.name(mark.cell)} '{mark.text}'" for mark in value)
            case "reader":
                return f"for {self.side(state, value)}"
            case "chosen":
                return self.side(state, value)
            case "position" | "value" | "face":
                return f"= {value}"
            case "swapped":
                return "(swapped)" if value else "(kept)"
        return str(value)

    def _place(self, state: State, cell: int) -> str:
        region = state.layout.region(cell)
        if region.zone is AREA:
            return f"{self.side(state, region.number)}'s area"
        if region.zone is STACKS:
            return f"stack {region.number + 1}"
        return region.name if region.zone is OUT_OF_PLAY else state.layout.name(cell)
