"""Which variable a `$name` means: a routine's parameter, one from a set-up, or the turn's."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from facedown.engine.errors import Place
from facedown.engine.kit import Kit
from facedown.engine.texts import VARIABLE_NAME, with_braces
from facedown.language.any_kind import (
    declare,
    faults_as,
    is_known_name,
    kind_of,
    read_as,
    spelt,
)
from facedown.language.assembly import Assembler
from facedown.language.assignments import assignment
from facedown.language.formula_terms import is_formula
from facedown.language.nodes import as_number, place_of, shown, text_at
from facedown.language.problems import ModError, Problem, fault
from facedown.language.values import ValueReader, is_variable
from facedown.language.words import Line, Name

MENTION = re.compile(rf"\$\{{({VARIABLE_NAME})\}}|\$([^\W\d]\w*)")
"""A variable within a text."""
_OWN = "__"


@dataclass(eq=False)
class Call:
    """One `run` of a routine, while its steps are being read."""

    routine: str
    arguments: dict[str, Any]
    place: Place
    path: str
    in_scope: frozenset[str]
    """What its arguments may read."""
    kinds: dict[str, str] = field(default_factory=dict)
    """Those that have been found out, as each try would else repeat those of all callers."""

    def constant(self, name: str) -> Any:
        """The argument, if it is written out so that it can stand in its parameter's place."""
        node = self.arguments.get(name)
        items = node if isinstance(node, list) else [node]
        return node if all(isinstance(each, str) and "$" not in each for each in items) else None


def as_written(variable: str) -> str:
    """The name that the author gave to a variable, which for a parameter is not all of it."""
    return re.sub(rf"{_OWN}\d+$", "", variable)


