"""Finds mod files by id or by path."""

import os
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from facedown.engine.errors import suggest
from facedown.language.nodes import slug
from facedown.language.problems import ModError
from facedown.loading.files import unpacked
from facedown.loading.files.source import SCENARIOS, SUFFIXES, Source, label_of, read_source
from facedown.loading.registry import Registry

_NEAR = 100


class NotFound(Exception):
    """No set has this name. The message suggests the nearest."""


def data_folder() -> Path:
    """The user's folder for mods and saves."""
    if home := os.environ.get("FACEDOWN_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("facedown", appauthor=False)


def mods_folder() -> Path:
    """Where the user's mods are installed."""
    return data_folder() / "mods"


def is_path(name: str) -> bool:
    """Whether `name` is the path of a mod or a pack, rather than an id."""
    return name.lower().endswith((*SUFFIXES, unpacked.PACK))


def mod_files(folder: Path, pattern: str = "*") -> list[Path]:
    """The mods in a folder and in the folders directly inside it."""
    with suppress(OSError):
        return [
            path.absolute()
            for path in (*sorted(folder.glob(pattern)), *sorted(folder.glob(f"*/{pattern}")))
            if path.name.lower().endswith(SUFFIXES)
            and not path.stem.lower().endswith(SCENARIOS)
            and not any(part.startswith(".") for part in path.relative_to(folder).parts)
            and path.is_file()
        ]
    return []


class _Index:
    """Files by a name. No look-up passes over them all, as each of many mods makes some."""

    def __init__(self, files: list[Path], name_of: Callable[[Path], str]) -> None:
        self._files: dict[str, list[Path]] = {}
        for path in files:
            with suppress(ModError):
                self._files.setdefault(name_of(path), []).append(path)
        self._names = sorted(self._files)

    def named(self, name: str, but: Path | None) -> list[Path]:
        return [path for path in self._files.get(name, ()) if path != but]

    def near(self, name: str, but: Path | None) -> list[str]:
        """The names to pick a suggestion from: the nearest in the alphabet."""
        middle = bisect(self._names, name)
        start = max(min(middle - _NEAR // 2, len(self._names) - _NEAR), 0)
        return [each for each in self._names[start : start + _NEAR] if self.named(each, but)]


class _Shelf:
    """The mods of one folder."""

    def __init__(self, folder: Path, read: Callable[[Path], Source]) -> None:
        self.files, self._read = mod_files(folder), read
        self.by_path = _Index(self.files, lambda path: path.relative_to(folder).as_posix())
        self.by_stem = _Index(self.files, lambda path: slug(path.stem))

    def named(self, name: str, but: Path | None) -> Iterator[Path]:
        """The files that may have this id, the likeliest first."""
        yield from self.by_stem.named(name, but)
        yield from self.by_id.named(name, but)

    @cached_property
    def by_id(self) -> _Index:
        """This takes reading every file."""
        return _Index(self.files, lambda path: self._read(path).id)


class Catalog:
    """Looks beside the asking file, in FACEDOWN_PATH, the mods folder, plugins and shipped sets."""

    def __init__(self, registry: Registry) -> None:
        searched = os.environ.get("FACEDOWN_PATH", "").split(os.pathsep)
        own = [*(Path(entry).expanduser() for entry in searched if entry), mods_folder()]
        self.folders: dict[Path, str] = dict.fromkeys(own, "")
        """Each folder, with the plugin that it belongs to."""
        for plugin in sorted(registry.plugins.values(), key=lambda plugin: plugin.is_built_in):
            self.folders.update(dict.fromkeys(plugin.folders, plugin.name))
        self._registry = registry
        self._packs: dict[Path, Path] = {}
        self._sources: dict[Path, Source] = {}
        self._shelves: dict[Path, _Shelf] = {}

    def read(self, path: Path, label: str = "") -> Source:
        """The mod at `path`, read once."""
        real = Path(os.path.realpath(path))
        if real not in self._sources:
            encoding = "utf-8" if self.plugin_of(real) else None  # detecting one slows every start
            absolute = Path(os.path.abspath(path))
            self._sources[real] = read_source(absolute, label or label_of(real), encoding)
        return self._sources[real]

    def find(self, name: str, asker: Source | None = None, beside: Path | None = None) -> Source:
        """The set that `name` means in the file `asker`, or in flags that go with `beside`."""
        own = asker.path if asker else None
        if is_path(name):
            return self._at_path(name, own)
        wanted = slug(name)
        shelves = [self._shelf(folder) for folder in (*_around(own or beside), *self.folders)]
        for shelf in shelves:
            for source in map(self.read, shelf.named(wanted, own)):
                if source.id == wanted:
                    return source
        if asker and wanted == asker.id and own:
            return asker  # so that the cycle is reported as one
        known = sorted(each for shelf in shelves for each in shelf.by_id.near(wanted, own))
        raise NotFound(f"Unknown set '{name[:80]}'.{suggest(wanted, known)}")

    def everything(self) -> Iterator[tuple[Path, str]]:
        """Every file in the searched folders, in order of precedence, with its plugin."""
        for folder, plugin in self.folders.items():
            for path in self._shelf(folder).files:
                yield path, plugin

    def plugin_of(self, path: Path) -> str:
        """The plugin that brings this file, if one does."""
        real = Path(os.path.realpath(path))
        return next((plugin for folder, plugin in self._homes if real.is_relative_to(folder)), "")

    @cached_property
    def _homes(self) -> list[tuple[Path, str]]:
        return [(folder.resolve(), plugin) for folder, plugin in self.folders.items() if plugin]

    def _at_path(self, name: str, own: Path | None) -> Source:
        path = unpacked.on_disk((own.parent if own else Path()) / os.path.expanduser(name))
        is_pack = name.lower().endswith(unpacked.PACK)
        inside = unpacked.folder_of(own)
        if inside and (is_pack or not Path(os.path.abspath(path)).is_relative_to(inside)):
            what = "a pack within a pack" if is_pack else "outside the pack"
            raise NotFound(f"'{name}' is {what}. Make the pack with 'facedown pack'.")
        if not os.path.isfile(path):
            nearby = self._shelf(path.parent).by_path.near(path.name, own)
            raise NotFound(f"There is no file '{name}'.{suggest(path.name, nearby)}")
        if is_pack:
            return self.read(self._mod_in(Path(os.path.abspath(path))))
        return self.read(path, "" if own or unpacked.folder_of(path) else name)

    def _mod_in(self, pack: Path) -> Path:
        if pack not in self._packs:
            from facedown.loading.packs.opening import open_until_exit

            contents = open_until_exit(pack)
            contents.refuse_lacking_plugins(self._registry)
            self._packs[pack] = contents.mod
        return self._packs[pack]

    def _shelf(self, folder: Path) -> _Shelf:
        folder = folder.absolute()
        if folder not in self._shelves:
            self._shelves[folder] = _Shelf(folder, self.read)
        return self._shelves[folder]


def _around(path: Path | None) -> list[Path]:
    """A file's folder, and the one above if the set has a folder of its own."""
    if path is None:
        return []
    return [path.parent, path.parent.parent] if path.parent.name == path.stem else [path.parent]
