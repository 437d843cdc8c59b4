"""Parameter types. Each gives a word's parameter its JSON Schema, its checks and its reference.

A `default` is written as it would be in YAML. With a default of None the parameter is optional.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from facedown.engine.errors import Place
from facedown.engine.kit import Json

__all__ = [
    "ability_ids", "assignments", "branches", "cells", "condition", "conditions", "count", "each",
    "flag", "held", "integer", "name", "names", "number", "numbers", "one_of", "piece", "routine",
    "series", "sides", "steps", "table", "text", "track", "trial", "variable",
]  # fmt: skip

REQUIRED: Any = ...


@dataclass(frozen=True)
class Param:
    """One parameter of a word."""

    label: str
    doc: str
    default: Any
    schema: Json
    read: Callable[[Any, Any, Place], Any]
    """Is given the `Reader`, which is built on this module, the node and its place."""
    gathers: str = ""
    """For a first parameter: the kind of word that may stand beside the other parameters."""
    order: int = 0
    """Variables are set after the other parameters are read, and before nested steps."""

    @property
    def rank(self) -> tuple[bool, bool]:
        """Required parameters come first, and new variables last."""
        return self.sets_a_variable and not self.gathers, self.default is not REQUIRED

    @property
    def sets_a_variable(self) -> bool:
        """Whether its value is the name of a variable that the step sets."""
        return self.order == 1


class Several(dict[str, Any]):
    """What `Param.read` gives where one parameter sets several attributes."""


def key_of(attribute: str) -> str:
    """A parameter's YAML key. A trailing underscore lets it be a Python keyword, as `as_` is."""
    return attribute.rstrip("_")


def ref(definition: str) -> Json:
    """A reference to a part of the schema."""
    return {"$ref": f"#/$defs/{definition}"}


def one_or_many(schema: Json) -> Json:
    """A schema for a value, or a list of such values."""
    return {"if": {"type": "array"}, "then": {"items": schema}, "else": schema}


def integer(doc: str, default: Any = REQUIRED, low: int = 0, high: int = 1000) -> Any:
    """A fixed whole number, or an option that holds one. Gives an int."""
    return Param(
        f"integer, {low} to {high}", doc, default, ref("integer"),
        lambda reader, node, at: reader.integer(node, at, low, high),
    )  # fmt: skip


def count(doc: str) -> Any:
    """A number of cells, or a range such as `1 to 4`. Gives an int if it is fixed, else a Span."""
    return Param(
        "number or range", doc, 1, ref("measure"), lambda reader, node, at: reader.count(node, at)
    )


def flag(doc: str, default: bool = False) -> Any:
    """True or false. Gives a bool."""
    return Param("flag", doc, default, ref("flag"), lambda reader, node, at: reader.flag(node, at))


def text(doc: str, default: Any = REQUIRED) -> Any:
    """One line of free text. Gives a str."""
    return Param("text", doc, default, ref("text"), lambda reader, node, at: reader.prose(node, at))


def one_of(doc: str, choices: tuple[str, ...], default: Any = REQUIRED) -> Any:
    """One of a few fixed names. Gives a str."""
    return Param(
        " / ".join(choices), doc, default, {"anyOf": [{"enum": list(choices)}, ref("option")]},
        lambda reader, node, at: reader.one_of(node, at, "value", choices),
    )  # fmt: skip


def piece(doc: str, kind: str, default: Any = REQUIRED) -> Any:
    """The name of a `marker`, `track`, `die`, `trait` or `ability` of the ruleset. Gives a str."""
    return Param(
        kind, doc, default, ref("text"), lambda reader, node, at: reader.piece(node, at, kind)
    )


def track(doc: str) -> Any:
    """The name of a track, or a variable that holds one. Gives a str, or for that a Name."""
    return Param(
        "track", doc, REQUIRED, ref("text"), lambda reader, node, at: reader.track(node, at)
    )


def name(doc: str, default: Any = REQUIRED) -> Any:
    """A name, or a variable that holds one. Gives a Name."""
    return Param("name", doc, default, ref("text"), lambda reader, node, at: reader.name(node, at))


def cells(doc: str, default: Any = REQUIRED) -> Any:
    """Cells of the grid. Gives a Selector. A default of `{}` is every cell."""
    return Param(
        "cells", doc, default, ref("selector"),
        lambda reader, node, at: reader.selector(node, at), "selector",
    )  # fmt: skip


def held(doc: str, default: Any = REQUIRED) -> Any:
    """Tiles of an area. Gives a Selector whose `held` can be used."""
    return Param(
        "tiles in an area", doc, default, ref("selector"),
        lambda reader, node, at: reader.held(node, at), "selector",
    )  # fmt: skip


