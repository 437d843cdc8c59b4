"""Traces each use of a variable to the steps that may have set it last."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from facedown.engine.errors import Place
from facedown.language.forms import CellsVariable, NumberVariable
from facedown.language.linker import all_lines
from facedown.language.notes import Note
from facedown.language.routines import Routine
from facedown.language.sides import SidesVariable
from facedown.language.words import (
    Choice,
    Condition,
    Group,
    Line,
    Mention,
    Name,
    Selector,
    Steps,
    Word,
)

Reference = CellsVariable | NumberVariable | SidesVariable | Name


@dataclass(eq=False)
class Setting:
    """A step that sets a variable."""

    line: Line
    parameter: str
    variable: str

    @property
    def written(self) -> tuple[Place, str]:
        """The same wherever its routine is run."""
        return self.line.step.place, self.variable


Known = dict[str, tuple[Setting | None, ...]]
"""By variable: what may have set it last. With None, it may be unset."""
_UNSET = (None,)


class Use(NamedTuple):
    """One `$name` in the rules."""

    reference: Reference
    variable: str
    sources: tuple[Setting | None, ...]
    is_topic: bool
    """Whether "it" or "they" would be understood there."""
    within: Line | None
    """The step that has it as a parameter."""
    is_told: bool
    """False where an author's words stand in for its sentence, or an option has switched it off."""


@dataclass
class DataFlow:
    """Walks through the rules in the order of play."""

    kinds: dict[str, str]
    uses: list[Use] = field(default_factory=list)
    words: list[object] = field(default_factory=list)
    """All that it came by."""
    settings: dict[int, list[Setting]] = field(default_factory=dict)
    runs: dict[str, list[Routine]] = field(default_factory=dict)
    """By routine: those that a generated sentence speaks of."""
    _before_step: dict[str, Known] = field(default_factory=dict)
    _is_told: bool = True
    _topic: str = ""
    """The variable that "it" or "they" would mean."""

    def trace(
        self,
        courses: list[list[Steps]],
        abilities: list[tuple[Condition | None, Steps, tuple[str, ...], Note]],
        others: Iterable[tuple[object, Note]],
        lifetimes: Mapping[str, str],
    ) -> None:
        """Variables carry over within each of `courses`, and those with `lifetimes` between them.

        `abilities` have a guard, steps, and the ids at which they are offered.
        """
        parts = [steps for course in courses for steps in course]
        anywhere = self._set_within([*parts, *(steps for _, steps, _, _ in abilities)], {})
        for course in courses:
            known = {name: each for name, each in anywhere.items() if name in lifetimes}
            for steps in course:
                self._begin_passage(Note())
                known = self._steps(steps, known)
            for name in lifetimes.keys() & known.keys() if course is not courses[-1] else ():
                stays = lifetimes[name] == "game" or course is not courses[0]
                if stays and None not in known[name]:  # a set-up has seen to it
                    anywhere[name] = tuple(filter(None, anywhere[name]))
        for guard, steps, offered, note in abilities:
            known = _either(*(self._before_step[at] for at in offered)) if offered else anywhere
            self._begin_passage(note)
            self._note_uses(guard, known)
            self._steps(steps, known)
        for word, note in others:
            self._begin_passage(note)
            self._note_uses(word, anywhere)

    def settings_of(self, line: Line) -> list[Setting]:
        """One for each variable that the step sets."""
        if id(line) not in self.settings:
            given = line.step.given_arguments
            self.settings[id(line)] = [
                Setting(line, attribute, given[attribute])
                for attribute, param in type(line.step).params.items()
                if param.sets_a_variable and given[attribute]
            ]
        return self.settings[id(line)]

    def _begin_passage(self, note: Note) -> None:
        self._is_told, self._topic = not note.covers, ""

    def _set_within(self, parts: Iterable[Steps], known: Known) -> Known:
        """`known`, after any of the steps in `parts` may have run."""
        known = dict(known)
        for line in (line for steps in parts for line in all_lines(steps)):
            for setting in self.settings_of(line):
                known[setting.variable] = (*known.get(setting.variable, _UNSET), setting)
        return known

    def _steps(self, steps: Steps, known: Known) -> Known:
        was_told = self._is_told
        if isinstance(steps, Routine):  # it is told elsewhere
            self._topic = ""
            self.runs.setdefault(steps.name, []).extend([steps] * was_told)
        for line in steps.lines:
            self._is_told = was_told and not line.note.covers
            known = (
                self._guarded(line, line.guard, known) if line.guard else self._step(line, known)
            )
            self._topic *= not (line.guard or line.note.is_left_out)
        self._topic *= not isinstance(steps, Routine)
        self._is_told = was_told
        return known

    def _guarded(self, line: Line, guard: Condition, known: Known) -> Known:
        is_told, holds = self._is_told, guard.as_constant()
        self._is_told = is_told and holds is None
        self._note_uses(guard, known)
        topic, self._is_told = self._topic, is_told and holds is not False
        if_so = self._step(line, known)
        self._topic, self._is_told = topic, is_told and not holds
        return _either(if_so, self._steps(line.otherwise, known) if line.otherwise else known)

    def _step(self, line: Line, known: Known) -> Known:
        step, topic = line.step, self._topic
        self._before_step[line.id] = known
        self.words.append(step)
        if isinstance(step, Group):
            return self._steps(step.steps, known)
        sets_cells = any(self.kinds[each.variable] == "cells" for each in self.settings_of(line))
        if isinstance(step, Choice) or (step.only_remembers and sets_cells):
            self._topic = ""  # a question or a definition is read by itself
        loops = [steps for steps in _steps_in(step.given_arguments) if steps.loops]
        at_any_pass = known if self.settings_of(line) else self._set_within(loops, known)
        if not self._note_uses(step.given_arguments, at_any_pass, line):
            self._topic = ""
        self._topic *= self._topic == topic or not step.only_remembers  # it may go untold
        before, known = known, dict(known)
        for setting in self.settings_of(line):
            known[setting.variable] = (setting,)
            if self.kinds[setting.variable] == "cells" and not step.only_remembers:
                self._topic = setting.variable
        after = self._nested(line, known)
        return _either(before, after) if loops else after  # a loop may not run at all

    def _nested(self, line: Line, known: Known) -> Known:
        outcomes, topic = [known], self._topic
        for steps in _steps_in(line.step.given_arguments):
            inside = known
            if steps.loops:  # an earlier pass may have run all of them
                own = {each.variable: known[each.variable] for each in self.settings_of(line)}
                inside = {**self._set_within([steps], known), **own}
            self._topic = topic
            outcomes.append(self._steps(steps, inside))
            self._topic = ""
        return _either(*outcomes)

    def _note_uses(self, words: Any, known: Known, within: Line | None = None) -> bool:
        """Also says whether `words` speak of any tiles."""
        found = list(words_in(words))
        in_text = within.step.variables_in_text if within else ()
        found += [name for name in in_text if name.text in self.kinds]
        self.words += found
        named = [(word, name) for word in found if (name := _variable_of(word))]
        tried = {
            word.tries_with for word in (*found, within and within.step) if isinstance(word, Word)
        }
        for word, _ in (each for each in named if each[1] in tried):
            phrase = "that tile" if isinstance(word, CellsVariable) else "that region"
            word.mention = Mention(phrase, is_single=True)
        named = [each for each in named if each[1] not in tried]
        about = {name for word, name in named if isinstance(word, CellsVariable)}
        about |= {"" for word in found if _brings_in_other_tiles(word)}
        subject = next(iter(words.values()), None) if within else None
        for word, name in named:
            is_topic = name == self._topic and (about == {name} or word is subject)
            self.uses.append(
                Use(word, name, known.get(name, _UNSET), is_topic, within, self._is_told)
            )
        if about:
            self._topic = next(iter(about)) if len(about) == 1 else ""
        return bool(about)