class ScopedReader(ValueReader):
    """An argument that is not a constant is worked out once, into a variable of the routine's own.

    Its kind is the one that the routine needs, so nothing has to be declared.
    """

    def __init__(self, kit: Kit, options: Iterable[str], ability_ids: Iterable[str]) -> None:
        super().__init__(kit, options, ability_ids)
        self.options = self._options
        self.assembler = Assembler(kit, self.personal)
        self.lifetimes: dict[str, str] = {}
        """As declared, or as they follow from a set-up."""
        self.just_set: dict[str, bool] = {}
        """Since the last set-up: each variable, and whether it is handed down in any case."""
        self.calls: list[Call] = []
        self.runs: dict[str, tuple[Call, ...]] = {}
        """By routine: those that have been read."""
        self.passed: dict[tuple[Call, str], Line] = {}
        """The steps that work out arguments, by the variable that each sets."""
        self._handed_down: dict[str, tuple[str, bool]] = {}
        self._unsound: dict[str, ModError] = {}
        self._own_names: dict[tuple[str, ...], str] = {}

    @cached_property
    def known_names(self) -> frozenset[str]:
        """What the game's tiles and dice show."""
        values = (value for trait in self._pieces["trait"] for value in self.kit.values(trait))
        return frozenset([*map(spelt, values), *sum(self.kit.dice.values(), ())])

    def scratch(self) -> Self:
        """A reader on which to try something out."""
        _ = self.known_names  # so that the copies share it
        trial: Self = _with_own_containers(self)
        trial.assembler = _with_own_containers(self.assembler)
        return trial

    def end_set_up(self, lifetime: str) -> None:
        """What it has set lasts this long, if later rules turn out to read it."""
        for name, in_any_case in self.just_set.items():
            longest, was_so = self._handed_down.get(name, (lifetime, False))
            self._handed_down[name] = longest, was_so or in_any_case
        self.just_set, self.in_scope = {}, set()

    def set_only_by(self, lifetime: str) -> set[str]:
        """The variables that only the set-up with this lifetime has set."""
        names = self._handed_down.keys() - self.just_set.keys()
        return {name for name in names if self._handed_down[name][0] == lifetime}

    def variable_name(self, node: Any, at: Place) -> str:
        """The name of a variable that is about to be set."""
        return self.text(node, at).lower().removeprefix("$")

    @contextmanager
    def value_for(self, variable: str) -> Iterator[None]:
        """A fault in a variable's value is reported once, and not again where it is read."""
        try:
            yield
        except ModError as error:
            self._unsound[variable] = error
            raise

    def new_variable(self, node: Any, at: Place, kind: str, is_handed_down: bool = False) -> str:
        """Without `is_handed_down`, a set-up hands it down only to a rule that has no other."""
        name = self.variable_name(node, at)
        if call := self._call_with(name):
            message = f"'{name}' is a parameter of '{call.routine}'. Pick another name here."
            raise fault(place_of(node, at), message, call.place)
        super().new_variable(node, at, self.variables.get(name, "cells") if kind == "any" else kind)
        self.just_set[name] = is_handed_down or self.just_set.get(name, False)
        return name

    def variable(self, node: Any, kind: str, *others: str) -> str:
        """The name in `$name`, or for a parameter that of the routine's own variable."""
        name = node[1:].lower()
        if call := self._call_with(name):
            return self._passed_as(call, name, kind, *others)
        self._note_read(name, must_be_set=True)
        if name in self._unsound and name not in self.in_scope:
            raise ModError(self._unsound[name].problems)
        try:
            return super().variable(node, kind, *others)
        except ModError as error:
            is_known = name in self.in_scope or name in self.declared
            if is_known or not self.calls or "you mean" in error.problems[0].message:
                raise
            call = self.calls[-1]
            message = (
                f"'{call.routine}' reads {shown(node)} at {node.place}, and nothing has set that. "
                f"If it is a parameter, write 'run: {{{call.routine}: {{{name[:60]}: …}}}}'."
            )
            raise ModError([Problem(call.place, message, (node.place,))]) from None

    def kind_held(self, node: Any) -> str:
        """The kind of value in `$name`."""
        name = node[1:].lower()
        if call := self._call_with(name):
            return self._kind_passed(call, name)
        return self.variables[self.variable(node, "number", "cells", "side", "name")]

    def piece(self, node: Any, at: Place, kind: str) -> str:
        return super().piece(self.constant(node), at, kind)

    def name(self, node: Any, at: Place) -> Name:
        return super().name(self.constant(node), at)

    def track(self, node: Any, at: Place) -> str | Name:
        """A track's name, or what gives one in play."""
        node = self.constant(node)
        if not is_variable(node) and not (is_formula(node) and "." in node):
            return self.piece(node, at, "track")
        name = node[1:].lower()
        if self.variables.get(name) == "number" and not self._call_with(name):
            advice = f"To have it hold a track's name, {declare(name, 'name')}."
            raise fault(node.place, f"{shown(node)} holds a number. {advice}")
        return self.name(node, at)

    def prose(self, node: Any, at: Place) -> str:
        """One line of text, in which `$name` stands for a variable."""

        def meant(found: re.Match[str]) -> str:
            name = (found[1] or found[2]).lower()
            if not (call := self._call_with(name)):
                self._note_read(name, must_be_set=False)
                return found[0]
            constant = call.constant(name)
            if constant is not None and not self._is_worked_out(constant, call):
                return ", ".join(constant) if isinstance(constant, list) else str(constant)
            return f"${{{self._passed_as(call, name, self.kind_held(text_at(f'${name}', at)))}}}"

        known = {*self.variables, *(self.calls[-1].arguments if self.calls else ())}
        text = MENTION.sub(meant, with_braces(self.text(node, at), known))
        return self.text(text_at(text, at), at)

    def constant(self, node: Any) -> Any:
        """`node`, or the constant that was passed for it."""
        call = self._call_with(node[1:].lower()) if is_variable(node) else None
        return (call and call.constant(node[1:].lower())) or node

    def as_passed(self, node: Any, kind: str, *others: str) -> Any:
        """`node`, or its variable if it is an argument that can change, such as `turns`."""
        node = self.constant(node)
        for call in self.calls if as_number(node) is None else ():
            for name in (name for name, argument in call.arguments.items() if argument is node):
                return text_at(f"${self._passed_as(call, name, kind, *others)}", node.place)
        return node

    def _note_read(self, name: str, must_be_set: bool) -> None:
        lifetime, in_any_case = self._handed_down.get(name, ("", False))
        has_no_other = must_be_set and name not in self.in_scope and name not in self.declared
        if lifetime and (in_any_case or has_no_other):
            self.lifetimes.setdefault(name, lifetime)
            self.declared.add(name)

    def _call_with(self, parameter: str) -> Call | None:
        return self.calls[-1] if self.calls and parameter in self.calls[-1].arguments else None

    @contextmanager
    def _before(self, call: Call) -> Iterator[None]:
        calls, in_scope = self.calls, self.in_scope
        self.calls, self.in_scope = (
            calls[: calls.index(call)] if call in calls else calls,
            set(call.in_scope),
        )
        try:
            yield
        finally:
            self.calls, self.in_scope = calls, in_scope

    def _kind_passed(self, call: Call, parameter: str) -> str:
        if parameter not in call.kinds:
            with self._before(call):
                kind = kind_of(self, parameter, call.arguments[parameter], call.place)
            call.kinds[parameter] = kind
        return call.kinds[parameter]

    def _passed_as(self, call: Call, parameter: str, kind: str, *others: str) -> str:
        node, at = call.arguments[parameter], call.place
        with self._before(call):
            if len(others) > 1:
                kind = self._kind_passed(call, parameter)
            elif "name" in others and self._is_a_name(call, parameter):
                kind = "name"
            # An ability can break into the turn, so each has variables of its own.
            key = call.routine, parameter, kind, call.path * call.path.startswith("abilities/")
            number = sum(each[1] == parameter for each in self._own_names) + 1
            own = self._own_names.setdefault(key, f"{parameter}{_OWN}{number}")
            if (call, own) not in self.passed:
                value, place = read_as(self, kind, node, at), place_of(node, at)
                self.passed[call, own] = assignment(self, own, value, place, f"{call.path}/${own}")
        self.variables[own] = kind
        self.declared.add(own)
        return own

    def _is_worked_out(self, node: Any, call: Call) -> bool:
        """For a text: whether a constant is a number that can change, and not a name."""
        if isinstance(node, list) or as_number(node) is not None:
            return False
        with self._before(call):
            is_a_name = node in self.kit.tracks or is_known_name(self, node)
            return not (is_a_name or self._fails_as_a_number(node, call.place))

    def _fails_as_a_number(self, node: Any, at: Place) -> bool:
        return bool(faults_as(self, ["number"], lambda r, k: read_as(r, k, node, at))["number"])

    def _is_a_name(self, call: Call, parameter: str) -> bool:
        """Where a number is needed: whether it is a name, which counts as what it spells."""
        node = call.arguments[parameter]
        if not isinstance(node, str) or as_number(node) is not None:
            return False
        if is_known_name(self, node):
            return self._fails_as_a_number(node, call.place)
        is_worked_out = is_variable(node) or is_formula(node)
        return is_worked_out and self._kind_passed(call, parameter) == "name"


def _with_own_containers(original: Any) -> Any:
    new = copy(original)
    for name, value in vars(original).items():
        if isinstance(value, set | dict | list):
            setattr(new, name, {} if name == "used" else copy(value))
    return new
