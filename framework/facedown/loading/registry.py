"""Finds the installed plugins and collects what each supplies."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy

from facedown.engine.bot import Bot
from facedown.engine.errors import SetupError, suggest
from facedown.language.vocabulary import KINDS, Entry, Vocabulary
from facedown.loading import hooks
from facedown.loading.migrations.spellings import RETIRED


@dataclass
class Plugin:
    """What one plugin supplies."""

    name: str
    version: str
    is_built_in: bool
    words: list[Entry] = field(default_factory=list)
    bots: list[type[Bot]] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)
    starters: dict[str, Path] = field(default_factory=dict)


class Registry:
    """The plugins of the `facedown` entry-point group, and any `extra` ones by name."""

    def __init__(self, extra: Mapping[str, object] | None = None) -> None:
        self.plugins: dict[str, Plugin] = {}
        self.given = dict(extra or {})
        """The plugins that were passed in, rather than found installed."""
        self.vocabulary = Vocabulary(RETIRED)
        self.warnings: list[str] = []
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        for point in sorted(entry_points(group=hooks.PROJECT), key=lambda point: point.name):
            try:
                version, own = "0", False
                if point.dist:
                    version, own = point.dist.version, point.dist.name == hooks.PROJECT
                self._add(point.name, version, point.load(), own)
            except (Exception, SystemExit) as error:
                self.warnings.append(
                    f"The plugin '{point.name}' failed to load: {type(error).__name__}: {error}"
                )
        for name, module in self.given.items():
            self._add(name, getattr(module, "__version__", "0"), module)

    def bots(self) -> dict[str, type[Bot]]:
        """Every bot by name; by `plugin.name` where another has as good a claim to that."""
        bots = self._bots_by_full_name()
        own = [
            bot.name for each in self.plugins.values() if not each.is_built_in for bot in each.bots
        ]
        built_in = {bot for each in self.plugins.values() if each.is_built_in for bot in each.bots}
        return {
            full_name if own.count(bot.name) + (bot in built_in) > 1 else bot.name: bot
            for full_name, bot in bots.items()
        }

    def bot(self, name: str) -> type[Bot]:
        """The bot with this name, bare or as `plugin.name`."""
        bots = self.bots()
        if found := bots.get(name) or self._bots_by_full_name().get(name):
            return found
        raise SetupError(f"Unknown bot '{name}'.{suggest(name, bots)}")

    def _bots_by_full_name(self) -> dict[str, type[Bot]]:
        plugins = self.plugins.values()
        return {f"{each.name.lower()}.{bot.name}": bot for each in plugins for bot in each.bots}

    def _add(self, name: str, version: str, module: object, own: bool = False) -> None:
        others = self._manager.get_plugins()
        self._manager.register(module, name)

        def call(hook: str) -> list[Any]:
            results = self._manager.subset_hook_caller(f"facedown_{hook}", others)()
            given = (result.items() if hook == "starters" else result for result in results)
            return [item for items in reversed(list(given)) for item in items]  # pluggy's is LIFO

        try:
            self._manager.check_pending()
            plugin = Plugin(name, version, own, starters=dict(call("starters")))
            plugin.folders = [Path(folder) for folder in call("sets")]
            plugin.bots = [_checked(bot, Bot, "name") for bot in call("bots")]
            for kind, base in KINDS.items():
                words = call(f"{kind.replace(' ', '_')}s")
                plugin.words += (Entry(name, kind, _checked(w, base, "word"), own) for w in words)
            for name_of_word, uses in Counter(entry.full_name for entry in plugin.words).items():
                if uses > 1:
                    raise TypeError(f"it declares the {name_of_word} twice")
        except BaseException:
            self._manager.unregister(module)
            raise
        self.plugins[name] = plugin
        self.vocabulary.homes[name] = plugin.folders
        for entry in plugin.words:
            self.vocabulary.add(entry)


def _checked(declared: Any, base: type, label: str) -> Any:
    if not (isinstance(declared, type) and issubclass(declared, base)):
        raise TypeError(f"{declared!r} is not a subclass of {base.__name__}")
    if not isinstance(getattr(declared, label, None), str):
        raise TypeError(f"{declared.__name__} has no '{label}'")
    return declared
