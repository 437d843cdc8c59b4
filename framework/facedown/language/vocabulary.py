"""The words that the installed plugins have declared."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from facedown.engine.errors import Place, suggest
from facedown.language.problems import fault
from facedown.language.words import Condition, Measure, Selector, Step, WinCondition, Word

KINDS: dict[str, type[Word]] = {
    "step": Step,
    "selector": Selector,
    "condition": Condition,
    "measure": Measure,
    "win condition": WinCondition,
}


class Entry(NamedTuple):
    """A word and the plugin that declared it."""

    plugin: str
    kind: str
    word: type[Word]
    verified: bool = False
    """Whether it is released with the framework, whose tests check what it says that it reads."""

    @property
    def full_name(self) -> str:
        """What a save calls it."""
        return f"{self.kind} {self.plugin}.{self.word.word}"


class Vocabulary:
    """Looks words up by `word` or `plugin.word`."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.homes: dict[str, list[Path]] = {}
        """Each plugin's folders. In a file there, a word that clashes means the plugin's own."""
        self.presumed: set[Entry] = set()
        """What a bare word that clashes means wherever it stands."""
        self._entries: dict[str, dict[str, list[Entry]]] = {kind: {} for kind in KINDS}
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        """Declare a word. A clash is reported only where the bare word is used."""
        self._entries[entry.kind].setdefault(entry.word.word, []).append(entry)

    def __iter__(self) -> Iterator[Entry]:
        for words in self._entries.values():
            for entries in words.values():
                yield from entries

    def names(self, kind: str) -> list[str]:
        """The bare words of one kind."""
        return list(self._entries[kind])

    def knows(self, kind: str, name: str) -> bool:
        """Whether `name` is a word of this kind."""
        return name.rpartition(".")[2].lower() in self._entries[kind]

    def has_older(self, kind: str, name: str, release: int) -> bool:
        """Whether `name` is a word from before `release`."""
        entries = self._entries.get(kind, {}).get(name.lower(), ())
        return any(entry.word.since_release < release for entry in entries)

    def find(self, kind: str, name: str, place: Place, also: tuple[str, ...] = ()) -> Entry:
        """The entry for `name`. `also` are other spellings that the author may have meant."""
        plugin, _, word = name.lower().rpartition(".")
        entries = [e for e in self._entries[kind].get(word, ()) if plugin in ("", e.plugin.lower())]
        if len(entries) > 1:
            local = [e for e in entries if e in self.presumed or self._is_at_home(e.plugin, place)]
            entries = local or entries
            oldest = min(entry.word.since_release for entry in entries)
            entries = [entry for entry in entries if entry.word.since_release == oldest]
        if len(entries) == 1:
            return entries[0]
        if entries:
            plugins = " and ".join(f"'{entry.plugin}'" for entry in entries)
            spellings = " or ".join(f"'{entry.plugin}.{word}'" for entry in entries)
            raise fault(place, f"The plugins {plugins} both define '{word}'. Write {spellings}.")
        other = next((other for other in KINDS if other != kind and self.knows(other, name)), None)
        if other:
            raise fault(place, f"'{name}' is a {other}, but a {kind} is needed here.")
        if plugin:
            raise fault(place, f"No installed plugin '{plugin}' defines the {kind} '{word}'.")
        hint = suggest(word, [*also, *self.names(kind)])
        if " " in name:
            hint = " If this is part of a text with a comma, put the whole text in quotes."
        elif "mean" not in hint:
            hint = suggest(word, self.names(kind))
        raise fault(place, f"Unknown {kind} '{name[:60]}'.{hint}")

    def _is_at_home(self, plugin: str, place: Place) -> bool:
        file = Path(place.file).resolve()
        return any(file.is_relative_to(folder.resolve()) for folder in self.homes.get(plugin, ()))
