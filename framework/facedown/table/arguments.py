"""Checks the types of what a program gives a `Table`, so that a slip gets a clear message."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from facedown.engine.arguments import wrong
from facedown.loading.ruleset import Ruleset
from facedown.table.seats import Seat


def as_ruleset(given: object) -> Ruleset:
    """A loaded ruleset."""
    if not isinstance(given, Ruleset):
        raise wrong("A table's 'ruleset'", "what facedown.load returns", given)
    return given


def as_names(given: object) -> Sequence[str | Seat]:
    """The seats, from a list or from one text with commas."""
    if isinstance(given, str):
        return given.split(",")
    if isinstance(given, Iterable):
        given = list(given)
        if all(isinstance(name, str | Seat) for name in given):
            return given
    raise wrong("A table's 'seats'", "a list of names, such as ['Ann', 'bot:adult']", given)


def as_path(given: object) -> Path:
    """A save's path."""
    path = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(path, str) or "\0" in path:
        raise wrong("A table's 'save'", "a file's path", given)
    return Path(path)
