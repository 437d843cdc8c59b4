"""Reads the simple values of rules: numbers, flags, names of pieces, and variables."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from fractions import Fraction
from functools import reduce
from typing import Any, Self

from facedown.engine.errors import Place, suggest
from facedown.engine.kit import Kit
from facedown.engine.numbers import LARGEST, tidy
from facedown.engine.texts import VARIABLE_NAME, known_start
from facedown.engine.tile import BUILT_IN_TRAITS
from facedown.language.formula_terms import ARITHMETIC, CALL, Term, is_formula, parse
from facedown.language.nodes import (
    Map,
    as_flag,
    as_list,
    as_number,
    one_line,
    place_of,
    shown,
    slug,
)
from facedown.language.problems import ModError, Problem, fault
from facedown.language.words import Name

_VARIABLE = re.compile(VARIABLE_NAME)
_FIXED_ARITHMETIC: dict[str, Callable[[Any, Any], Fraction]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": operator.mul,
    "divide": operator.truediv,
    "remainder": operator.mod,
    "highest": max,
    "lowest": min,
}
_HOLDS = {"cells": "cells", "name": "a name", "number": "a number", "side": "sides"}


class Problems(list[Problem]):
    """Collects faults, so that one run can report them all."""

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Note a ModError raised inside, and go on after the block."""
        try:
            yield
        except ModError as error:
            self.extend(error.problems)

    def raise_any(self) -> None:
        """Raise what has been noted, if anything."""
        if self:
            raise ModError(self)


def read_integer(
    node: Any, at: Place, low: int, high: int, named: Mapping[str, int] | None = None
) -> int:
    """A whole number within bounds: as written, or worked out from others, such as options."""
    exact = _fixed_number(node, at, named or {})
    if exact.denominator != 1:
        raise fault(node.place, f"A whole number is needed here, not '{tidy(float(exact))}'.")
    number = int(exact)
    if not low <= number <= high:
        raise fault(node.place, f"This must be from {low:,} to {high:,}, not {number:,}.")
    return number


def _fixed_number(node: Any, at: Place, named: Mapping[str, int]) -> Fraction:
    """Sizes are needed before there is a game, or any word that could be asked."""
    at, word, terms = place_of(node, at), "", []
    if is_formula(node):
        node = parse(node)
        at, word, terms = node.sign_place, ARITHMETIC.get(node.sign, ""), [*node.parts]
        word = terms.pop(0).lower() if node.sign == CALL else word
    elif isinstance(node, Map) and len(node) == 1:
        [(word, terms)] = ((key, as_list(value)) for key, value in node.items())
    if word in _FIXED_ARITHMETIC and terms:
        numbers = [_fixed_number(term, at, named) for term in terms]
        if word in ("divide", "remainder") and not all(numbers[1:]):
            raise fault(at, "This divides by 0.")
        return reduce(lambda a, b: _bounded(_FIXED_ARITHMETIC[word](a, b), at), numbers)
    if isinstance(node, str) and node.strip().lower() in named:
        return Fraction(named[node.strip().lower()])
    if as_number(node) is None:
        known = "".join(f", '{name}'" for name in named)
        hint = f" It is fixed before play, so it can use only numbers{known} and options."
        hint *= isinstance(node, Term) or is_variable(node)
        hint += minus_hint(node) if is_variable(node) else ""
        raise fault(place_of(node, at), f"A whole number is needed here, not {shown(node)}.{hint}")
    return Fraction(node.strip())


def _bounded(number: Fraction, at: Place) -> Fraction:
    if abs(number) > LARGEST or number.denominator > LARGEST:
        raise fault(at, "This number is too large.")
    return number


def minus_hint(name: str, after: int = 0) -> str:
    """For a name that is not known. Hyphens before `after` are part of one that is."""
    spaced = shown(name[:after] + name[after:].replace("-", " - "))
    return f" A minus needs spaces, as in {spaced}." if "-" in name[1:] else ""


def read_flag(node: Any, at: Place) -> bool:
    """True or false."""
    value = as_flag(node)
    if value is None:
        raise fault(place_of(node, at), f"'true' or 'false' is needed here, not {shown(node)}.")
    return value


def optional_integer(fields: Any, key: str, low: int, high: int) -> int | None:
    """A bounded whole number, or None where it is left out or its option is unset."""
    node = (fields or {}).get(key)
    return None if node is None else read_integer(node, fields.place, low, high)


def optional_flag(fields: Any, key: str, default: bool = False) -> bool:
    """A flag that may be left out."""
    node = (fields or {}).get(key)
    return default if node is None else read_flag(node, fields.place)


def read_text(node: Any, at: Place) -> str:
    """One line of text."""
    if not isinstance(node, str) or not node.strip():
        raise fault(place_of(node, at), f"Text is needed here, not {shown(node)}.")
    return one_line(node)


