"""Checks the types of what a program gives a `Table`, so that a slip gets a clear message."""

import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from pathlib import Path
from typing import SupportsIndex

from facedown.engine.errors import SetupError
from facedown.loading.ruleset import Ruleset


def as_ruleset(given: object) -> Ruleset:
    """A loaded ruleset."""
    if not isinstance(given, Ruleset):
        raise _wrong("ruleset", "what facedown.load returns", given)
    return given


def as_names(given: object) -> list[str]:
    """The seats, from a list or from one text with commas."""
    if isinstance(given, str):
        return given.split(",")
    if isinstance(given, Iterable):
        given = list(given)
        if all(isinstance(name, str) for name in given):
            return given
    raise _wrong("seats", "a list of names, such as ['Ann', 'bot:adult']", given)


def as_number(argument: str, given: object) -> int | None:
    """A whole number, or None."""
    if given is None:
        return None
    if isinstance(given, bool) or not isinstance(given, SupportsIndex):
        raise _wrong(argument, "a whole number", given)
    return index(given)


def as_abilities(given: object) -> list[list[str]] | None:
    """Each side's ids, copied so that the caller's later changes cannot reach the save."""
    if given is None:
        return None
    if isinstance(given, Sequence) and all(
        isinstance(side, Iterable) and not isinstance(side, str) for side in given
    ):
        sides = [list(side) for side in given]
        if all(isinstance(name, str) for side in sides for name in side):
            return sides
    raise _wrong("abilities", "a list of ids for each side", given)


def as_path(given: object) -> Path:
    """A save's path."""
    path = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(path, str) or "\0" in path:
        raise _wrong("save", "a file's path", given)
    return Path(path)


def as_plugins(given: object) -> Mapping[str, object] | None:
    """Plugins by name, or None."""
    if given and not isinstance(given, Mapping):
        raise _wrong("plugins", "a mapping of names to modules", given)
    return given if isinstance(given, Mapping) else None


def _wrong(argument: str, needed: str, given: object) -> SetupError:
    return SetupError(f"A table's '{argument}' must be {needed}, not {reprlib.repr(given)}.")
