"""How one turn gives way to the next."""

from facedown.engine.endings import has_ended, stop
from facedown.engine.fields import TURN
from facedown.engine.history import EVERYONE
from facedown.engine.program import FIRST_TURN, NEW_TURN, Reads
from facedown.engine.state import State

MAX_IDLE_TURNS = 100

_TURNS = Reads.TURNS
_NEW_TURN = Reads.TURNS | NEW_TURN


def next_turn(state: State) -> None:
    """The instruction between turns, and before the first."""
    rules, turn, side = state.rules, state.turn, state.turn_side
    if state.extra_turn:
        state.extra_turn = False
    elif turn:
        side += 1
        if side == len(state.seats):
            side = 0
            state.laps += 1
    state.turns_done = turn
    changed = _TURNS if turn else _TURNS | FIRST_TURN
    if rules.watched & changed and has_ended(state, changed):
        return
    if state.played:
        state.played = state.idle = 0
    else:
        state.idle += 1
        if state.idle > MAX_IDLE_TURNS:
            stop(state, "dead-end", f"Nobody has had a move for {MAX_IDLE_TURNS} turns.")
            return
    if turn >= rules.turn_limit:
        stop(state, "turn-limit", f"The game reached its limit of {turn:,} turns.")
        return
    state.turn = turn = turn + 1
    state.side = state.turn_side = side
    state._variables = {}
    state.changed |= _NEW_TURN
    if state.used or state.peeks or state.secrets or state.frames:
        state.secrets = {}
        state.expire(TURN)
    state.log.append(("turn_began", EVERYONE, side, state.seat if state.in_teams else side, turn))
    if state.locks:
        _lift_own_locks(state)


def _lift_own_locks(state: State) -> None:
    state.lift_locks(lambda lock: lock.marker is None and lock.side == state.side)
