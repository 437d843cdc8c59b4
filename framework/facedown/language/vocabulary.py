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
    is_retired: bool = False
    """Whether it is known only to be rewritten as another, and so is never suggested."""

    @property
    def full_name(self) -> str:
        """What a save calls it."""
        return f"{self.kind} {self.plugin}.{self.word.word}"


class Vocabulary:
    """Looks words up by `word` or `plugin.word`. A plugin's own word beats a built-in one."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.homes: dict[str, list[Path]] = {}
        """Each plugin's folders. In a file there, a word that clashes means the plugin's own."""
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
        words = self._entries[kind].items()
        return [name for name, entries in words if not all(each.is_retired for each in entries)]

    def knows(self, kind: str, name: str) -> bool:
        """Whether `name` is a word of this kind."""
        return name.rpartition(".")[2].lower() in self._entries[kind]

    def beats_a_parameter(self, kind: str, name: str, of: Entry, place: Place) -> bool:
        """Whether a plugin's word takes this key from a built-in word that is used at `place`."""
        rivals = (
            entry for entry in self._entries.get(kind, {}).get(name, ()) if not entry.verified
        )
        return of.verified and any(rivals) and not self.is_at_home(of, place)

    def find(self, kind: str, name: str, place: Place, also: tuple[str, ...] = ()) -> Entry:
        """The entry for `name`. `also` are other spellings that the author may have meant."""
        plugin, _, word = name.lower().rpartition(".")
        entries = [e for e in self._entries[kind].get(word, ()) if plugin in ("", e.plugin.lower())]
        if len(entries) > 1:
            local = [entry for entry in entries if self.is_at_home(entry, place)]
            entries = local or [entry for entry in entries if not entry.verified]
        if len(entries) == 1:
            return entries[0]
        if entries:
            plugins = " and ".join(f"'{entry.plugin}'" for entry in entries)
            spellings = " or ".join(f"'{entry.plugin}.{word}'" for entry in entries)
            raise fault(place, f"The plugins {plugins} both define '{word}'. Write {spellings}.")
        other = next((other for other in KINDS if other != kind and word in self.names(other)), "")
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

    def is_at_home(self, entry: Entry, place: Place) -> bool:
        """Whether a word that clashes is the one that is meant at `place`."""
        return self.is_in_a_set_of(entry.plugin, place)

    def is_in_a_set_of(self, plugin: str, place: Place) -> bool:
        """Whether `place` is in one of a plugin's own sets."""
        file, folders = Path(place.file).resolve(), self.homes.get(plugin, ())
        return any(file.is_relative_to(folder.resolve()) for folder in folders)
