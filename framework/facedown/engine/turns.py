"""How one turn gives way to the next, and how a game ends."""

from collections.abc import Sequence

from facedown.engine.history import EVERYONE
from facedown.engine.program import FIRST_TURN, NEW_TURN, UNVERIFIED, Ending, Reads, Result
from facedown.engine.state import State

MAX_IDLE_TURNS = 100

_TURNS, _SIDE = Reads.TURNS, Reads.SIDE
_MAYBE_SIDE = Reads.SIDE | UNVERIFIED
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
            state.rounds += 1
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
    state.variables = {}
    state.changed |= _NEW_TURN
    if state.used or state.peeks or state.secrets:
        state.frame, state.used, state.peeks, state.secrets = None, (), (), {}
    state.log.append(("turn_began", EVERYONE, side, state.seat if state.in_teams else side, turn))
    if state.locks:
        _lift_own_locks(state)


def _lift_own_locks(state: State) -> None:
    state.lift_locks(lambda lock: lock.marker is None and lock.side == state.side)


def stop(state: State, ending: str, reason: str) -> None:
    """End a game that would otherwise go on for ever."""
    _finish(state, [], ending, reason, unfinished=True)


def scores_of(state: State, side: int) -> dict[str, int]:
    """The measures that the endings rank by."""
    rankings = (ending.verdict.ranking() for ending in state.rules.endings)
    return {score.describe(): score.value(state, side) for each in rankings for score, _ in each}


def _finish(
    state: State, winners: list[int], ending: str, reason: str, unfinished: bool = False
) -> None:
    scores = [scores_of(state, side) for side in range(len(state.seats))]
    result = Result(winners, ending, reason, state.turn, scores, unfinished)
    state.result, state.moves, state.peeks = result, (), ()
    state.changed = Reads.EVERYTHING  # so that the scheduler looks, and stops
    state.log.append(("ended", EVERYONE, tuple(result.winners), result.reason))


def has_ended(state: State, changed: int) -> bool:
    for reads, holds, ending in state.rules.watches:
        if not reads & changed:
            continue
        if reads & _MAYBE_SIDE:
            achievers = _achievers(state, ending)
        else:
            achievers = [state.side] if holds(state, state.side) else []
        if achievers:
            _end(state, ending, achievers)
            return True
    return False


def _achievers(state: State, ending: Ending) -> list[int]:
    sides = [side for side in range(len(state.seats)) if ending.when.holds(state, side)]
    return (
        [state.side] if len(sides) == len(state.seats) and not ending.when.reads & _SIDE else sides
    )


def _end(state: State, ending: Ending, achievers: Sequence[int]) -> None:
    sides = set(ending.verdict.winners(state, achievers))
    winners = sorted(seat for side in sides for seat in state.seats[side])
    reason = f"{ending.text} {ending.verdict.explain(state)}".strip()
    _finish(state, winners, ending.id, reason)
