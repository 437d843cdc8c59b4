"""Runs the program from one choice to the next: turns, abilities, triggers and endings."""

from collections.abc import Sequence
from traceback import walk_tb

from facedown.engine.errors import FacedownError, Place, RuleError
from facedown.engine.history import EVENTS, EVERYONE, Record
from facedown.engine.position import Firing, Frame
from facedown.engine.program import Ability, Block, Ending, Instruction, Reads, Result, Sourced
from facedown.engine.state import State
from facedown.engine.tile_operations import Undecided, replaced

MAX_STEPS_WITHOUT_CHOICE = 20_000
MAX_MOVES_IN_TURN = 10_000
MAX_IDLE_TURNS = 100

_FUEL = range(MAX_STEPS_WITHOUT_CHOICE)
_TURNS = Reads.TURNS


def proceed(state: State, at: Instruction, move: str | None = None) -> None:
    """Play a legal `move` at `at`, if one is given, then run on to the next choice or the end."""
    watched = state.rules.watched
    try:
        if move is not None:
            if at.offers and is_offer(state, at, move):
                at = _use_or_skip(state, at, move)
            else:
                branch = at.asker.play(state, move)
                if branch is None:
                    at, state.memo = at.next, None
                elif branch.entry is not at:
                    at, state.memo = branch.entry, None
        for _ in _FUEL:
            if state.changed & watched:
                at = _react(state, at)
                if state.result is not None:
                    return
            run = at.run
            if run is not None:
                branch = run(state)
                at = at.next if branch is None else branch.entry
                continue
            moves = moves_at(state, at) if at.offers else at.asker.moves(state)
            if moves:
                state.at, state.moves = at, moves
                return
            at, state.memo = at.next, None
    except _Stopped as stopped:
        stop(state, *stopped.args)
        return
    except (FacedownError, Undecided):
        raise
    except Exception as error:
        raise failure(at.place, error) from error
    raise RuleError(
        f"{at.place}: This rule loops: {MAX_STEPS_WITHOUT_CHOICE:,} steps ran without a choice."
    )


def failure(place: Place, error: Exception) -> RuleError:
    """An error that names the innermost word that was running, and its plugin."""
    culprit = "A rule"
    for frame, _ in walk_tb(error.__traceback__):
        word = frame.f_locals.get("self")
        if isinstance(word, Sourced) and word.source:
            place, culprit = word.place, word.source
    return RuleError(f"{place}: {culprit} failed: {type(error).__name__}: {error}")


def moves_at(state: State, at: Instruction) -> tuple[str, ...]:
    """A step's own moves, then the abilities that can be used there."""
    own = at.asker.moves(state)
    if not state.active[state.side] or state.memo is not None:
        return own
    uses = tuple(
        f"use {slot}"
        for slot, ability in state.abilities[state.side].items()
        if ability.id in at.offers and is_ready(state, ability) and ability.usable(state)
    )
    return own + uses if own or not uses else (*uses, "skip")


def is_offer(state: State, at: Instruction, move: str) -> bool:
    """Whether a legal move is one that `moves_at` added to the step's own."""
    return (move == "skip" or move.startswith("use ")) and move not in at.asker.moves(state)


def is_ready(state: State, ability: Ability) -> bool:
    """Whether the acting side's ability is active and has a use left this turn."""
    return ability.slot in state.active[state.side] and (
        ability.per_turn is None or state.used.count((state.side, ability.slot)) < ability.per_turn
    )


def _use_or_skip(state: State, at: Instruction, move: str) -> Instruction:
    if move == "skip":
        return at.next
    ability = state.abilities[state.side][move.removeprefix("use ")]
    return _enter(state, ability, at.after if ability.instead else at, state.side)


def _enter(state: State, ability: Ability, back: Instruction, back_side: int) -> Instruction:
    side, slot = state.side, ability.slot
    if ability.token:
        state.active = replaced(state.active, side, state.active[side] - {slot})
    state.used += ((side, slot),)
    state.frame, state.memo = Frame(slot, back, state.memo, back_side), None
    state.changed |= Reads.ABILITIES
    state.log.append(("used", EVERYONE, side, slot, ability.id))
    return ability.body.entry


def leave_ability(state: State) -> Block:
    """The instruction that ends every ability."""
    assert state.frame is not None
    back = Block()
    _, back.entry, state.memo, state.side = state.frame
    state.frame, state.peeks = None, ()
    state.changed |= Reads.ABILITIES  # wakes the triggers that waited for it
    return back