def _either(*branches: Known) -> Known:
    names = dict.fromkeys(name for known in branches for name in known)
    return {
        name: tuple(dict.fromkeys(each for known in branches for each in known.get(name, _UNSET)))
        for name in names
    }


def _variable_of(word: object) -> str:
    if isinstance(word, Name):
        return word.text if word.variable else ""
    return word.name if isinstance(word, CellsVariable | NumberVariable | SidesVariable) else ""


def _brings_in_other_tiles(word: object) -> bool:
    """Whether a reader could take "it" for this: a zone, or the tile under a marker."""
    if not isinstance(word, Selector) or isinstance(word, CellsVariable):
        return False
    inner = words_in(parts_of(word))
    return word.names_a_zone and not any(isinstance(each, Selector) for each in inner)


def parts_of(word: Word) -> list[Word | Name]:
    """The words and names directly inside a word, but not the steps nested there."""
    own = [getattr(word, name) for name in getattr(word, "__dataclass_fields__", ())]
    return [*_flattened([*own, *word.given_arguments.values()], Word | Name)]


def words_in(value: Any) -> Iterator[Any]:
    """The words and names in a parameter's value, at any depth."""
    for word in _flattened(value, Word | Name):
        yield word
        yield from words_in(parts_of(word)) if isinstance(word, Word) else ()


def _steps_in(value: Any) -> Iterator[Steps]:
    return _flattened(value, Steps)


def _flattened(value: Any, kind: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _flattened(item, kind)
    elif isinstance(value, kind):
        yield value
