"""The instructions around a round. Its set-up and its scoring run between them."""

from facedown.engine.abilities import abandon_ability
from facedown.engine.endings import has_ended, stop
from facedown.engine.errors import RuleError
from facedown.engine.fields import GAME, ROUND, TURN
from facedown.engine.history import EVERYONE
from facedown.engine.program import FIRST_TURN, Block, Reads
from facedown.engine.state import State
from facedown.engine.turns import MAX_IDLE_TURNS, is_idle, is_past_the_head
from facedown.engine.variables import forget_variables


def begin_round(state: State) -> None:
    """Each round starts one side further on, unless a step has said who plays next."""
    if state.next_side is None:
        state.next_side = state.rounds_done % len(state.seats)
    state.laps += state.round > 0 and is_past_the_head(state, state.turn_side, state.next_side)
    state.side = state.turn_side = state.next_side
    state.round, state.paused, state.extra_turn = state.round + 1, True, False
    state.plain_until = 0
    forget_variables(state, keeping=(GAME,))
    state.expire(TURN)
    state.expire(ROUND)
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
    if not has_ended(state, Reads.EVERYTHING | FIRST_TURN):
        state.paused = True
        if is_idle(state):
            raise RuleError(f"{MAX_IDLE_TURNS} rounds in a row have ended before anyone moved.")
        if state.round >= state.rules.turn_limit:
            stop(state, "turn-limit", f"The game reached its limit of {state.round:,} rounds.")
