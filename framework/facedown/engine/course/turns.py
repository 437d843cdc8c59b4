"""How one turn gives way to the next, and one round."""

from collections.abc import Iterable

from facedown.engine.course.abilities import abandon_ability
from facedown.engine.course.endings import has_ended, stop
from facedown.engine.errors import FacedownError, RuleError
from facedown.engine.history import EVERYONE
from facedown.engine.operations.variables import forget_variables
from facedown.engine.position import GAME, JUDGING, ROUND, TURN, USUAL_ORDER
from facedown.engine.program import FIRST_TURN, MAYBE_SIDE, NEW_TURN, Block, Reads, Test
from facedown.engine.state import State

MAX_IDLE_TURNS = 100

ONLY_SCORE = ("only score",)
"""As `Position.moves`: play stops with `RoundIsScored`, before any ending or the next deal."""

_NOBODY_LEFT = "Every side has dropped out or is passed over, and yet play does not end."


class RoundIsScored(FacedownError):
    """See `ONLY_SCORE`."""


def next_turn(state: State) -> Block | None:
    """The instruction between turns, and before the first."""
    turn = state.turn
    if turn >= state.plain_until or not state.played:
        return _next_turn_in_full(state)
    side = state.turn_side + 1
    if side == len(state.seats):
        side = 0
        state.laps += 1
    state.played = state.idle = 0
    state.side = state.turn_side = side
    state.turns_done = turn
    state._variables.clear()
    state.turn = turn = turn + 1
    state.log.append(("turn_began", EVERYONE, side, side, turn))
    return None


def _next_turn_in_full(state: State) -> Block | None:
    if state.paused and state.frame:
        return abandon_ability(state)
    rules, turn, side = state.rules, state.turn, state.turn_side
    if rules.pass_over or state.order is not USUAL_ORDER or state.next_side is not None:
        side = _in_changed_order(state)
    elif state.extra_turn:
        state.extra_turn = False
    elif turn:
        side += 1
        if side == len(state.seats):
            side = 0
            state.laps += 1
    state.turns_done = turn
    if rules.watches_turns or state.paused or not turn or side < 0:
        ending = _check_between_turns(state, side)
        if ending or state.result:
            return ending
    if state.played:
        state.played = state.idle = 0
    elif is_idle(state):
        stop(state, "dead-end", f"Nobody has had a move for {MAX_IDLE_TURNS} turns.")
        return None
    if turn >= rules.turn_limit:
        stop(state, "turn-limit", f"The game reached its limit of {turn:,} turns.")
        return None
    state.turn = turn = turn + 1
    state.side = state.turn_side = side
    if state.used or state.peeks or state.secrets or state.frames or rules.lifetimes:
        forget_variables(state, keeping=(ROUND, GAME))
        state.expire(TURN)
    else:
        state._variables = {}
    state.log.append(("turn_began", EVERYONE, side, state.seat if state.in_teams else side, turn))
    if state.locks:
        _lift_own_locks(state)
    waiting = rules.pass_over or rules.watches_turns or rules.lifetimes or state.locks
    is_plain = state.order is USUAL_ORDER and not (waiting or state.in_teams)
    state.plain_until = rules.turn_limit * is_plain
    return None


def _check_between_turns(state: State, next_side: int) -> Block | None:
    """End the game if an ending holds. Returns the end of the round, if that has come."""
    changed = Reads.TURNS
    if state.paused or not state.turn:
        changed |= FIRST_TURN | Reads.EVERYTHING * state.paused
    state.paused, state.laid_open = False, 0
    state.changed |= Reads.TURNS | NEW_TURN  # to be looked at again, once the turn has begun
    if has_ended(state, changed):
        return None
    if state.rules.round and is_round_over(state, changed):
        return state.rules.round.end
    if next_side < 0:
        raise RuleError(_NOBODY_LEFT)
    return None


def is_round_over(state: State, changed: int) -> bool:
    """Whether the round's `until` holds, for any side."""
    rounds = state.rules.round
    if not (rounds and rounds.wakers & changed and rounds.until) or state.paused:
        return False
    is_about_a_side = rounds.until.reads & MAYBE_SIDE
    return _holds_for(state, rounds.until, range(len(state.seats)) if is_about_a_side else (0,))


