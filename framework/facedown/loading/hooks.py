"""The hooks through which everything reaches Facedown, the built-ins included."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pluggy

from facedown.engine.bot import Bot
from facedown.language.words import Condition, Measure, Selector, Step, WinCondition

PROJECT = "facedown"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def facedown_steps() -> Iterable[type[Step]]:
    """Return subclasses of `Step` or `Choice`."""
    return ()


@hookspec
def facedown_selectors() -> Iterable[type[Selector]]:
    """Return subclasses of `Selector`."""
    return ()


@hookspec
def facedown_conditions() -> Iterable[type[Condition]]:
    """Return subclasses of `Condition`."""
    return ()


@hookspec
def facedown_measures() -> Iterable[type[Measure]]:
    """Return subclasses of `Measure`."""
    return ()


@hookspec
def facedown_win_conditions() -> Iterable[type[WinCondition]]:
    """Return subclasses of `WinCondition`."""
    return ()


@hookspec
def facedown_bots() -> Iterable[type[Bot]]:
    """Return subclasses of `Bot`."""
    return ()


@hookspec
def facedown_sets() -> Iterable[Path]:
    """Return folders of YAML files, which bring rulesets, tile sets and abilities."""
    return ()


@hookspec
def facedown_starters() -> Mapping[str, Path]:
    """Return templates for `facedown new`, by kind: a file, or a folder of files."""
    return {}