def end_turn(state: State) -> None:
    """The instruction after a turn's last step. Endings that count turns are checked after it."""
    state.frame = None
    state.turns_done = state.turn
    state.changed |= _TURNS
    if state.extra_turn:
        state.extra_turn = False
    elif state.turn:
        state.turn_side += 1
        if state.turn_side == len(state.seats):
            state.turn_side = 0
            state.rounds += 1


def begin_turn(state: State) -> None:
    """The instruction before a turn's first step."""
    if state.played:
        state.played = state.idle = 0
    else:
        state.idle += 1
        if state.idle > MAX_IDLE_TURNS:
            raise _Stopped("dead-end", f"Nobody has had a move for {MAX_IDLE_TURNS} turns.")
    if state.turn >= state.rules.turn_limit:
        raise _Stopped("turn-limit", f"The game reached its limit of {state.turn:,} turns.")
    state.turn += 1
    state.side = side = state.turn_side
    state.variables = {}
    state.used = state.peeks = ()
    if state.secrets:
        state.secrets = {}
    state.changed |= _TURNS
    members = state.seats[side]
    seat = members[state.rounds % len(members)]
    state.log.append(("turn_began", EVERYONE, side, seat, state.turn))
    if state.locks:
        state.lift_locks(lambda lock: lock.marker is None and lock.side == side)


class _Stopped(Exception):
    """Carries the id and the reason of an unfinished game out of `begin_turn`."""


def stop(state: State, ending: str, reason: str) -> None:
    """End a game that would otherwise go on for ever."""
    _finish(state, Result([], ending, reason, state.turn, unfinished=True))


def _finish(state: State, result: Result) -> None:
    state.result, state.moves, state.peeks = result, (), ()
    state.log.append(("ended", EVERYONE, tuple(result.winners), result.reason))


def _react(state: State, at: Instruction) -> Instruction:
    """After a step that changed something: endings first, then triggers."""
    changed, state.changed = state.changed, 0
    rules = state.rules
    for ending in rules.endings:
        when = ending.when
        if not when.reads & changed:
            continue
        try:
            if when.reads & Reads.SIDE:
                achievers = [side for side in range(len(state.seats)) if when.holds(state, side)]
                if achievers:
                    _end(state, ending, achievers)
                    return at
            elif when.holds(state, state.side):
                _end(state, ending, [state.side])
                return at
        except Exception as error:
            raise failure(ending.place, error) from error
    return _fire(state, at) if rules.triggers else at


def _end(state: State, ending: Ending, achievers: Sequence[int]) -> None:
    sides = set(ending.verdict.winners(state, achievers))
    winners = sorted(seat for side in sides for seat in state.seats[side])
    reason = f"{ending.text} {ending.verdict.explain(state)}".strip()
    _finish(state, Result(winners, ending.id, reason, state.turn))


def _fire(state: State, at: Instruction) -> Instruction:
    """Queue the abilities that new events set off, and start the first unless one is running."""
    for record in state.log[state.heard :]:
        if record[0] in state.rules.triggers:
            state.firings += _set_off_by(state, record)
    state.heard = len(state.log)
    acting = state.side
    while state.firings and state.frame is None:
        firing, state.firings = state.firings[0], state.firings[1:]
        ability = state.abilities[firing.side][firing.slot]
        state.side = firing.side
        state.remember("where", firing.where)
        state.remember("what", firing.what)
        if is_ready(state, ability) and ability.usable(state):
            return _enter(state, ability, at, acting)
        state.side = acting
    return at


def _set_off_by(state: State, record: Record) -> tuple[Firing, ...]:
    kind = EVENTS[record[0]]
    public = dict(zip(kind.fields, record[2:], strict=True))
    if record[1] != EVERYONE:
        del public[kind.secret]
    where = public.get("cells", 0)
    for zone, cell, _ in (public[key] for key in ("at", "from", "to") if key in public):
        where |= (zone == "cell") << cell
    names = (public[key] for key in ("face", "value", "marker", "track", "ability") if key in public)
    what = state.rules.kit.tiles[public["tile"]].type if "tile" in public else next(names, "")
    actor = public["side"]
    return tuple(
        Firing(side, slot, where, what)
        for side in (actor, *state.rivals(actor))
        for slot, ability in state.abilities[side].items()
        if ability.trigger is not None
        and ability.trigger.event == record[0]
        and ability.trigger.by in ("anyone", "self" if side == actor else "others")
    )
