"""Setting variables of any kind. Each is a step of its own, so that it has its own secrecy."""

from typing import Any

from facedown.engine.errors import Place
from facedown.engine.state import State
from facedown.language import param
from facedown.language.any_kind import OfKind, Reader, could_be_a_name, declare, kind_of, read_as
from facedown.language.empties import empty
from facedown.language.nodes import Map, as_list, place_of, shown
from facedown.language.problems import ModError, fault
from facedown.language.sides import NAMED
from facedown.language.values import Problems
from facedown.language.vocabulary import Entry
from facedown.language.words import Line, Measure, Selector, Step, Steps


class Assign(Step):
    """Sets one variable."""

    word = "set"
    only_remembers = True

    value: Any = param.number("A value of the variable's kind.")
    as_: str = param.variable("The variable.", "any", param.REQUIRED)

    def prepare(self) -> None:
        self._is_number = isinstance(self.value, Measure)
        self._is_cells = isinstance(self.value, Selector)
        is_a_name = hasattr(self.value, "could_be")
        self._could_be = self.value.could_be() if is_a_name else ()
        self.needs_every_face = is_a_name and getattr(self.value, "needs_every_face", False)

    def run(self, state: State) -> None:
        if self._is_cells:
            state.remember(self.as_, self.value.cells(state))
        elif self._is_number:
            state.remember(self.as_, self.value.value(state, state.side))
        else:
            state.remember(self.as_, self.value.get(state), could_be=self._could_be)

    def describe(self) -> str:
        return f"Remember {self.describe_variable('as_')}."

    def describe_variable(self, parameter: str) -> str:
        if self._is_cells:
            return str(self.value.describe_whole())
        return self.value.describe_amount() if self._is_number else str(self.value.describe())


class Assignments(Steps):
    """The steps of one `set`. If there is only one, it takes the place of the `set`."""

    __slots__ = ()


def assignment(reader: Reader, variable: str, value: Any, at: Place, path: str) -> Line:
    """A step that gives `variable` a value that has been read."""
    entry = Entry("builtin", "step", Assign, verified=True)
    step = reader.assembler.word(entry, {"value": value, "as_": variable}, at)
    return Line(step, path, "", "", None, None)


def read_assignments(reader: Reader, node: Any, at: Place) -> Assignments:
    """Variables, each with its value."""
    if not isinstance(node, Map) or not node:
        raise fault(place_of(node, at), f"'name: value' is needed here, not {shown(node)}.")
    lines, problems = [], Problems()
    for key, written in node.items():
        with problems.noted():
            variable, value = _read_one(reader, key, written, place_of(key, at))
            place = at if len(node) == 1 else place_of(key, at)
            lines.append(assignment(reader, variable, value, place, f"{reader.path}/{variable}"))
    problems.raise_any()
    return Assignments(lines)


def _read_one(reader: Reader, key: Any, node: Any, at: Place) -> tuple[str, Any]:
    if isinstance(node, OfKind):
        read = node.read or (lambda reader, inside, at: read_as(reader, node.kind, inside, at))
        value = read(reader, node.node, at)
        return reader.new_variable(key, at, node.kind), value
    name = reader.variable_name(key, at)
    if node is None:
        raise fault(at, f"'{name}' needs a value.")
    with reader.value_for(name):
        kind = reader.variables.get(name) or kind_of(reader, name, node, at)
        if kind == "name" and isinstance(node, str) and not could_be_a_name(reader, node):
            message = f"'{name}' holds a name, which {shown(node)} is not. Use another variable."
            raise fault(place_of(node, at), message)
        if node == []:
            value = reader.assembler.form(empty(kind), place_of(node, at))
        else:
            value = _read_as_held(reader, name, kind, node, at)
    return reader.new_variable(key, at, kind, is_handed_down=True), value


def _read_as_held(reader: Reader, name: str, kind: str, node: Any, at: Place) -> Any:
    """A variable that began as `[]` holds cells, though it may have been meant for sides."""
    try:
        return read_as(reader, kind, node, at)
    except ModError:
        if kind == "cells" and any(
            item in NAMED for item in as_list(node) if isinstance(item, str)
        ):
            message = f"'{name}' holds cells. To have it hold sides, {declare(name, 'side')}."
            raise fault(place_of(node, at), message) from None
        raise
