"""What a seat may know. Views, events and imagined games all come through `may_know`."""

from facedown.engine.errors import SetupError
from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE, Record, event_json, records_since, without_secret
from facedown.engine.kit import UNKNOWN, Json
from facedown.engine.looking import sight_of
from facedown.engine.spots import faces_of
from facedown.engine.state import State


def may_know(side: int | None, audience: int) -> bool:
    """Whether `side` may know a fact that is meant for `audience`. None is a spectator."""
    return audience in (EVERYONE, side)


def known_to(state: State, seat: int | None) -> State:
    """A new state that holds what `seat` can see now, with UNKNOWN for every other face."""
    side, known, seen = side_of(state, seat), state.public_part(), state.showing
    for region in state.layout.touched(state.occupied):
        backs = [min(face, UNKNOWN) for face in faces_of(state, region)]  # EMPTY stays EMPTY
        known._faces[region.first : region.first + len(backs)] = backs
    for viewer in range(len(state.seats)):
        if may_know(side, viewer):
            seen |= sight_of(state, viewer)
    if state.at is state.rules.start and not state.played:  # the set-up may yet turn them down
        seen = known.showing = 0
    for cell in bits(seen):
        known._faces[cell] = state._faces[cell]
    for name, value in state._variables.items():
        if may_know(side, state.secrets[name].audience if name in state.secrets else EVERYONE):
            known._variables[name] = value
    if state.frames:
        known.frames = tuple(
            frame if may_know(side, frame.audience) else frame._replace(cells=0)
            for frame in state.frames
        )
    if state.memo is not None and state.result is None and not may_know(side, state.side):
        known.memo = state.at.asker.memo_for_others(known)
    if seat == state.seat:
        known.moves = state.moves
    return known


def witnessed(state: State, seat: int | None, since: int) -> list[Json]:
    """The events from index `since` on. Every seat gets every event, less what is secret."""
    kit, layout = state.rules.kit, state.layout
    return [event_json(kit, layout, record) for record in witnessed_records(state, seat, since)]


def witnessed_records(state: State, seat: int | None, since: int) -> list[Record]:
    """The same, as records."""
    side, records = side_of(state, seat), records_since(state.past, state.log, since)
    return [_as_witnessed(state, side, record) for record in records]


def _as_witnessed(state: State, side: int | None, record: Record) -> Record:
    if record[0] == "moved" and record[3][0] == "cell" and record[3][2] > 0:
        _, cell, last = record[3]
        is_owner = may_know(side, state.layout.region(cell).number)
        source = ("cell", cell, 0) if is_owner else ("cell", last, last)
        record = (*record[:3], source, *record[4:])
    return record if may_know(side, record[1]) else without_secret(record)


def side_of(state: State, seat: int | None) -> int | None:
    """The side that a seat plays for."""
    if seat is None:
        return None
    for side, members in enumerate(state.seats):
        if seat in members:
            return side
    last = sum(map(len, state.seats)) - 1
    raise SetupError(f"There is no seat {seat}: this game has seats 0 to {last}.")
