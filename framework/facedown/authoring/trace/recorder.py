"""Overhears the words of a ruleset: what each is asked, and what it answers.

It replaces the five kinds' methods on the words themselves, so it needs no help from any word, and
must only be given rules that were compiled for it alone.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from facedown.authoring.trace.as_yaml import VARIABLES, parts_of, spelt
from facedown.authoring.trace.notes import Note
from facedown.authoring.trace.wording import NOT_SET, Wording, some
from facedown.engine.grid import bits
from facedown.engine.numbers import Number
from facedown.engine.program import Reads
from facedown.engine.state import State
from facedown.language import forms
from facedown.language.sides import NamedSides, Sides
from facedown.language.words import Condition, Measure, Selector, WinCondition, Word

MAX_DETAILS = 24
_FEW = 4
_QUESTIONS: dict[type[Word], tuple[str, ...]] = {
    Condition: ("holds",),
    Measure: ("value",),
    Selector: ("select", "select_among", "cells"),
    Sides: ("get",),
    WinCondition: ("winners",),
}
_SELF_EVIDENT = (forms.Constant, NamedSides)
_WITHHELD = "another side's secret"
_NO_VALUE = (NOT_SET, _WITHHELD)


@dataclass
class Call:
    """A question to a word, and those that it asked in turn."""

    note: Note
    word: Word | None = None
    among: int = 0
    """For a selector: the cells that it was given to narrow down."""
    kept: int = 0
    calls: list["Call"] = field(default_factory=list)


class Recorder:
    """Takes notes while somebody is `listening`."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._open: list[Call | None] = []
        self._tapped: set[int] = set()
        self._state_class = _overheard_by(self._hear_reading)

    def tap(self, word: Word) -> None:
        """Overhear a word and all that is inside it."""
        if id(word) in self._tapped or isinstance(word, _SELF_EVIDENT):
            return
        self._tapped.add(id(word))
        for kind, methods in _QUESTIONS.items():
            for method in methods if isinstance(word, kind) else ():
                setattr(word, method, self._overheard(word, method))
        for part in parts_of(word):
            self.tap(part)

    def tap_state(self, state: State) -> State:
        """Also overhear the variables and tracks that a word reads by itself."""
        state.__class__ = self._state_class
        return state

    @contextmanager
    def listening(self, note: Note | None) -> Iterator[Call]:
        """What is asked meanwhile becomes the details of `note`. With None, nothing is heard."""
        call = Call(note or Note("value", ""))
        self._open.append(call if note else None)
        try:
            yield call
        finally:
            self._open.pop()

    @property
    def is_busy(self) -> bool:
        """Whether a word is answering a question."""
        return bool(self._open)

    def _asker(self) -> Call | None:
        """The call under way, as long as it has room for another detail."""
        call = self._open[-1] if self._open else None
        return call if call and len(call.calls) < MAX_DETAILS else None

    def _overheard(self, word: Word, method: str) -> Callable[..., Any]:
        ask, rule = getattr(word, method), spelt(word)

        def overheard(state: State, *arguments: Any, **named: Any) -> Any:
            asker = self._asker()
            if asker is None or asker.word is word or named:
                return ask(state, *arguments, **named)
            note = Note("value", rule, "failed", word.written_at, False)
            try:
                with self.listening(note) as call:
                    call.word = word
                    answer = ask(state, *arguments)
                # What explains a rule must not fail where the rule did not.
                with suppress(Exception), self.listening(None):
                    self._write_down(call, state, method, arguments, answer)
                    if isinstance(word, Selector) and asker.note.kind == "step":
                        _mind_locks(word, state, call)
                return answer
            finally:
                asker.calls.append(call)
                for detail in note.details if isinstance(word, forms.EveryCondition) else [note]:
                    add_detail(asker.note, detail)

        return overheard

    def _write_down(
        self, call: Call, state: State, method: str, arguments: tuple[Any, ...], answer: Any
    ) -> None:
        note, wording = call.note, self._wording
        note.holds = bool(answer) if method == "holds" else None
        if method in ("holds", "value"):
            assert call.word is not None
            note.text = str(answer) if method == "value" else "yes" if answer else "no"
            if call.word.reads & Reads.SIDE and arguments[0] != state.side:
                note.text += f", for {wording.side(state, arguments[0])}"
        elif method in ("get", "winners"):
            note.text = wording.sides(state, answer)
        else:
            call.among = arguments[-1] if "select" in method else 0
            call.kept = answer
            note.text = wording.cells(state, call.kept)
            if not call.kept and 0 < call.among.bit_count() <= _FEW:
                note.text = f"none of {some(state.layout.names(call.among))}"
        if (
            isinstance(call.word, VARIABLES) or note.rule in state.rules.kit.tracks
        ):  # no need to say twice what it holds
            note.details = [each for each in note.details if each.text in _NO_VALUE]
        elif isinstance(call.word, Selector) and [note.text] == [d.text for d in note.details]:
            note.details = note.details[0].details  # it only passes another's answer on
        elif isinstance(call.word, Condition) and not (answer or note.details):
            note.details = _shortfall(call.word, state, arguments[0])

    def _hear_reading(self, state: State, name: str, value: Any) -> None:
        if asker := self._asker():
            key = name.removeprefix("$")
            is_withheld = value is None and state._variables.get(key) is not None
            shown = _WITHHELD if is_withheld else self._wording.variable(state, key, value)
            add_detail(asker.note, Note("value", name, shown))


def _shortfall(condition: Condition, state: State, side: int) -> list[Note]:
    """A condition that has asked no other word may still know how far off it is."""
    if type(condition).distance is Condition.distance:
        return []
    return [Note("value", "", f"{condition.distance(trial_copy(state), side)} away from holding")]


def _mind_locks(selector: Selector, state: State, call: Call) -> None:
    """A step keeps locked tiles from its selector, which therefore never mentions them."""
    withheld = call.among and state.locked & state.occupied & ~call.among
    by_cause: dict[str, list[str]] = {}
    for cell in bits(withheld and selector.select_among(trial_copy(state), withheld)):
        by_cause.setdefault(state.lock_cause(cell), []).append(state.layout.name(cell))
    for cause, names in by_cause.items():
        note = Note("value", some(names), f"left out: is locked by {cause}", None, False)
        add_detail(call.note, note)


def _overheard_by(hear: Callable[[State, str, Any], None]) -> type[State]:
    class Overheard(State):
        __slots__ = ()

        def recall(self, variable: str) -> Any:
            value = State.recall(self, variable)
            hear(self, f"${variable}", value)
            return value

        def track(self, name: str, side: int) -> Number:
            position = State.track(self, name, side)
            hear(self, f"track: {name}", position)
            return position

    return Overheard


def add_detail(note: Note, detail: Note) -> None:
    """Add a detail, unless it has been said, or too much has."""
    if (detail.rule, detail.text) == (note.rule, note.text) or detail in note.details:
        return
    if len(note.details) < MAX_DETAILS:
        note.details.append(detail)
    elif len(note.details) == MAX_DETAILS:
        note.details.append(Note("value", "", "… and more."))


def trial_copy(state: State) -> State:
    """A copy to ask questions of. Unlike `copy`, it leaves unheard events to the triggers."""
    history = state.past, state.log, state.triggered
    trial = state.copy()
    state.past, state.log, state.triggered = history
    return trial
