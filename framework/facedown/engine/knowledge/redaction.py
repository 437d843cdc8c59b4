"""What a seat may know. Views, events and imagined games all come through `may_know`."""

from collections.abc import Iterator, Sequence

from facedown.engine.errors import SetupError
from facedown.engine.grid import bits, runs
from facedown.engine.history import (
    EVERYONE,
    NOBODY,
    SEEMS,
    SOURCE,
    TARGET,
    UNDER,
    Record,
    event_json,
    left_unseen,
    records_since,
    without_secret,
)
from facedown.engine.kit import Json
from facedown.engine.knowledge.asking import chosen_places, prompt_of
from facedown.engine.knowledge.view import view_of
from facedown.engine.operations.looking import sight_of
from facedown.engine.operations.variables import plain_variables
from facedown.engine.position import JUDGING, Secret
from facedown.engine.snapshot import dump_table
from facedown.engine.spelling import documented_events
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN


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
    for start, end in runs(state.occupied):
        known._faces[start:end] = [UNKNOWN] * (end - start)
    for viewer in range(len(state.seats)):
        if may_know(side, viewer):
            seen |= sight_of(state, viewer)
    if state.at is state.rules.start:  # the set-up may yet turn them down
        known.showing &= ~state.laid_open
    for start, end in runs(seen & ~(state.laid_open | state.layout.offscreen)):
        known._faces[start:end] = state._faces[start:end]
    for name, value in state._variables.items():
        if may_know(side, state.secrets[name].audience if name in state.secrets else EVERYONE):
            known._variables[name] = value
    if state.secrets or state.hidden_tracks:
        _leave_out_secret_values(known, side)
    if state.marks:
        readers = [each for each in range(EVERYONE, len(state.seats)) if may_know(side, each)]
        known.marks = tuple([mark for mark in state.marks if mark.audience in readers])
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
    if not known.hidden_tracks:
        return
    starts = {name: known.rules.kit.tracks[name].start for name in known.hidden_tracks}
    known.tracks, *own = (
        {name: starts.get(name, position) for name, position in tracks.items()}
        for tracks in (known.tracks, *known.side_tracks)
    )
    known.side_tracks = tuple(own)


def shown_to(state: State, seat: int | None) -> Json:
    """The view of zones. A question or a score may go by a value that is not itself on show."""
    known = known_to(state, seat)
    if not has_unshown_values(state):
        return view_of(known)
    kept: Json = {"variables": plain_variables(known), "chosen": chosen_places(known)}
    if not (known.moves or known.result or known.at.prompt):
        kept["prompt"] = prompt_of(known)  # a step's own wording may list the moves
    known.tracks, known.side_tracks = state.tracks, state.side_tracks
    for name in _unshown_variables(state):
        known._variables[name] = state._variables[name]
    return {**view_of(known), **kept}


def question_at(state: State) -> str:
    """The question that play waits at, as a spectator gets it."""
    if state.result is not None or state.mode != JUDGING:
        return ""
    return state.at.question or prompt_of(_known_to_side(state, None))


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
    return [*events_of(state, witnessed_records(state, seat, since), state.occupied)]


def witnessed_in_zones(state: State, seat: int | None, since: int) -> list[Json]:
    """The same, with the addresses of the view that has only zones."""
    layout, events = state.layout, []
    for record in witnessed_records(state, seat, since):
        event = event_json(state.rules.kit, layout, _with_a_plain_table(record), layout.address)
        if "cells" in event:
            event["places"] = [*map(layout.address, bits(record[3]))]
        elif record[0] == "moved" and record[UNDER]:
            event["to"]["bottom"] = True
        events.append(event)
    return events


def logged_records(state: State, side: int | None) -> list[Record]:
    """Those of `state.log`, as a side witnesses them."""
    return [_as_witnessed(state, side, record) for record in state.log]


def events_of(state: State, records: Sequence[Record], occupied: int) -> Iterator[Json]:
    """What `witnessed_records` gave while tiles lay in `occupied`, as JSON."""
    return documented_events(state, [*map(_with_a_plain_table, records)], occupied)


def _with_a_plain_table(record: Record) -> Record:
    if record[0] != "scene":
        return record
    table, side = record[-1]
    return (*record[:-1], {**dump_table(table), "seen_by": side})


def witnessed_records(state: State, seat: int | None, since: int) -> list[Record]:
    """What a seat has witnessed, before it is made into JSON."""
    side, records = side_of(state, seat), records_since(state.past, state.log, since)
    return [_as_witnessed(state, side, record) for record in records]


def _as_witnessed(state: State, side: int | None, record: Record) -> Record:
    if left_unseen(record):
        cell, seems = record[SOURCE], record[SEEMS]
        cell, seems = (
            (cell, 0) if may_know(side, state.layout.region(cell).number) else (seems, seems)
        )
        record = (*record[:SOURCE], cell, *record[TARGET:SEEMS], seems, record[-1])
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
    return bool(ends) and all(state.layout.offscreen >> cell & 1 for cell in ends or ())


def side_of(state: State, seat: int | None) -> int | None:
    """The side that a seat plays for."""
    if seat is None:
        return None
    for side, members in enumerate(state.seats):
        if seat in members:
            return side
    last = sum(map(len, state.seats)) - 1
    raise SetupError(f"There is no seat {seat}: this game has seats 0 to {last}.")
