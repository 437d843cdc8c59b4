"""Pickles a ruleset as a save holds it, so that another process needs no mod file."""

import copyreg
import json
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from weakref import WeakKeyDictionary

from facedown.engine.errors import SaveError, SetupError
from facedown.loading import portable
from facedown.loading.registry import Registry
from facedown.loading.ruleset import Ruleset, registry_of

_Parts = tuple[str, dict[str, object]]
# Every pickled game takes its ruleset along.
_exported: WeakKeyDictionary[Ruleset, _Parts] = WeakKeyDictionary()


def reduce_ruleset(ruleset: Ruleset) -> tuple[Callable[..., Ruleset], _Parts]:
    """How pickle takes a ruleset apart."""
    if ruleset not in _exported:
        given = registry_of(ruleset).given  # the other process finds the installed ones itself
        plugins = {name: _picklable(name, plugin) for name, plugin in given.items()}
        _exported[ruleset] = json.dumps(portable.export(ruleset)), plugins
    return _unpickle, _exported[ruleset]


copyreg.pickle(Ruleset, reduce_ruleset)


def _unpickle(exported: str, plugins: dict[str, object]) -> Ruleset:
    return _rebuild(exported, plugins) if plugins else _rebuild_once(exported)


def _rebuild(exported: str, plugins: dict[str, object] | None = None) -> Ruleset:
    return portable.rebuild(json.loads(exported), Registry(plugins), "the pickled ruleset")


_rebuild_once = lru_cache(maxsize=16)(_rebuild)


def _picklable(name: str, plugin: object) -> object:
    if isinstance(plugin, ModuleType) and sys.modules.get(plugin.__name__) is plugin:
        return _Import(name, plugin.__name__)
    try:
        pickle.dumps(plugin)
    except Exception as error:
        raise SetupError(
            f"The plugin '{name}' cannot be pickled ({error}). Give it as a module that can be "
            "imported by name, or as an object of a class at the top level of one."
        ) from error
    return plugin


@dataclass(frozen=True)
class _Import:
    """Unpickles as a module, which pickle cannot hold by itself."""

    plugin: str
    module: str

    def __reduce__(self) -> tuple[Callable[..., ModuleType], tuple[str, str]]:
        return _import_plugin, (self.plugin, self.module)


def _import_plugin(name: str, module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise SaveError(
            f"This game needs the plugin '{name}', which cannot be imported here ({error})."
        ) from error
