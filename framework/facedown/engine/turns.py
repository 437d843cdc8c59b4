"""How one turn gives way to the next."""

from facedown.engine.endings import has_ended, stop
from facedown.engine.errors import RuleError
from facedown.engine.fields import GAME, ROUND, TURN
from facedown.engine.history import EVERYONE
from facedown.engine.looking import looking_as
from facedown.engine.position import JUDGING, USUAL_ORDER
from facedown.engine.program import FIRST_TURN, NEW_TURN, Block, Reads, wakers
from facedown.engine.state import State
from facedown.engine.variables import forget_variables

MAX_IDLE_TURNS = 100

_NOBODY_LEFT = "Every side has dropped out or is passed over, and yet play does not end."
_TURNS = Reads.TURNS
_NEW_TURN = Reads.TURNS | NEW_TURN


def next_turn(state: State) -> Block | None:
    """The instruction between turns, and before the first."""
    rules, turn, side = state.rules, state.turn, state.turn_side
    if state.order is not USUAL_ORDER or state.next_side is not None or rules.pass_over:
        side = _in_changed_order(state)
    elif state.extra_turn:
        state.extra_turn = False
    elif turn:
        side += 1
        if side == len(state.seats):
            side = 0
            state.laps += 1
    state.turns_done = turn
    changed = _TURNS
    if state.paused or not turn:
        changed, state.paused = _TURNS | FIRST_TURN | Reads.EVERYTHING * state.paused, False
    if rules.watched & changed:
        if has_ended(state, changed):
            return None
        if rules.round and is_round_over(state, changed):
            return rules.round.end
    if side < 0:
        raise RuleError(_NOBODY_LEFT)
    if is_idle(state):
        stop(state, "dead-end", f"Nobody has had a move for {MAX_IDLE_TURNS} turns.")
    elif turn >= rules.turn_limit:
        stop(state, "turn-limit", f"The game reached its limit of {turn:,} turns.")
    else:
        state.turn = turn = turn + 1
        state.side = state.turn_side = side
        state.changed |= _NEW_TURN
        if state.used or state.peeks or state.secrets or state.frames or rules.lifetimes:
            forget_variables(state, keeping=(ROUND, GAME))
            state.expire(TURN)
        else:
            state._variables = {}
        seat = state.seat if state.in_teams else side
        state.log.append(("turn_began", EVERYONE, side, seat, turn))
        if state.locks:
            _lift_own_locks(state)
    return None


def is_round_over(state: State, changed: int) -> bool:
    """Whether the round's `until` holds, for any side."""
    until = state.rules.round and state.rules.round.until
    if not until or state.paused or not wakers(until.reads) & changed:
        return False
    with looking_as(state, JUDGING):
        return any(until.holds(state, side) for side in range(len(state.seats)))


def is_idle(state: State) -> bool:
    """Count a turn or a round that is over, and say whether too many in a row had no move."""
    if state.played:
        state.played = state.idle = 0
        return False
    state.idle += 1
    return state.idle > MAX_IDLE_TURNS


def _in_changed_order(state: State) -> int:
    """The side whose turn comes next, or -1 if none can have one."""
    sides, start = len(state.seats), state.turn_side
    if state.next_side is not None or state.extra_turn or not state.turn:
        side = start if state.next_side is None else state.next_side
    else:
        side = _step(state, start)
    state.next_side, state.extra_turn = None, False
    for _ in range(sides * (len(state.order.misses) + 1)):
        misses = [*state.order.misses]
        if side in misses:
            misses.remove(side)
            state.order = state.order._replace(misses=tuple(misses))
        elif side not in state.order.dropped and not _is_passed_over(state, side):
            return side
        side = _step(state, side)
    return -1


def _step(state: State, side: int) -> int:
    """On to the next side round the table, whether or not it plays."""
    order, sides = state.order, len(state.seats)
    side += order.direction
    state.laps += not 0 <= side < sides
    if side % sides == order.last:
        state.order = order._replace(is_over=True)
    return side % sides


def _is_passed_over(state: State, side: int) -> bool:
    with looking_as(state, JUDGING):
        return state.rules.pass_over is not None and state.rules.pass_over.holds(state, side)


def _lift_own_locks(state: State) -> None:
    state.lift_locks(lambda lock: lock.marker is None and lock.side == state.side)
