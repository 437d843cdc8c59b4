"""Typed, bounded options, and their substitution into the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from facedown.engine.errors import Place, suggest
from facedown.language.formula_terms import is_formula, parts_written, with_values
from facedown.language.nodes import (
    Map,
    Seq,
    as_flag,
    as_integer,
    map_at,
    nodes_of,
    place_of,
    seq_at,
    shown,
    slug,
)
from facedown.language.notes import NOTE, with_options
from facedown.language.problems import fault
from facedown.language.values import Problems, is_variable, read_integer

_LARGEST = 10**6
_PROSE = (NOTE, "say", "prompt", "text")
_OF_A_FACE = ("name", "art", "type", "symbol", "traits")


@dataclass(frozen=True)
class Option:
    """One option of a ruleset, with its value there. None stands for an option left unset."""

    type: str
    value: int | bool | str | None
    min: int
    max: int
    choices: tuple[str, ...]
    text: str
    place: Place


def read_options(section: Map | None, problems: Problems) -> dict[str, Option]:
    """The options of a merged document. A faulty value gives way to a valid one."""
    options = {}
    for name, fields in (section or {}).items():
        at = place_of(fields.get("default"), fields.place)
        default = fields.get("default")
        low, high, value = 0, _LARGEST, None
        choices = tuple(slug(choice) for choice in fields.get("choices", ()))
        kind = fields.get("type") or _type_of(fields)
        with problems.noted():
            low = read_integer(fields.get("min", nodes_of(0, at)), at, -_LARGEST, _LARGEST)
            high = read_integer(fields.get("max", nodes_of(_LARGEST, at)), at, low, _LARGEST)
        stand_in = {"integer": max(low, min(3, high)), "boolean": False}.get(kind, "")
        value = stand_in if kind != "choice" else next(iter(choices), "")
        with problems.noted():
            value = _value(name, kind, default, range(low, high + 1), choices)
        options[str(name)] = Option(
            str(kind), value, low, high, choices, fields.get("text", ""), at
        )
    return options


def _type_of(fields: Map) -> str:
    if "choices" in fields:
        return "choice"
    is_flag = as_flag(fields.get("default")) is not None and not {"min", "max"} & set(fields)
    return "boolean" if is_flag else "integer"


def _value(name: str, kind: str, node: Any, bounds: range, choices: tuple[str, ...]) -> Any:
    if node is None:
        return None
    if kind == "choice":
        if slug(node) not in choices:
            raise fault(node.place, f"'{name}' cannot be {shown(node)}.{suggest(node, choices)}")
        return slug(node)
    if kind == "boolean":
        if as_flag(node) is None:
            raise fault(node.place, f"'{name}' must be true or false, not {shown(node)}.")
        return as_flag(node)
    number = as_integer(node)
    if number is None:
        raise fault(node.place, f"'{name}' must be a whole number, not {shown(node)}.")
    if number not in bounds:
        span = f"from {bounds[0]:,} to {bounds[-1]:,}"
        raise fault(node.place, f"'{name}' must be {span}, not {number:,}.")
    return number


def options_used(node: Any) -> set[str]:
    """The names written as `$name` anywhere in `node`."""
    if isinstance(node, dict | list):
        return set().union(*map(options_used, node.values() if isinstance(node, dict) else node))
    written = [node, *parts_written(node)] if "$" in str(node) else []
    return {name[1:].lower() for name in written if is_variable(name)}


def substitute(node: Any, options: Mapping[str, Option], is_text: bool = False) -> Any:
    """`node` with each `$option` replaced by its value, placed where that value was written."""
    if isinstance(node, Map):
        texts = (*_PROSE, *_OF_A_FACE) if "name" in node else _PROSE  # "$pairs + 1" can be a face
        filled = map_at(
            (
                (k, substitute(v, options, is_text or _is_text(k, v, texts)))
                for k, v in node.items()
            ),
            node.place,
        )
        if NOTE in filled:  # a sentence has options inside its text
            filled[NOTE] = with_options(filled[NOTE], _values(options))
        return filled
    if isinstance(node, Seq):
        return seq_at((substitute(item, options, is_text) for item in node), node.place)
    if is_variable(node) and node[1:].lower() in options:
        option = options[node[1:].lower()]
        return nodes_of(option.value, option.place)
    may_have_some = not is_text and is_formula(node) and "$" in node
    return with_values(node, _values(options)) if may_have_some else node


def _is_text(key: str, value: Any, texts: tuple[str, ...]) -> bool:
    """A branch of `choose` can have any name, and holds a list of steps."""
    return key in texts and (isinstance(value, str) or key in (NOTE, "traits"))


def _values(options: Mapping[str, Option]) -> dict[str, object]:
    return {name: option.value for name, option in options.items()}
