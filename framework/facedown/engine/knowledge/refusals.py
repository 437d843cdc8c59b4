"""Says why a move is not legal."""

from facedown.engine.errors import IllegalMove, MalformedMove, suggest
from facedown.engine.knowledge.redaction import known_to
from facedown.engine.operations.variables import fill_in
from facedown.engine.position import ASKING
from facedown.engine.state import State


def refuse(state: State, move: object) -> IllegalMove:
    """The error for a move that is not among the legal ones. Onlookers may read it."""
    public = known_to(state, None)
    public.moves, public.mode = state.moves, ASKING
    return _refuse(public, move)


def _refuse(state: State, move: object) -> IllegalMove:
    if state.result is not None:
        return IllegalMove("The game is over.")
    if not isinstance(move, str) or not move.strip():
        return MalformedMove(f"A move is text such as '{state.moves[0]}'.")
    verb, _, rest = move.partition(" ")
    if verb == "use" and state.abilities[state.side]:
        return _refuse_ability(state, rest)
    verbs = list(dict.fromkeys(legal.partition(" ")[0] for legal in state.moves))
    if verb not in verbs:
        asked = fill_in(state, state.at.prompt) or state.at.asker.question(state)
        asked = f"{asked} Try" if asked.endswith((".", "?", "!")) else f"{asked}, such as"
        asked += f" '{state.moves[0]}'"
        hint = suggest(verb, verbs)
        return MalformedMove(
            f"'{move[:60]}' is not a move now. {asked}.{hint if 'mean' in hint else ''}"
        )
    reason = state.at.asker.refusal(state, move)
    return IllegalMove(reason or f"'{move[:60]}' is not possible.{suggest(move, state.moves)}")


def _refuse_ability(state: State, slot: str) -> IllegalMove:
    held = state.abilities[state.side]
    if slot not in held:
        return MalformedMove(f"There is no ability '{slot[:60]}'.{suggest(slot, held)}")
    ability = held[slot]
    if ability.trigger:
        reason = "acts by itself"
    elif slot not in state.active[state.side]:
        reason = "is not active"
    elif state.frame:
        reason = "cannot be used inside another ability"
    elif not ability.is_ready(state):
        reason = "cannot be used again this turn"
    elif ability.id not in (state.at.offers or ()) or state.memo is not None:
        reason = "cannot be used at this point of the turn"
    else:
        reason = "has nothing to act on"
    return IllegalMove(f"{ability.name} {reason}.")
