"""Runs the program from one choice to the next."""

from traceback import walk_tb

from facedown.engine.abilities import fire, is_offer, moves_at, use_or_skip
from facedown.engine.endings import has_ended, stop
from facedown.engine.errors import FacedownError, Place, RuleError
from facedown.engine.history import EVERYONE
from facedown.engine.position import ACTING, ASKING, JUDGING
from facedown.engine.program import Sourced
from facedown.engine.refusals import refuse
from facedown.engine.state import State
from facedown.engine.tile_operations import Undecided
from facedown.engine.turns import is_round_over

BEGIN = "begin"
"""The one move of a program's first instruction, which the engine makes itself."""
MAX_JUMPS_WITHOUT_CHOICE = 10_000
MAX_PASSES_WITHOUT_CHOICE = 200_000
MAX_MOVES_IN_TURN = 10_000
_TOO_MANY_PASSES = f"Rules may repeat only {MAX_PASSES_WITHOUT_CHOICE:,} times without a choice."


def play(state: State, move: str) -> None:
    """Make a move. Raises IllegalMove, and changes nothing, if it is not legal."""
    # The hot loop: one function, with callables read into locals, which CPython calls faster.
    if move not in state.moves:
        raise refuse(state, move)
    at, watched = state.at, state.rules.watched
    jumps = passes = 0
    state.played += 1
    state.mode, state.privy = ACTING, EVERYONE
    try:
        answer = at.play
        if at.offers is not None and is_offer(state, at, move):
            at = use_or_skip(state, at, move)
        elif (branch := answer(state, move)) is None:
            at, state.memo = at.next, None
        elif branch.entry is not at:
            at, state.memo = branch.entry, None
        while True:
            if state.changed & watched:
                changed, state.changed = state.changed, 0
                if state.result is not None or has_ended(state, changed):
                    break
                if (round_ := state.rules.round) and is_round_over(state, changed):
                    at = round_.end.entry
                elif state.rules.triggers and (fired := fire(state, at)) is not at:
                    at = fired
                    continue  # its use is a change too, and no event may wait unheard
            if (ask := at.moves) is not None:
                state.mode = ASKING
                moves = (at.fixed or ask(state)) if at.offers is None else moves_at(state, at)
                if moves:
                    state.at, state.moves = at, moves
                    if state.played <= MAX_MOVES_IN_TURN:
                        break
                    stop(state, "turn-limit", f"A turn took over {MAX_MOVES_IN_TURN:,} moves.")
                at, state.memo, state.mode = at.next, None, ACTING
            elif (run := at.run) is None:
                at = at.after if at.test.holds(state, state.side) else at.next
            else:
                state.privy = EVERYONE
                if (branch := run(state)) is None:
                    at = at.next
                    continue
                if branch.counted:
                    jumps, passes = 0, passes + 1
                    if passes > MAX_PASSES_WITHOUT_CHOICE:
                        raise RuleError(_TOO_MANY_PASSES, at.place)
                else:
                    jumps += 1  # every endless loop jumps, but for that of turns, which is capped
                    if jumps > MAX_JUMPS_WITHOUT_CHOICE:
                        raise RuleError("This rule loops for ever without a choice.", at.place)
                at = branch.entry
    except RuleError as error:
        if error.place:
            raise
        raise RuleError(error.reason, _culprit(at.place, error)[0]) from None
    except (FacedownError, Undecided):
        raise
    except Exception as error:
        raise failure(at.place, error) from error
    state.mode = JUDGING


def begin(state: State) -> State:
    """Run a newly laid-out game up to its first choice."""
    state.moves = (BEGIN,)
    play(state, BEGIN)
    return state


def failure(place: Place, error: Exception) -> RuleError:
    """An error that names the innermost word that was running, and its plugin."""
    place, culprit = _culprit(place, error)
    return RuleError(f"{culprit} failed: {type(error).__name__}: {error}", place)


def _culprit(place: Place, error: Exception) -> tuple[Place, str]:
    culprit = "A rule"
    for frame, _ in walk_tb(error.__traceback__):
        word = frame.f_locals.get("self")
        if isinstance(word, Sourced) and word.credit:
            place, culprit = word.written_at, word.credit
    return place, culprit
