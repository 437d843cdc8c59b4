"""Setting variables, and saying things."""

from collections.abc import Container, Iterable
from string import Template
from typing import Any

from facedown.engine.history import EVERYONE
from facedown.engine.position import Position, Secret
from facedown.engine.program import Reads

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
    """Set a variable until the turn ends. The value must be JSON, and never changed in place.

    It is as secret as what the step has looked at, unless it is `in_the_open`; others then know
    only what it `could_be`. With `secret_among` it is the acting side's secret in any case.
    """
    self._variables[variable] = value
    self.changed |= _VARIABLES
    knower = EVERYONE if in_the_open else self.privy
    if secret_among and knower == EVERYONE:
        knower = self.side
    if knower != EVERYONE:
        nothing = _NOTHING.get(self.rules.variables.get(variable, ""))
        candidates = tuple(secret_among or could_be) or (nothing,)
        self.secrets = {**self.secrets, variable: Secret(knower, candidates)}
    elif variable in self.secrets:
        self.secrets = {name: each for name, each in self.secrets.items() if name != variable}


def name(self: Position, variable: str, value: Any, secret_among: Iterable[Any] = ()) -> None:
    """Like `remember`, for something that the player says."""
    remember(self, variable, value, secret_among, in_the_open=True)
    audience = self.side if secret_among else EVERYONE
    self.log.append(("named", audience, self.side, variable, value))


def say(self: Position, text: str) -> None:
    """Tell everyone something. `$name` stands for a variable, or for ? if it is secret."""
    self.changed |= _VARIABLES
    self.log.append(("said", EVERYONE, self.side, fill_in(self, text, leave_out=self.secrets)))


def announce(self: Position, option: str) -> None:
    """Tell everyone which option the player has chosen."""
    self.changed |= _VARIABLES
    self.log.append(("chose", EVERYONE, self.side, option))


def plain_variables(state: Position) -> dict[str, Any]:
    """The rules' variables that are set, with cells by name."""
    kinds = state.rules.variables
    return {
        name: state.layout.names(value or 0) if kinds[name] == "cells" else value
        for name, value in state._variables.items()
        if name in kinds
    }


def fill_in(state: Position, text: str, leave_out: Container[str] = ()) -> str:
    """`text` with each `$name` replaced by that variable, or by ? if it is not to be had."""
    words = dict.fromkeys(state.rules.variables, "?")
    for name, value in plain_variables(state).items():
        if value is not None and name not in leave_out:
            words[name] = ", ".join(value) if isinstance(value, list) else str(value)
    return Template(text).safe_substitute(words)
