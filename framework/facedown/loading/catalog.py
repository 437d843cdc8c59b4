"""Finds mod files by id or by path."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from facedown.engine.errors import suggest
from facedown.language.nodes import slug
from facedown.language.problems import ModError
from facedown.loading.registry import Registry
from facedown.loading.source import SCENARIOS, SUFFIXES, Source, label_of, read_source


class NotFound(Exception):
    """No set has this name. The message suggests the nearest."""


def data_folder() -> Path:
    """The user's folder for mods and saves."""
    if home := os.environ.get("FACEDOWN_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("facedown", appauthor=False)


def is_path(name: str) -> bool:
    """Whether `name` is a file's path rather than an id."""
    return name.lower().endswith(SUFFIXES)


def mod_files(folder: Path, pattern: str = "*") -> list[Path]:
    """The mods in a folder and in the folders directly inside it."""
    with suppress(OSError):
        return [
            path.absolute()
            for path in (*sorted(folder.glob(pattern)), *sorted(folder.glob(f"*/{pattern}")))
            if is_path(path.name)
            and not path.stem.lower().endswith(SCENARIOS)
            and not any(part.startswith(".") for part in path.relative_to(folder).parts)
            and path.is_file()
        ]
    return []


class Catalog:
    """Looks beside the asking file, then in FACEDOWN_PATH, the data folder and the plugins."""

    def __init__(self, registry: Registry) -> None:
        searched = os.environ.get("FACEDOWN_PATH", "").split(os.pathsep)
        own = [*(Path(entry).expanduser() for entry in searched if entry), data_folder() / "mods"]
        self.folders: dict[Path, str] = dict.fromkeys(own, "")
        """Each folder, with the plugin that it belongs to."""
        for plugin in registry.plugins.values():
            self.folders.update(dict.fromkeys(plugin.folders, plugin.name))
        self._sources: dict[Path, Source] = {}
        self._files: dict[Path, list[Path]] = {}

    def read(self, path: Path, label: str = "") -> Source:
        """The mod at `path`, read once."""
        real = Path(os.path.realpath(path))
        if real not in self._sources:
            self._sources[real] = read_source(Path(os.path.abspath(path)), label or label_of(real))
        return self._sources[real]

    def find(self, name: str, asker: Source | None = None, beside: Path | None = None) -> Source:
        """The set that `name` means in the file `asker`, or in flags that go with `beside`."""
        own = asker.path if asker else None
        if is_path(name):
            path = (own.parent if own else Path()) / os.path.expanduser(name)
            if not os.path.isfile(path):
                nearby = [file.name for file in mod_files(path.parent) if file != own]
                raise NotFound(f"There is no file '{name}'.{suggest(path.name, nearby)}")
            return self.read(path, "" if own else name)
        wanted = slug(name)
        folders = [*_around(own or beside), *self.folders]
        paths = [path for folder in folders for path in self._files_in(folder) if path != own]
        for path in paths:
            if slug(path.stem) == wanted and self.read(path).id == wanted:
                return self.read(path)
        known = {}
        for path in reversed(paths):
            with suppress(ModError):
                known[self.read(path).id] = path
        if wanted in known:
            return self.read(known[wanted])
        if asker and wanted == asker.id and own:
            return asker  # so that the cycle is reported as one
        raise NotFound(f"Unknown set '{name[:80]}'.{suggest(wanted, sorted(known))}")

    def everything(self) -> Iterator[tuple[Path, str]]:
        """Every file in the searched folders, in order of precedence, with its plugin."""
        for folder, plugin in self.folders.items():
            for path in self._files_in(folder):
                yield path, plugin

    def _files_in(self, folder: Path) -> list[Path]:
        if folder not in self._files:
            self._files[folder] = mod_files(folder)
        return self._files[folder]


def _around(path: Path | None) -> list[Path]:
    """A file's folder, and the one above if the set has a folder of its own."""
    if path is None:
        return []
    return [path.parent, path.parent.parent] if path.parent.name == path.stem else [path.parent]
