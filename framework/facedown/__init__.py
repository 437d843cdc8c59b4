"""Facedown: tile and memory tabletop games whose rules are YAML."""

import os
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from facedown.engine.errors import (
    FacedownError,
    IllegalMove,
    MalformedMove,
    RuleError,
    SaveError,
    SetupError,
)

if TYPE_CHECKING:
    from facedown.engine.game import Game
    from facedown.engine.program import Result
    from facedown.language.problems import ModError
    from facedown.loading.ruleset import Ruleset
    from facedown.table.table import Table

__all__ = [
    "FacedownError", "Game", "IllegalMove", "MalformedMove", "ModError", "Result", "RuleError",
    "Ruleset", "SaveError", "SetupError", "Table", "load",
]  # fmt: skip

# Imported on first use, so that `facedown --help` starts at once.
_LATE = {
    "Game": "engine.game",
    "Result": "engine.program",
    "ModError": "language.problems",
    "Ruleset": "loading.ruleset",
    "Table": "table.table",
}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'facedown' has no attribute '{name}'")
    return getattr(import_module(f"facedown.{_LATE[name]}"), name)


def load(
    ruleset: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    *,
    tiles: Sequence[str] = (),
    abilities: Mapping[str, str | Sequence[str]] | None = None,
    draft: Sequence[str] = (),
    plugins: Mapping[str, object] | None = None,
) -> "Ruleset":
    """Load a ruleset by id or path. `plugins` are modules with hooks, besides the installed."""
    from facedown.loading.arguments import checked_mix, checked_name, library_with

    name, mix = checked_name(ruleset), checked_mix(options, tiles, abilities, draft)
    library = library_with(plugins)
    for warning in library.registry.warnings:
        warnings.warn(warning, stacklevel=2)
    return library.load(name, mix)