def _holds_for(state: State, test: Test, sides: Iterable[int]) -> bool:
    """Whether it holds for one of them, judged as an ending is."""
    mode, state.mode = state.mode, JUDGING
    try:
        for side in sides:
            if test.holds(state, side):
                return True
        return False
    finally:
        state.mode = mode


def is_idle(state: State) -> bool:
    """Count a turn or a round that is over, and say whether too many in a row had no move."""
    if state.played:
        state.played = state.idle = 0
        return False
    state.idle += 1
    return state.idle > MAX_IDLE_TURNS


def _in_changed_order(state: State) -> int:
    """The side whose turn comes next, or -1 if none can have one."""
    start, is_again = state.turn_side, state.extra_turn
    if state.next_side is not None:
        side = state.next_side
        state.laps += not state.paused and side != start and is_past_the_head(state, start, side)
    else:
        side = start if is_again or not state.turn else _step(state, start)
    state.next_side, state.extra_turn = None, False
    for _ in range(len(state.seats) * (len(state.order.misses) + 2)):
        if _takes_its_turn(state, side, is_again):
            return side
        side, is_again = _step(state, side), False
    return -1


def is_past_the_head(state: State, before: int, after: int) -> bool:
    """Whether play begins a new lap of the table in going from one side to another."""
    return (after - before) * state.order.direction <= 0


def _takes_its_turn(state: State, side: int, is_again: bool) -> bool:
    """Strikes off the turn that a side is owed, and one that it has to miss."""
    order, test = state.order, state.rules.pass_over
    is_out = side in order.dropped or (test is not None and _holds_for(state, test, (side,)))
    if order.owed is not None and not order.is_over and (is_out or not is_again):
        if order.owed and side not in order.owed:
            return False
        state.order = order._replace(owed=_without(order.owed, side), is_over=not order.owed)
    if side in order.misses:
        state.order = state.order._replace(misses=_without(order.misses, side))
        return False
    return not is_out


def _without(sides: tuple[int, ...], side: int) -> tuple[int, ...]:
    """Less the first mention of `side`, if there is one."""
    at = sides.index(side) if side in sides else len(sides)
    return sides[:at] + sides[at + 1 :]


def _step(state: State, side: int) -> int:
    """On to the next side round the table, whether or not it plays."""
    following = (side + state.order.direction) % len(state.seats)
    state.laps += is_past_the_head(state, side, following)
    return following


def _lift_own_locks(state: State) -> None:
    state.lift_locks(lambda lock: lock.marker is None and lock.side == state.side)


def begin_round(state: State) -> None:
    """Each round starts one side further on, unless a step has said who plays next."""
    if state.next_side is None:
        state.next_side = state.rounds_done % len(state.seats)
    if state.out_for_good:
        onwards = (state.next_side, *state.rivals(state.next_side))
        state.next_side = min(onwards, key=state.out_for_good.__contains__)
    state.laps += state.round > 0 and is_past_the_head(state, state.turn_side, state.next_side)
    state.side = state.turn_side = state.next_side
    state.round, state.paused, state.extra_turn = state.round + 1, True, False
    state.plain_until = 0
    forget_variables(state, keeping=(GAME,))
    state.expire(TURN)
    state.expire(ROUND)
    if state.out_for_good:
        state.order = state.order._replace(dropped=state.out_for_good)
    state.changed |= Reads.TURNS
    state.log.append(("round_began", EVERYONE, state.side, state.round))


def end_round(state: State) -> Block | None:
    """Whatever was under way is dropped. The turn's variables stay for the scoring."""
    if state.paused and state.frame:
        return abandon_ability(state)
    state.side, state.turns_done = state.turn_side, state.turn
    state.paused, state.memo, state.firings, state.next_side = True, None, (), None
    state.expire(TURN)
    state.changed |= Reads.TURNS
    state.log.append(("round_ended", EVERYONE, state.side, state.round))
    return None


def after_scoring(state: State) -> None:
    """The game may end here."""
    state.rounds_done, state.paused = state.round, False
    if state.moves is ONLY_SCORE:
        state.mode = JUDGING
        raise RoundIsScored
    if not has_ended(state, Reads.EVERYTHING | FIRST_TURN):
        state.paused = True
        if is_idle(state):
            raise RuleError(f"{MAX_IDLE_TURNS} rounds in a row have ended before anyone moved.")
        if state.round >= state.rules.turn_limit:
            stop(state, "turn-limit", f"The game reached its limit of {state.round:,} rounds.")
