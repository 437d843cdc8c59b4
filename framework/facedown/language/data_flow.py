"""Traces each use of a variable to the steps that may have set it last."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from facedown.engine.program import Reads
from facedown.language.forms import CellsVariable, NumberVariable
from facedown.language.linker import all_lines
from facedown.language.sides import SidesVariable
from facedown.language.words import Choice, Condition, Group, Line, Name, Selector, Steps, Word

Reference = CellsVariable | NumberVariable | SidesVariable | Name
Path = tuple[tuple[Condition | None, bool], ...]
"""What a step lies within: an `if` and whether it holds, or None for any other nesting."""


@dataclass(eq=False)
class Setting:
    """A step that sets a variable."""

    line: Line
    parameter: str
    variable: str
    reads: int
    path: Path = ()


class Source(NamedTuple):
    """A setting as it is seen from a later step. With no setting, the variable may be unset."""

    setting: Setting | None
    is_outdated: bool = False
    """Whether what it read may have changed since."""
    is_by_another: bool = False
    """Whether "you" meant someone else there."""


Known = dict[str, tuple[Source, ...]]
"""By variable, in the order in which they were set."""
_UNSET = (Source(None),)


class Use(NamedTuple):
    """One `$name` in the rules."""

    reference: Reference
    variable: str
    known: Known
    path: Path
    clause: int
    """Counts the steps and conditions, in the order in which they are read."""
    passage: int
    """Counts the parts that are read on their own, such as the turn or an ability."""
    is_topic: bool
    within: Line | None
    """The step that has it as a parameter."""
    is_covered: bool
    """Whether an author's words stand in for its sentence."""


@dataclass
class DataFlow:
    """Walks through the rules in the order of play."""

    kinds: Mapping[str, str]
    uses: list[Use] = field(default_factory=list)
    words: list[object] = field(default_factory=list)
    """All that it came by."""
    settings: dict[int, list[Setting]] = field(default_factory=dict)
    _before_step: dict[str, Known] = field(default_factory=dict)
    _path: Path = ()
    _clause: int = 0
    _passage: int = 0
    _is_covered: bool = False
    _topic: str = ""
    """The variable that "it" or "they" would mean."""

    def trace(
        self,
        courses: list[list[Steps]],
        abilities: list[tuple[Condition | None, Steps, tuple[str, ...]]],
        others: Iterable[object],
        lasting: Container[str],
    ) -> None:
        """Variables carry over within each of `courses`, and those that are `lasting` between them.

        `abilities` have a guard, steps, and the ids at which they are offered.
        """
        parts = [steps for course in courses for steps in course]
        anywhere = self._set_within([*parts, *(steps for _, steps, _ in abilities)], {})
        for course in courses:
            known = {name: each for name, each in anywhere.items() if name in lasting}
            for steps in course:
                self._begin_passage()
                known = self._steps(steps, known)
        for guard, steps, offered in abilities:
            known = _either(*(self._before_step[at] for at in offered)) if offered else anywhere
            self._begin_passage()
            self._note_uses(guard, known)
            self._steps(steps, known)
        for word in others:
            self._begin_passage()
            self._note_uses(word, anywhere)

    def settings_of(self, line: Line) -> list[Setting]:
        """One for each variable that the step sets."""
        if id(line) not in self.settings:
            given = line.step.given_arguments
            reads = reduce(or_, (getattr(word, "reads", 0) for word in _words_in(given)), 0)
            self.settings[id(line)] = [
                Setting(line, attribute, given[attribute], reads)
                for attribute, param in type(line.step).params.items()
                if param.sets_a_variable and given[attribute]
            ]
        return self.settings[id(line)]

    def _begin_passage(self) -> None:
        self._passage, self._topic = self._passage + 1, ""

    def _set_within(self, parts: Iterable[Steps], known: Known) -> Known:
        """`known`, after any of the steps in `parts` may have run."""
        known = dict(known)
        for line in (line for steps in parts for line in all_lines(steps)):
            for setting in self.settings_of(line):
                known[setting.variable] = (*known.get(setting.variable, _UNSET), Source(setting))
        return known

    def _steps(self, steps: Steps, known: Known) -> Known:
        was_covered = self._is_covered
        for line in steps.lines:
            self._is_covered = was_covered or line.note.is_left_out or bool(line.note.text)
            known = self._guarded(line, known) if line.guard else self._step(line, known)
            if line.guard or line.note.is_left_out:
                self._topic = ""
        self._is_covered = was_covered
        return known

    def _guarded(self, line: Line, known: Known) -> Known:
        self._note_uses(line.guard, known)
        topic, outside = self._topic, self._path
        self._path = (*outside, (line.guard, True))
        if_so = self._step(line, known)
        self._topic, self._path = topic, (*outside, (line.guard, False))
        otherwise = self._steps(line.otherwise, known) if line.otherwise else known
        self._path = outside
        return _either(if_so, otherwise)

    def _step(self, line: Line, known: Known) -> Known:
        step, topic = line.step, self._topic
        self._before_step[line.id] = known
        self.words.append(step)
        if isinstance(step, Group):
            return self._steps(step.steps, known)
        if isinstance(step, Choice) or step.only_remembers:
            self._topic = ""  # a question is read by itself, and what is remembered, elsewhere
        goes_on = self._note_uses(step.given_arguments, known, line)
        self._topic = topic if step.only_remembers else self._topic * goes_on
        known = _after_change(known, Reads.NOTHING if step.only_remembers else step.may_change)
        for setting in self.settings_of(line):
            setting.path = self._path
            known.pop(setting.variable, None)
            known[setting.variable] = (Source(setting),)
            if self.kinds[setting.variable] == "cells" and not step.only_remembers:
                self._topic = setting.variable
            elif setting.variable == self._topic:
                self._topic = ""
        return self._nested(line, known)

    def _nested(self, line: Line, known: Known) -> Known:
        outcomes, topic, outside = [known], self._topic, self._path
        for steps in _steps_in(line.step.given_arguments):
            inside = known
            if steps.loops:  # an earlier pass may have run all of them
                changes = reduce(or_, (each.step.may_change for each in all_lines(steps)), 0)
                own = {each.variable: known[each.variable] for each in self.settings_of(line)}
                inside = {**self._set_within([steps], _after_change(known, changes)), **own}
            self._topic, self._path = topic, (*outside, (None, True))
            if line.step.hands_over:
                outcomes.append(_by_another(self._steps(steps, _by_another(inside, True)), False))
            else:
                outcomes.append(self._steps(steps, inside))
            self._topic, self._path = "", outside
        return _either(*outcomes)

    def _note_uses(self, words: Any, known: Known, within: Line | None = None) -> bool:
        """Also says whether `words` speak of any tiles."""
        found = list(_words_in(words))
        self.words += found
        named = [(word, name) for word in found if (name := _variable_of(word))]
        about = {name for word, name in named if isinstance(word, CellsVariable)}
        about |= {"" for word in found if _brings_in_other_tiles(word)}
        self._clause += 1
        is_topic = about == {self._topic}
        where = (self._path, self._clause, self._passage, is_topic, within, self._is_covered)
        self.uses += [Use(word, name, known, *where) for word, name in named]
        if about:
            self._topic = next(iter(about)) if len(about) == 1 else ""
        return bool(about)


