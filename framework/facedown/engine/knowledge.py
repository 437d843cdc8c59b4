"""What a seat may know. Views, events and imagined games all come through `may_know`."""

from facedown.engine.chance import Chance
from facedown.engine.errors import SetupError
from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE, event_json, records_since
from facedown.engine.kit import Json
from facedown.engine.position import UNKNOWN
from facedown.engine.state import State
from facedown.engine.tile_operations import put_face

# The allow-list: all else about a game stays at its blank value unless `known_to` copies it.
PUBLIC = (
    "filled", "face_up", "hidden", "out", "peeks", "markers", "locks", "locked", "tracks",
    "side_tracks", "abilities", "active", "used", "frame", "firings", "secrets", "memo",
    "turn", "turns_done", "rounds", "turn_side", "side", "extra_turn", "played", "idle",
    "at", "result",
)  # fmt: skip


def may_know(side: int | None, audience: int) -> bool:
    """Whether `side` may know a fact that is meant for `audience`. None is a spectator."""
    return audience in (EVERYONE, side)


def known_to(state: State, seat: int | None) -> State:
    """A new state that holds what `seat` can see now, with UNKNOWN for every other face."""
    side = _side_of(state, seat)
    known = State(state.rules, state.seats, Chance(0))
    for field in PUBLIC:
        setattr(known, field, getattr(state, field))

    known.dice = state.dice.copy()
    known.cells = [min(face, UNKNOWN) for face in state.cells]  # EMPTY stays EMPTY
    for cell in bits(state.face_up):
        known.cells[cell] = state.cells[cell]
    known.stacks = tuple((UNKNOWN,) * len(stack) for stack in state.stacks)
    known.areas = state.areas
    for owner, hidden in enumerate(state.hidden):
        if hidden and not may_know(side, owner):
            for index in bits(hidden):
                put_face(known, ("area", owner, index), UNKNOWN)
    for peeker, spot in state.peeks:
        if may_know(side, peeker):
            put_face(known, spot, state.face_at(spot))

    for name, value in state.variables.items():
        if may_know(side, state.secrets[name].side if name in state.secrets else EVERYONE):
            known.variables[name] = value
    if seat == state.seat:
        known.moves = state.moves
    return known


def witnessed(state: State, seat: int | None, since: int) -> list[Json]:
    """The events from index `since` on. Every seat gets every event, less what is secret."""
    side, kit = _side_of(state, seat), state.rules.kit
    return [
        event_json(kit, record, may_know(side, record[1]))
        for record in records_since(state.past, state.log, since)
    ]


def _side_of(state: State, seat: int | None) -> int | None:
    if seat is None:
        return None
    side = seat % len(state.seats)
    if seat not in state.seats[side]:
        last = sum(map(len, state.seats)) - 1
        raise SetupError(f"There is no seat {seat}: this game has seats 0 to {last}.")
    return side