def condition(doc: str, default: Any = REQUIRED) -> Any:
    """Gives a Condition."""
    return Param(
        "condition", doc, default, ref("condition"),
        lambda reader, node, at: reader.condition(node, at), "condition",
    )  # fmt: skip


def trial(doc: str, default: Any = REQUIRED) -> Any:
    """A condition on each of some candidates, which the word's own variable holds meanwhile."""
    return replace(condition(doc, default), order=2)


def number(doc: str, default: Any = REQUIRED) -> Any:
    """A number, a measure or a variable. Gives a Measure."""
    return Param(
        "number", doc, default, ref("measure"),
        lambda reader, node, at: reader.measure(node, at), "measure",
    )  # fmt: skip


def sides(doc: str, default: Any = REQUIRED) -> Any:
    """Some sides, such as `rivals` or `$them`. Gives Sides."""
    return Param(
        "sides",
        doc,
        default,
        ref("sides"),
        lambda reader, node, at: reader.sides(node, at),
        "sides",
    )


def table(doc: str) -> Any:
    """Numbers under names or numbers. Gives a dict of str to Measure."""
    return Param(
        "table", doc, REQUIRED, {"type": "object", "additionalProperties": ref("measure")},
        lambda reader, node, at: reader.table(node, at),
    )  # fmt: skip


def _several(one: Param, default: Any, count: int | None) -> Any:
    return Param(
        f"list of {f'{count} ' if count else ''}{one.label}s", one.doc, default,
        one_or_many(one.schema),
        lambda reader, node, at: reader.several(node, at, one.read, count), one.gathers,
    )  # fmt: skip


def numbers(doc: str, default: Any = REQUIRED, count: int | None = None) -> Any:
    """Gives a list of Measure."""
    return _several(number(doc), default, count)


def names(doc: str, default: Any = REQUIRED, count: int | None = None) -> Any:
    """Gives a list of Name."""
    return _several(name(doc), default, count)


def conditions(doc: str, default: Any = REQUIRED) -> Any:
    """Gives a list of Condition."""
    return _several(condition(doc), default, None)


def ability_ids(doc: str, default: Any = REQUIRED) -> Any:
    """Ids of the ruleset's abilities, as `Rules.abilities` has them. Gives a list of str."""
    return _several(piece(doc, "ability id"), default, None)


def variable(doc: str, kind: str, default: Any = None) -> Any:
    """The name of a variable that a step sets to `cells`, a `name`, a `number` or a `side`."""
    return Param(
        f"new variable ({kind})", doc, default, ref("text"),
        lambda reader, node, at: reader.new_variable(node, at, kind), order=1,
    )  # fmt: skip


def steps(doc: str, default: Any = REQUIRED, loops: bool = False) -> Any:
    """Nested steps. Gives Steps. With `loops`, the step itself runs again after them."""
    return Param(
        "steps", doc, default, ref("steps"),
        lambda reader, node, at: reader.steps(node, at, loops), order=2,
    )  # fmt: skip


def branches(doc: str, default: Any = REQUIRED) -> Any:
    """Nested steps under names. Gives a dict of str to Steps."""
    return Param(
        "steps under names", doc, default, {"type": "object", "additionalProperties": ref("steps")},
        lambda reader, node, at: reader.branches(node, at), "branch", order=2,
    )  # fmt: skip


def routine(doc: str) -> Any:
    """The name of one of the ruleset's `routines`, with its arguments. Gives a Routine."""
    return Param(
        "routine", doc, REQUIRED, {"if": {"type": "object"}, "else": ref("text")},
        lambda reader, node, at: reader.routine(node, at), "routine", order=2,
    )  # fmt: skip


def assignments(doc: str) -> Any:
    """Variables with values of any kind. Gives the Steps that set them."""
    return Param(
        "values under names", doc, REQUIRED, {"type": "object"},
        lambda reader, node, at: reader.assignments(node, at), "variable", order=2,
    )  # fmt: skip


def each(doc: str) -> Any:
    """A variable with several values. Gives its name, and as `values` a Selector or a Series."""
    return Param(
        "values under a name", doc, REQUIRED, {"type": "object"},
        lambda reader, node, at: reader.each(node, at), "variable", order=1,
    )  # fmt: skip


def series(doc: str) -> Any:
    """Values for the variable under `as`, whose kind is `any`. Gives a Selector or a Series."""
    return Param(
        "values", doc, REQUIRED, {}, lambda reader, node, at: reader.lots(node, at), "selector"
    )
