"""What a seat may know. Views, events and imagined games all come through `may_know`."""

from facedown.engine.errors import SetupError
from facedown.engine.grid import bits
from facedown.engine.history import (
    EVERYONE,
    NOBODY,
    Record,
    event_json,
    left_unseen,
    records_since,
    without_secret,
)
from facedown.engine.kit import UNKNOWN, Json
from facedown.engine.looking import sight_of
from facedown.engine.position import JUDGING, Secret
from facedown.engine.snapshot import dump_table
from facedown.engine.spots import faces_of
from facedown.engine.state import State
from facedown.engine.variables import plain_variables
from facedown.engine.view import prompt_of, view_of


def may_know(side: int | None, audience: int) -> bool:
    """Whether `side` may know a fact that is meant for `audience`. None is a spectator."""
    return audience in (EVERYONE, side)


def known_to(state: State, seat: int | None) -> State:
    """A new state that holds what `seat` can see now, with UNKNOWN for every other face."""
    known = _known_to_side(state, side_of(state, seat))
    if seat == state.seat:
        known.moves = state.moves
    return known


def _known_to_side(state: State, side: int | None) -> State:
    known, seen = state.public_part(), state.showing
    for region in state.layout.touched(state.occupied):
        backs = [min(face, UNKNOWN) for face in faces_of(state, region)]  # EMPTY stays EMPTY
        known._faces[region.first : region.first + len(backs)] = backs
    for viewer in range(len(state.seats)):
        if may_know(side, viewer):
            seen |= sight_of(state, viewer)
    if state.at is state.rules.start:  # the set-up may yet turn them down
        known.showing &= ~state.laid_open
    for cell in bits(seen & ~(state.laid_open | state.layout.offscreen)):
        known._faces[cell] = state._faces[cell]
    for name, value in state._variables.items():
        if may_know(side, state.secrets[name].audience if name in state.secrets else EVERYONE):
            known._variables[name] = value
    if state.secrets or state.hidden_tracks:
        _leave_out_secret_values(known, side)
    if state.frames:
        known.frames = tuple(
            frame if may_know(side, frame.shown_to) else frame._replace(cells=0)
            for frame in state.frames
        )
    if (
        state.memo is not None
        and state.at.moves
        and state.result is None
        and not may_know(side, state.side)
    ):
        known.memo = state.at.asker.memo_for_others(known)
    return known


def _leave_out_secret_values(known: State, side: int | None) -> None:
    known.secrets = {
        name: secret
        if secret.candidates or may_know(side, secret.audience)
        else Secret(EVERYONE, (), NOBODY, secret.since)
        for name, secret in known.secrets.items()
    }
    starts = {name: known.rules.kit.tracks[name].start for name in known.hidden_tracks}
    known.tracks, *own = (
        {name: starts.get(name, position) for name, position in tracks.items()}
        for tracks in (known.tracks, *known.side_tracks)
    )
    known.side_tracks = tuple(own)


def shown_to(state: State, seat: int | None) -> Json:
    """The view. A question or a score may go by a value that is not itself on show."""
    known = known_to(state, seat)
    if not has_unshown_values(state):
        return view_of(known)
    kept: Json = {"variables": plain_variables(known)}
    if not (known.moves or known.result or known.at.prompt):
        kept["prompt"] = prompt_of(known)  # a step's own wording may list the moves
    known.tracks, known.side_tracks = state.tracks, state.side_tracks
    for name in _unshown_variables(state):
        known._variables[name] = state._variables[name]
    return {**view_of(known), **kept}


def question_at(state: State) -> str:
    """The question that play waits at, as a spectator gets it."""
    is_waiting = state.result is None and state.mode == JUDGING
    return prompt_of(_known_to_side(state, None)) if is_waiting else ""


def has_unshown_values(state: State) -> bool:
    """Whether a view takes more than `known_to` gives."""
    return bool(state.hidden_tracks or (state.secrets and _unshown_variables(state)))


def _unshown_variables(state: State) -> list[str]:
    """Those that any side's rules may use, but for a tile that its owner has picked."""
    secrets = ((name, each) for name, each in state.secrets.items() if name in state._variables)
    return [
        name
        for name, secret in secrets
        if secret.side == EVERYONE and (secret.audience == NOBODY or not secret.candidates)
    ]


def witnessed(state: State, seat: int | None, since: int) -> list[Json]:
    """The events from index `since` on. Every seat gets every event, less what is secret."""
    return [event_of(state, record) for record in witnessed_records(state, seat, since)]


def as_event(state: State, side: int | None, record: Record) -> Json:
    """One record, as a side witnesses it."""
    return event_of(state, _as_witnessed(state, side, record))


def event_of(state: State, record: Record) -> Json:
    """One of `witnessed_records` as JSON."""
    if record[0] == "scene":
        table, side = record[-1]
        record = (*record[:-1], {**dump_table(table), "seen_by": side})
    return event_json(state.rules.kit, state.layout, record)


def witnessed_records(state: State, seat: int | None, since: int) -> list[Record]:
    """The same, as records."""
    side, records = side_of(state, seat), records_since(state.past, state.log, since)
    return [_as_witnessed(state, side, record) for record in records]


def _as_witnessed(state: State, side: int | None, record: Record) -> Record:
    if left_unseen(record):
        _, cell, last = record[3]
        is_owner = may_know(side, state.layout.region(cell).number)
        source = ("cell", cell, 0) if is_owner else ("cell", last, last)
        record = (*record[:3], source, *record[4:])
    elif record[0] == "scene":
        *head, secrets, table = record
        unknown = [link for link, audience in secrets if not may_know(side, audience)]
        return (*head, unknown, (_known_to_side(table, side), side))
    if state.layout.offscreen and _is_offscreen(state, record):
        return (*record[:-1], None)
    return record if may_know(side, record[1]) else without_secret(record)


def _is_offscreen(state: State, record: Record) -> bool:
    """Whether it shows a tile only in zones that screens leave out."""
    ends = {"revealed": record[3:4], "peeked": record[3:4], "moved": record[3:5]}.get(record[0])
    return bool(ends) and all(
        kind == "cell" and state.layout.offscreen >> cell & 1 for kind, cell, _ in ends or ()
    )


def side_of(state: State, seat: int | None) -> int | None:
    """The side that a seat plays for."""
    if seat is None:
        return None
    for side, members in enumerate(state.seats):
        if seat in members:
            return side
    last = sum(map(len, state.seats)) - 1
    raise SetupError(f"There is no seat {seat}: this game has seats 0 to {last}.")