def read_one_of(node: Any, at: Place, what: str, choices: Iterable[str]) -> str:
    """One of `choices`, in any letter case."""
    written, known = read_text(node, at), list(choices)
    for spelling in (written.lower(), slug(written)):
        if spelling in known:
            return spelling
    hint = suggest(written, known) or " This game has none."
    raise fault(node.place, f"Unknown {what} {shown(node)}.{hint}")


class ValueReader:
    """Reads values in the context of one ruleset's pieces and the variables set so far."""

    integer = staticmethod(read_integer)
    flag = staticmethod(read_flag)
    text = staticmethod(read_text)
    one_of = staticmethod(read_one_of)

    def __init__(self, kit: Kit, options: Iterable[str], ability_ids: Iterable[str]) -> None:
        self.kit = kit
        self.problems = Problems()
        self.variables: dict[str, str] = {}
        """The kind of every variable of the ruleset."""
        self.in_scope: set[str] = set()
        """The variables that an earlier step may have set."""
        self.declared: set[str] = set()
        """The variables that the ruleset declares, which can be read anywhere."""
        self.personal: set[str] = set()
        self.traits: set[str] = set()
        """The traits that the rules name."""
        self._options = list(options)
        custom_traits = dict.fromkeys(trait for tile in kit.tiles for trait in tile.traits)
        self._pieces: dict[str, Iterable[str]] = {
            "marker": kit.markers,
            "track": kit.tracks,
            "die": kit.dice,
            "trait": [*BUILT_IN_TRAITS, *custom_traits],
            "ability": kit.slots,
            "ability id": list(ability_ids),
        }

    def pieces(self, kind: str) -> Iterable[str]:
        """The names of the ruleset's pieces of one kind."""
        return self._pieces[kind]

    def piece(self, node: Any, at: Place, kind: str) -> str:
        """The name of one of the ruleset's pieces."""
        name = read_one_of(node, at, kind, self._pieces[kind])
        self.traits.update([name] * (kind == "trait"))
        return name

    def name(self, node: Any, at: Place) -> Name:
        """A name, or a variable that holds one."""
        if is_variable(node):
            return Name(self.variable(node, "name"), node.place, variable=True)
        return Name(slug(read_text(node, at)), node.place, variable=False)

    def several(
        self: Self, node: Any, at: Place, read: Callable[[Any, Any, Place], Any], count: int | None
    ) -> list[Any]:
        """A list whose items are each read by `read`."""
        items, at = as_list(node), place_of(node, at)
        if not items or len(items) != (count or len(items)):
            raise fault(at, f"A list of {count or 'one or more'} is needed here, not {len(items)}.")
        found, problems = [], Problems()
        for item in items:
            with problems.noted():
                found.append(read(self, item, at))
        problems.raise_any()
        return found

    def is_known(self, name: str) -> bool:
        """Whether `$name` is a variable or an option."""
        return name.lower() in self.variables or name.lower() in self._options

    def variable(self, node: Any, kind: str, *others: str) -> str:
        """The name in `$name`, which an earlier step must have set to this kind of value."""
        name: str = node[1:].lower()
        if name not in self.in_scope and name not in self.declared:
            known = [*sorted(self.in_scope | self.declared), *self._options]
            if "-" in name and (start := known_start(name[:200], known)):
                hint = minus_hint(node, after=len(start))
                raise fault(node.place, f"{shown(node)} is not known.{hint}")
            # Short names are alike by chance, so only a near one is taken for a misspelling.
            near = get_close_matches(name[:80], known[:2000], n=1, cutoff=0.7)
            raise fault(
                node.place,
                f"{shown(node)} is no option, and is used before any step sets it. "
                "To read it anywhere, declare it under 'variables'."
                + (f" Did you mean '${near[0]}'?" if near else ""),
            )
        if self.variables[name] not in (kind, *others):
            holds = _HOLDS[self.variables[name]]
            raise fault(node.place, f"'{node}' holds {holds}, but this needs {_HOLDS[kind]}.")
        return name

    def new_variable(self, node: Any, at: Place, kind: str) -> str:
        """The name of a variable that a step sets."""
        name = read_text(node, at).lower().removeprefix("$")
        if not _VARIABLE.fullmatch(name):
            raise fault(
                node.place,
                f"A variable's name is letters, digits, _ and hyphens, which {shown(node)} is not.",
            )
        if name in self._options:
            raise fault(node.place, f"'{name}' is an option, so it cannot also be a variable.")
        if self.variables.setdefault(name, kind) != kind:
            holds = _HOLDS[self.variables[name]]
            raise fault(node.place, f"'{name}' holds {holds} elsewhere. Pick another name here.")
        self.in_scope.add(name)
        return name


def is_variable(node: Any) -> bool:
    """Whether `node` is written as `$name`."""
    return isinstance(node, str) and node.startswith("$")
