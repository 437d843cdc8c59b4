"""Puts a routine's parameters back where loading has written in the numbers of each run."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from facedown.language.english import quoted, spoken
from facedown.language.forms import Constant, NumberVariable
from facedown.language.nodes import as_number
from facedown.language.routines import Routine
from facedown.language.words import Line, Mention, Steps, Word

Arguments = Sequence[Mapping[str, Any]]


def with_parameters(parts: Sequence[Any], arguments: Arguments) -> Sequence[Any]:
    """The same part of each run, to be described. Those with nothing to put back stay the same."""
    first = parts[0]
    if any(type(part) is not type(first) for part in parts) or isinstance(first, Routine):
        return parts
    if isinstance(first, Constant):
        return _named(parts, arguments)
    fields = [*map(_fields, parts)]
    if any(each.keys() != fields[0].keys() for each in fields):
        return parts
    changes: list[dict[Any, Any]] = [{} for _ in parts]
    for key in fields[0]:
        olds = [each[key] for each in fields]
        for changed, old, new in zip(changes, olds, with_parameters(olds, arguments), strict=True):
            if new is not old:
                changed[key] = new
    return [_rebuilt(p, its) if its else p for p, its in zip(parts, changes, strict=True)]


def _named(constants: Sequence[Constant], arguments: Arguments) -> Sequence[Any]:
    numbers = [each.number for each in constants]
    for name in arguments[0] if len(set(numbers)) > 1 else ():
        if [as_number(str(given.get(name))) for given in arguments] == numbers:
            stand_in = NumberVariable(name)
            stand_in.mention, stand_in.given_arguments = Mention(quoted(spoken(name))), {}
            stand_in.kit, stand_in.place = constants[0].kit, constants[0].place
            return [stand_in] * len(constants)
    return constants


def _fields(part: Any) -> dict[Any, Any]:
    if isinstance(part, Word):
        names = [*getattr(part, "__dataclass_fields__", ()), *part.given_arguments]
        return {name: getattr(part, name) for name in names if hasattr(part, name)}
    if isinstance(part, Line):
        return {"step": part.step, "guard": part.guard, "otherwise": part.otherwise}
    if isinstance(part, Steps):
        return dict(enumerate(part.lines))
    if isinstance(part, list | tuple):
        return dict(enumerate(part))
    return part if isinstance(part, dict) else {}


def _rebuilt(part: Any, changed: dict[Any, Any]) -> Any:
    if isinstance(part, Line):
        return replace(part, **changed)
    if isinstance(part, Word):
        word = copy(part)
        vars(word).update(changed)
        word.given_arguments = {k: changed.get(k, v) for k, v in part.given_arguments.items()}
        try:
            word.prepare()
        except ValueError:  # it needs a number that is written out
            return part
        return word
    fields = _fields(part) | changed
    if isinstance(part, Steps):
        return Steps([*fields.values()], part.loops)
    return fields if isinstance(part, dict) else [*fields.values()]
