"""Checks the arguments of `facedown.load`."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from facedown.engine.arguments import wrong
from facedown.engine.errors import FacedownError, SetupError
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix


def checked_name(ruleset: object) -> str:
    """An id or a path, as text."""
    name = os.fspath(ruleset) if isinstance(ruleset, os.PathLike) else ruleset
    if not isinstance(name, str) or "\0" in name:
        raise wrong("The ruleset to load", "an id or a path", ruleset)
    return name


def checked_mix(options: object, tiles: object, abilities: object, draft: object) -> Mix:
    """The mix that the arguments describe."""
    lenders = {
        slot: sets if isinstance(sets, str) else _sets(sets, f"'abilities' for '{slot}'")
        for slot, sets in _by_name(abilities, "'abilities'", "types to sets").items()
    }
    values = _by_name(options, "'options'", "names to values")
    return Mix(values, _sets(tiles, "'tiles'"), lenders, _sets(draft, "'draft'"))


def library_with(plugins: object) -> Library:
    """The library, with `plugins` besides the installed ones."""
    given = _by_name(plugins, "'plugins'", "names to modules or objects")
    try:
        return Library(given)
    except Exception as error:
        if not given or isinstance(error, FacedownError):
            raise
        raise SetupError(f"'plugins' failed to load: {type(error).__name__}: {error}") from error


def _by_name(value: object, what: str, holding: str) -> Mapping[str, Any]:
    mapping = value or {}
    if not isinstance(mapping, Mapping) or not all(isinstance(key, str) for key in mapping):
        raise wrong(what, f"a mapping of {holding}", value)
    return mapping


def _sets(sets: object, what: str) -> list[str]:
    if isinstance(sets, str):
        return sets.split(",")
    if isinstance(sets, bytes) or not isinstance(sets, Iterable):
        raise wrong(what, "a list of sets' ids or paths", sets)
    return [*map(str, sets)]
