"""Makes compiled rules report what they do: their steps, their tests and their triggers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from facedown.authoring.trace.as_yaml import spelt
from facedown.authoring.trace.notes import Kind, Note
from facedown.authoring.trace.offers import Offers
from facedown.authoring.trace.recorder import Recorder, add_detail
from facedown.authoring.trace.wording import Wording
from facedown.engine.history import Record
from facedown.engine.program import BEGIN, MAYBE_SIDE, Ability, Block, Instruction
from facedown.engine.state import State
from facedown.language.words import Condition, WinCondition
from facedown.loading.building.abilities import ReadAbility
from facedown.loading.building.compiler import Compiled

MAX_NOTES = 400
"""Of one move. A rule that loops would leave hundreds of thousands."""
_MILESTONES = {
    "turn_began": "Turn {turn} begins, for {side}.",
    "round_began": "Round {round} begins.",
    "round_ended": "Round {round} is over.",
}


class Taps:
    """Rewires `compiled`, which no real game may use. A game of its `rules` leaves notes here."""

    def __init__(self, compiled: Compiled, wording: Wording) -> None:
        self._wording, self.recorder = wording, Recorder(wording)
        self.offers = Offers(self.recorder, wording, compiled.abilities)
        self._places = {read.ability.id: read.place for read in compiled.abilities}
        self._notes: list[Note] = []
        self._left_out = 0
        for instruction in compiled.rules.instructions.values():
            self._tap_instruction(instruction)
        for read in compiled.abilities:
            self._tap_ability(read)
        for ending, when, verdict in compiled.endings:
            self._tap_test(when, "ending", f"end '{ending.id}'", "ends the game", "not yet")
            self._tap_verdict(verdict)
        if compiled.round and compiled.round.until:
            self._tap_test(compiled.round.until, "ending", "until", "ends the round", "not yet")
        if compiled.pass_over:
            self._tap_test(compiled.pass_over, "ending", "pass_over", "gets no turn", "no")
        self.rules = replace(compiled.rules)  # which looks the endings' methods up again

    def take_notes(self) -> list[Note]:
        """The notes since the last call."""
        notes, left_out = _without_stale_checks(self._notes), self._left_out
        self._notes, self._left_out = [], 0
        return notes + [Note("turn", "", f"… and {left_out:,} more.")] * bool(left_out)

    def _add(self, note: Note) -> Note | None:
        """The note, if there is room for it."""
        if len(self._notes) >= MAX_NOTES:
            self._left_out += 1
            return None
        self._notes.append(note)
        return note

    def _tap_instruction(self, at: Instruction) -> None:
        if at.step is not None:
            self.recorder.tap(at.step)
        if at.run is not None:
            at.run = self._noted_step(at, at.run) if at.step else self._noted_bridge(at, at.run)
        elif at.moves is not None:
            at.moves, at.play = self._noted_if_skipped(at, at.moves), self._noted_move(at, at.play)
        else:
            assert isinstance(at.test, Condition)
            name = _id_in(at.path.removesuffix("/if"))
            self._tap_test(at.test, "if", f"{name}if", "holds", "does not hold")

    def _noted_step(
        self, at: Instruction, run: Callable[[State], Block | None]
    ) -> Callable[[State], Block | None]:
        rule = _id_in(at.path) + spelt(at.step)

        def noted(state: State) -> Block | None:
            note, frames = Note("step", rule, "failed", at.place, False), state.frames
            with self._watching(state, self._add(note)) as effects:
                block = run(state)
            is_idle = not (effects or block) and state.frames == frames
            note.text, note.holds = "ran, and changed nothing" if is_idle else "ran", None
            return block

        return noted

    def _noted_move(
        self, at: Instruction, play: Callable[[State, str], Block | None]
    ) -> Callable[[State, str], Block | None]:
        rule = _id_in(at.path) + spelt(at.step) if at.step else ""

        def noted(state: State, move: str) -> Block | None:
            text = f"{self._wording.side(state, state.side)} plays '{move}'"
            note = Note("choice", rule, text, at.place)
            is_start = at is state.rules.start and move == BEGIN
            with self._watching(state, None if is_start else self._add(note)):
                return play(state, move)

        return noted

    def _noted_if_skipped(
        self, at: Instruction, ask: Callable[[State], tuple[str, ...]]
    ) -> Callable[[State], tuple[str, ...]]:
        rule = _id_in(at.path) + spelt(at.step) if at.step else ""

        def noted(state: State) -> tuple[str, ...]:
            if moves := ask(state):
                return moves
            note = Note("choice", rule, "skipped, as it has no move to offer", at.place, False)
            with suppress(Exception):  # an explanation must not fail where the rule did not
                if at.step and self._add(note):
                    note.details = self.offers.of_step(state, at.step)
                for each in self.offers.of_abilities(state, at, only_due=True):
                    self._add(each)
            return moves

        return noted

    def _noted_bridge(
        self, at: Instruction, run: Callable[[State], Block | None]
    ) -> Callable[[State], Block | None]:
        """The engine's own instructions, between turns and rounds and after an ability."""

        def noted(state: State) -> Block | None:
            start, frame, side = len(state.log), state.frame, state.side
            block = run(state)
            if frame and at.path.startswith("abilities/"):
                self._add(Note("ability", state.abilities[side][frame.slot].name, "is over"))
            for record in state.log[start:]:
                if record[0] in _MILESTONES:
                    who = self._wording.side(state, state.side)
                    text = _MILESTONES[record[0]].format(
                        turn=state.turn, round=state.round, side=who
                    )
                    self._add(Note("turn", "", text))
                elif record[0] != "ended":
                    self._add(Note("step", "", self._wording.event(state, record)))
                self._mind_triggers(state, record)
            return block

        return noted

    @contextmanager
    def _watching(self, state: State, note: Note | None) -> Iterator[list[str]]:
        """Add to `note` what a step looks at, and then what it has changed, which is yielded."""
        start, before = len(state.log), self._wording.unannounced(state) if note else set()
        effects: list[str] = []
        with self.recorder.listening(note):
            yield effects
        if note is None:
            return
        effects += (self._wording.event(state, record) for record in state.log[start:])
        effects += sorted(self._wording.unannounced(state) - before)
        for effect in effects:
            add_detail(note, Note("effect", "", effect))
        for record in state.log[start:]:
            self._mind_triggers(state, record)

    def _mind_triggers(self, state: State, record: Record) -> None:
        """Abilities that wait for this kind of event, but not when it is this side's."""
        for side, held in enumerate(state.abilities) if record[0] in state.rules.triggers else ():
            for ability in held.values():
                on = ability.trigger
                if on and on.event == record[0] and not on.hears(side, record[2]):
                    actor = self._wording.side(state, record[2])
                    text = f"not set off: it has 'by: {on.by}', and this '{on.event}' is {actor}'s"
                    name = self._owned(state, side, ability)
                    note = Note("ability", name, text, self._places[ability.id], False)
                    if note not in self._notes[-len(state.seats) :]:
                        self._add(note)

    def _tap_test(self, test: Condition, kind: Kind, rule: str, yes: str, no: str) -> None:
        self.recorder.tap(test)
        holds = test.holds
        is_per_side = rule == "pass_over" or (kind == "ending" and bool(test.reads & MAYBE_SIDE))

        def noted(state: State, side: int) -> bool:
            if self.recorder.is_busy:  # it is not the scheduler that asks
                return holds(state, side)
            whose = f" ({self._wording.side(state, side)})" * is_per_side
            note = Note(kind, rule + whose, "failed", test.written_at, False)
            with self.recorder.listening(self._add(note)):
                answer = holds(state, side)
            note.text, note.holds = yes if answer else no, bool(answer)
            return answer

        test.holds = noted  # type: ignore[method-assign]

    def _tap_verdict(self, verdict: WinCondition) -> None:
        self.recorder.tap(verdict)
        winners = verdict.winners

        def noted(state: State, achievers: Any) -> Any:
            note = Note("ending", "winners", "failed", verdict.written_at, False)
            with self.recorder.listening(self._add(note)):
                sides = winners(state, achievers)
            note.text, note.holds = self._wording.sides(state, sides), True
            return sides

        verdict.winners = noted  # type: ignore[method-assign]

    def _tap_ability(self, read: ReadAbility) -> None:
        """The scheduler asks a triggered ability whether it is ready just when it is set off."""
        ability, is_ready = read.ability, read.ability.is_ready
        if read.guard:
            self.recorder.tap(read.guard)
        if (trigger := ability.trigger) is None:
            return

        def noted(state: State) -> bool:
            with suppress(Exception):  # the scheduler is about to meet the same error
                cause = f"set off by '{trigger.event}'"
                note = self.offers.of_ability(state, ability, cause, f"{cause}, but does not run")
                self._add(replace(note, rule=self._owned(state, state.side, ability)))
            return is_ready(state)

        object.__setattr__(ability, "is_ready", noted)

    def _owned(self, state: State, side: int, ability: Ability) -> str:
        return f"{self._wording.side(state, side)}'s {ability.name}"


def _id_in(path: str) -> str:
    """A step's id, as a prefix. A step without one is numbered."""
    name = path.rpartition("/")[2]
    return "" if name.startswith("#") else f"[{name}] "


def _without_stale_checks(notes: list[Note]) -> list[Note]:
    """An ending is checked after many steps of a move. Of those in vain, the last says it all."""
    last = {(note.rule, note.place): note for note in notes if note.kind == "ending"}
    return [
        note
        for note in notes
        if note.kind != "ending" or note.holds or last[note.rule, note.place] is note
    ]