def _either(*branches: Known) -> Known:
    names = dict.fromkeys(name for known in branches for name in known)
    return {
        name: tuple(dict.fromkeys(each for known in branches for each in known.get(name, _UNSET)))
        for name in names
    }


def _after_change(known: Known, changed: int) -> Known:
    def aged(source: Source) -> Source:
        reads = source.setting.reads if source.setting else Reads.NOTHING
        is_touched = reads & changed & ~(Reads.VARIABLES | Reads.SIDE)
        return source._replace(is_outdated=True) if is_touched else source

    return {name: tuple(dict.fromkeys(map(aged, sources))) for name, sources in known.items()}


def _by_another(known: Known, is_so: bool) -> Known:
    return {
        name: tuple(source._replace(is_by_another=is_so) for source in sources)
        for name, sources in known.items()
    }


def _variable_of(word: object) -> str:
    if isinstance(word, Name):
        return word.text if word.variable else ""
    return word.name if isinstance(word, CellsVariable | NumberVariable | SidesVariable) else ""


def _brings_in_other_tiles(word: object) -> bool:
    """Whether a reader could take "it" for this: a zone, or the tile under a marker."""
    if not isinstance(word, Selector) or isinstance(word, CellsVariable):
        return False
    inner = _words_in(_parts_of(word))
    return word.names_a_zone and not any(isinstance(each, Selector) for each in inner)


def _parts_of(word: Word) -> list[Any]:
    own = [getattr(word, name) for name in getattr(word, "__dataclass_fields__", ())]
    return [*own, *word.given_arguments.values()]


def _words_in(value: Any) -> Iterator[Any]:
    """The words and names in a parameter's value, but not the steps nested there."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words_in(item)
    elif isinstance(value, Word | Name):
        yield value
        yield from _words_in(_parts_of(value)) if isinstance(value, Word) else ()


def _steps_in(value: Any) -> Iterator[Steps]:
    if isinstance(value, Steps):
        yield value
    elif isinstance(value, dict):
        for item in value.values():
            yield from _steps_in(item)
