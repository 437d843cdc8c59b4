"""A game so far, as the text of a scenario."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from facedown.authoring.scenarios.expected_tiles import marks_by_place
from facedown.authoring.scenarios.lying import first_cells, lying_in, tiles_in
from facedown.authoring.workshop.playthrough import Playthrough
from facedown.engine.game import Game, state_of
from facedown.engine.kit import Json
from facedown.engine.knowledge.redaction import known_to
from facedown.engine.state import State
from facedown.loading.merging.catalog import is_path
from facedown.loading.merging.mix import Mix

_MOST_MOVES_EXPECTED = 16


def scenario_text(name: str, played: Playthrough, position: int, mix: Mix, folder: Path) -> str:
    """An item for a `scenarios` list. `folder` is that of the mod that it will test."""
    flags = mix.to_json()
    head = {
        "name": name,
        "players": len(played.names),
        "teams": played.teams,
        "options": flags.pop("options", None),
        "mix": _from_folder(flags, folder) or None,
        "seed": played.seed,
    }
    lines = [f"{key}: {_flow(value)}" for key, value in head.items() if value is not None]
    lines += ["play:", *(f"  - {entry}" for entry in _moves(played, position)), "  - expect:"]
    lines += (f"      {key}: {_flow(value)}" for key, value in _facts(played.games[position]))
    return "- " + "\n  ".join(lines) + "\n"


def _moves(played: Playthrough, position: int) -> Iterator[str]:
    for move in played.moves[:position]:
        if move.rolls:
            yield f"next_roll: {_flow(dict(move.rolls))}"
        yield _flow(move.text)


def _facts(game: Game) -> Iterator[tuple[str, Any]]:
    """What the scenario expects at its end."""
    state, view = state_of(game), game.view(None)
    if game.result:
        yield from (("ending", game.result.ending), ("winners", game.result.winners))
    else:
        yield from (("seat", game.seat), ("turn", game.turn))
        if len(game.legal_moves()) <= _MOST_MOVES_EXPECTED:
            yield "moves", game.legal_moves()
    scores = [next(iter(side["scores"].values()), None) for side in view["sides"]]
    own_tracks = {name: [own[name] for own in state.side_tracks] for name in state.side_tracks[0]}
    layout, marks = state.layout, marks_by_place(known_to(state, game.seat))
    sizes = {
        r.name: len(tiles_in(state, r)) for r in layout.regions if r not in layout.tallies.values()
    }
    optional: Json = {
        "round": view["round"],
        "scores": None not in scores and scores,
        "tracks": {**state.tracks, **own_tracks},
        "sizes": {name: size for name, size in sizes.items() if size},
        "zones": dict(_laid_tiles(state)),
        "marks": marks,
        "active": any(state.abilities) and [sorted(slots) for slots in state.active],
        "locked": state.layout.names(state.locked & state.occupied),
    }
    yield from ((key, value) for key, value in optional.items() if value)


def _laid_tiles(state: State) -> Iterator[tuple[str, dict[str, str]]]:
    """On the boards where it matters how tiles lie."""
    kit, wholes = state.rules.kit, state.rules.kit.poses.wholes
    for board in state.layout.touched(state.occupied & state.layout.posed):
        cells = first_cells(state, board)
        if any(state._faces[c] >= wholes or kit.tiles[state._faces[c]].edges for c in cells):
            laid = {cell: lying_in(state, cell)._replace(way="", number="") for cell in cells}
            yield board.name, {board.label(cell): str(lying) for cell, lying in laid.items()}


def _from_folder(flags: Any, folder: Path) -> Any:
    """A mix, with each file named from `folder` and not from where the command was run."""
    if isinstance(flags, dict):
        return {key: _from_folder(value, folder) for key, value in flags.items()}
    if isinstance(flags, list):
        return [_from_folder(each, folder) for each in flags]
    if not (os.path.isfile(flags) or is_path(flags.rpartition("/")[0])):  # as in `mod.yaml/sun`
        return flags
    try:
        return Path(os.path.relpath(flags, folder)).as_posix()
    except ValueError:  # it is on another drive
        return os.path.abspath(flags)


def _flow(value: Any) -> str:
    """A value on one line. It is dumped inside a list, since a lone scalar would end a document."""
    text = yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9
    )
    return text.strip()[1:-1]
