"""Setting variables, and saying things."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE, narrower
from facedown.engine.kit import own_key
from facedown.engine.operations.looking import note_unshown, recall
from facedown.engine.position import Position, Secret
from facedown.engine.program import Reads
from facedown.engine.texts import WITHHELD, Filled, SideName, Term, Wording, place_name, with_braces
from facedown.text.lists import with_commas
from facedown.text.phrases import Phrase

_VARIABLES = Reads.VARIABLES
_NOTHING = {"cells": 0, "number": 0}


def remember(
    self: Position,
    variable: str,
    value: Any,
    secret_among: Iterable[Any] = (),
    in_the_open: bool = False,
    could_be: Iterable[Any] = (),
) -> None:
    """Set a variable. The value must be JSON, and never changed in place.

    It is as secret as what the step has looked at, unless it is `in_the_open`; others then know
    only what it `could_be`. With `secret_among` it is the acting side's secret in any case.
    """
    self.changed |= _VARIABLES
    if (in_the_open or self.privy == self.aware == EVERYONE) and not (
        secret_among or self.secrets or self.rules.personal
    ):
        self._variables[variable] = value
        return
    declared = variable
    if variable in self.rules.personal:
        variable = own_key(variable, self.side)
    self._variables[variable] = value
    knower = EVERYONE if in_the_open else self.privy
    if secret_among and knower == EVERYONE:
        knower = self.side
    audience = knower if in_the_open else narrower(knower, self.aware)
    before = self.secrets.get(variable)
    if before and not before.candidates and before.since == self.now:  # within a secret branch
        secret = Secret(knower, (), narrower(before.audience, audience), self.now)
        self.secrets = {**self.secrets, variable: secret}
    elif audience != EVERYONE:
        nothing = _NOTHING.get(self.rules.variables.get(declared, ""))
        candidates = tuple(secret_among or could_be) or (nothing,)
        self.secrets = {**self.secrets, variable: Secret(knower, candidates, audience, self.now)}
        self.plain_until = 0
    elif variable in self.secrets:
        self.secrets = {name: each for name, each in self.secrets.items() if name != variable}


@contextmanager
def with_variable(self: Position, variable: str, value: Any) -> Iterator[None]:
    """Meanwhile a variable has this value, for a condition to judge. Nothing is kept of it."""
    self.trials += 1
    before = self._variables, self.secrets
    key = own_key(variable, self.me) if variable in self.rules.personal else variable
    self._variables = {**self._variables, key: value}
    self.secrets = {name: each for name, each in self.secrets.items() if name != key}
    try:
        yield
    finally:
        self._variables, self.secrets = before


def name(self: Position, variable: str, value: Any, secret_among: Iterable[Any] = ()) -> None:
    """Like `remember`, for something that the player says."""
    remember(self, variable, value, secret_among, True)
    audience = self.side if secret_among else EVERYONE
    self.log.append(("named", audience, self.side, variable, value))


def disclose(self: Position, variable: str) -> None:
    """Tell everyone a secret variable: each side's, if each has its own."""
    for key, secret in self.secrets.items():
        if key.partition(" ")[0] == variable:
            note_unshown(self, secret.audience, key)
            side = secret.side if secret.side >= 0 else self.side
            if key in self._variables:
                self.log.append(("named", EVERYONE, side, variable, _plain(self, key)))
    self.secrets = {k: each for k, each in self.secrets.items() if k.partition(" ")[0] != variable}
    self.changed |= _VARIABLES


def forget_variables(state: Position, keeping: Container[str]) -> None:
    """Unset all but the variables with one of these lifetimes."""
    lifetimes = state.rules.lifetimes
    if not lifetimes:
        state._variables, state.secrets = {}, {}
        return
    variables, secrets = state._variables, state.secrets
    state._variables, kept = {}, {}
    for key, value in variables.items():
        if lifetimes.get(key.partition(" ")[0], "") in keeping:
            state._variables[key] = value
            if key in secrets:
                kept[key] = secrets[key]
    state.secrets = kept


def say(self: Position, text: str) -> None:
    """Tell everyone something. `$name` stands for a variable, or for ? if it is secret."""
    self.changed |= _VARIABLES
    self.log.append(("said", EVERYONE, self.side, worded_for(self, None, text)))


def worded_for(self: Position, reader: int | None, text: str) -> str:
    """`text` as one side is told it, or with None all. Another side's secret becomes a ?."""
    for name in named_in(self, text) if self.secrets else ():
        recall(self, name)  # what is said then hangs on it
    withheld = [key for key, each in self.secrets.items() if each.side not in (EVERYONE, reader)]
    return fill_in(self, text, leave_out=withheld)


def announce(self: Position, option: str) -> None:
    """Tell everyone which option the player has chosen."""
    self.changed |= _VARIABLES
    self.log.append(("chose", EVERYONE, self.side, option))


def plain_variables(state: Position) -> dict[str, Any]:
    """The rules' variables that are set, with cells by name."""
    kinds = state.rules.variables
    return {key: _plain(state, key) for key in state._variables if key.partition(" ")[0] in kinds}


def _plain(state: Position, key: str) -> Any:
    kind, value = state.rules.variables[key.partition(" ")[0]], state._variables[key]
    if kind == "cells":
        return state.layout.names(value or 0)
    return list(value or ()) if kind == "side" else value


def fill_in(state: Position, text: str, leave_out: Container[str] = ()) -> str:
    """An author's `text`, with each `$name` replaced by that variable, or by ? if there is none."""
    own = text if isinstance(text, Phrase) else state.rules.kit.catalogue.own(text)
    if "$" not in text:
        return own
    return Filled(own, {name: worded(state, name, leave_out) for name in named_in(state, text)})


def named_in(state: Position, text: str) -> list[str]:
    """The variables that a text has as `$name`."""
    known = state.rules.variables
    names = Wording(with_braces(text, known)).get_identifiers() if "$" in text else ()
    return [name for name in names if name in known]


def worded(state: Position, name: str, leave_out: Container[str]) -> str:
    """A variable's value, for a text."""
    rules = state.rules
    key = own_key(name, state.side) if name in rules.personal else name
    if (value := state._variables.get(key)) is None or key in leave_out:
        return WITHHELD
    match rules.variables[name]:
        case "cells":
            return with_commas(place_name(rules.kit, state.layout, cell) for cell in bits(value))
        case "side":
            return with_commas(map(SideName, value))
    return Term(value, rules.called(value)) if isinstance(value, str) else str(value)
