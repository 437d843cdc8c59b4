"""All that a game holds, whoever may know it."""

from collections.abc import Iterator

from facedown.authoring.scenarios.lying import first_cells
from facedown.authoring.trace.wording import Wording, tile_name
from facedown.engine.game import Game, state_of
from facedown.engine.history import EVERYONE, NOBODY
from facedown.engine.kit import Json, own_key
from facedown.engine.knowledge.view import view_of
from facedown.engine.state import State


def open_view(game: Game) -> Json:
    """A view in which every tile has its face, also one that lies face down."""
    return view_of(state_of(game).copy())


def inspect(game: Game, wording: Wording) -> Json:
    """The variables, the tracks and the tiles, as rows of text."""
    state = state_of(game)
    return {
        "variables": [*_variables(state, wording)],
        "tracks": [*_tracks(state, wording)],
        "zones": [*_zones(state, wording)],
    }


def _variables(state: State, wording: Wording) -> Iterator[Json]:
    """Those of the rules, set or not, and any that a plugin keeps for itself."""
    rules, labels = state.rules, {}
    for name in rules.variables:
        if name in rules.personal:
            sides = range(len(state.seats))
            labels.update({own_key(name, s): f"${name} ({wording.side(state, s)})" for s in sides})
        else:
            labels[name] = f"${name}"
    labels.update({key: key for key in state._variables if key not in labels})
    for key, label in labels.items():
        value, remarks = state._variables.get(key), []
        if secret := state.secrets.get(key):
            side = secret.audience
            knower = "nobody" if side == NOBODY else f"only {wording.side(state, side)}"
            remarks.append(f"{knower} knows")
        if lifetime := rules.lifetimes.get(key.partition(" ")[0]):
            remarks.append(f"lasts the {lifetime}")
        shown = None if value is None else wording.variable(state, key, value)
        yield {"name": label, "value": shown, "remark": ", ".join(remarks)}


def _tracks(state: State, wording: Wording) -> Iterator[Json]:
    for name, track in state.rules.kit.tracks.items():
        for side in range(len(state.seats) if track.per_side else 1):
            yield {
                "name": f"{name} ({wording.side(state, side)})" if track.per_side else name,
                "value": f"{state.track(name, side)}{f' of {track.length}' * bool(track.length)}",
                "remark": "hidden" if track.hidden else "",
            }


def _zones(state: State, wording: Wording) -> Iterator[Json]:
    """Each zone that has tiles or marks; a pile's from the top. A laid tile is listed once."""
    layout, marked = state.layout, {mark.cell for mark in state.marks}
    for region in (each for each in layout.regions if each not in layout.tallies.values()):
        firsts, is_pile = first_cells(state, region), region.zone.shape == "pile"
        cells = {*firsts, *(cell for cell in marked if region.cells >> cell & 1)}
        tiles = [
            {
                "place": region.label(cell),
                "tile": ", ".join([_tile(state, cell), *_marks(state, cell, wording)]),
                "face_up": not (state.occupied & ~state.showing) >> cell & 1,
                "locked": state.lock_cause(cell) if state.locked >> cell & 1 else "",
            }
            for cell in sorted(cells, reverse=is_pile)
        ]
        if tiles:
            yield {"name": wording.region(state, region), "is_pile": is_pile, "tiles": tiles}


def _tile(state: State, cell: int) -> str:
    if not state.occupied >> cell & 1:
        return "empty"
    kit, face = state.rules.kit, state._faces[cell]
    pose = kit.poses.pose(face)
    if face != pose.faces[0]:
        return f"part of {tile_name(kit, pose.whole)}"
    name = tile_name(kit, face if len(pose.faces) == 1 else pose.whole, state.rules.traits)
    return f"{name} {pose.name}".rstrip()


def _marks(state: State, cell: int, wording: Wording) -> Iterator[str]:
    for mark in (mark for mark in state.marks if mark.cell == cell):
        reader = "" if mark.audience == EVERYONE else f" for {wording.side(state, mark.audience)}"
        if mark.spot:
            yield f"one of the {mark.text} of {wording.side(state, mark.owner)} ({mark.spot})"
        else:
            yield f"marked '{mark.text}'{' on its back' * mark.on_tile}{reader}"
