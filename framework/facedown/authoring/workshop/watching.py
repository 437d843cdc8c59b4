"""Loads a mod and runs its scenarios, and again whenever a file that it is made of has changed."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from facedown.authoring.scenarios.running import scenario_files
from facedown.authoring.workshop.testing import Tested, try_scenarios
from facedown.engine.errors import FacedownError, Place
from facedown.language.problems import ModError, Problem
from facedown.loading.files.source import label_of
from facedown.loading.library import Library
from facedown.loading.merging.catalog import is_path
from facedown.loading.merging.mix import Mix
from facedown.loading.ruleset import Ruleset

SETTLING_SECONDS = 0.1
"""How long files must stay the same, as an editor may write one in several goes."""
ABSENCE_SECONDS = 1.0
"""How long a file may be gone, as an editor may move it away before it writes the new one."""
RETRY_SECONDS = 2.0
"""How often a faulty mod is tried anyway: what mends it may be a file that is not known yet."""

Stamp = tuple[int, ...] | None


class WatchedMod:
    """Compares the files by their names, not their inodes, so saving by rename is noticed too."""

    def __init__(
        self, library: Library, name: str, mix: Mix, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.library, self.name, self.mix = library, name, mix
        self._clock = clock
        self.target = name
        """What to ask the library for."""
        self._loaded: dict[Path, Stamp] = {}
        self._seen: dict[Path, Stamp] = {}
        self._seen_at = self._tried_at = clock()
        self._is_faulty = False
        self.has_changed = False
        """Whether a file had changed before the last `load`, which is otherwise only a retry."""
        self.tested = Tested()
        """Of the last `load`. Nothing is run while the mod does not load."""

    def is_due(self) -> bool:
        """Whether it is time to `load` again. Ask often."""
        now, stamps = self._clock(), {path: _stamp(path) for path in self._loaded}
        if stamps != self._seen:
            self._seen, self._seen_at = stamps, now
        if stamps == self._loaded:
            return self._is_faulty and now - self._tried_at >= RETRY_SECONDS
        is_gone = any(stamps[path] is None and was for path, was in self._loaded.items())
        return now - self._seen_at >= (ABSENCE_SECONDS if is_gone else SETTLING_SECONDS)

    def load(self) -> Ruleset:
        """The mod as it is now. Raises ModError, also where the library would blame the caller."""
        before = {path: _stamp(path) for path in self._loaded}  # a save meanwhile is a change
        self.has_changed, self._is_faulty = before != self._loaded, True
        self.tested = Tested()
        self.library.forget_files()
        files = {Path(self.target)} if is_path(self.target) else set()
        try:
            self._pin()
            ruleset = self.library.load(self.target, self.mix)
            source = self.library.find(self.target)
            files.update(scenario_files(source.path) if source.path else ())
            self.tested = try_scenarios(source, self.library)
            files.update(Path(problem.place.file) for problem in self.tested.problems)
            self._is_faulty = False
            return ruleset
        except ModError as error:
            files.update(Path(problem.place.file) for problem in error.problems)
            raise
        except FacedownError as error:
            raise ModError([Problem(Place(self.target), str(error))]) from None
        finally:
            files.update(self._files_read(), before if self._is_faulty else ())
            paths = (Path(os.path.abspath(file)) for file in files)
            self._loaded = {
                path: before[path] if path in before else _stamp(path) for path in paths
            }
            self._seen, self._tried_at = dict(self._loaded), self._clock()

    def _pin(self) -> None:
        """Keep to one file, or an id might mean another set while that file is broken or gone."""
        if not is_path(self.target) and not os.path.isfile(self.target):
            path = self.library.find(self.target).path
            self.target = label_of(path) if path else self.target

    def _files_read(self) -> Iterator[Path]:
        """The mods, sheets and pictures, and any file that a mod names but that is not there."""
        yield from [Path(self.target)] * os.path.isfile(self.target)
        composer = self.library.composer
        yield from composer.files_used | composer.media_used
        mods = [path for path in composer.files_used if is_path(path.name)]
        for path in filter(Path.is_file, (*mods, *scenario_files(Path(self.target)))):
            with suppress(ModError):
                yield from _files_named(self.library.catalog.read(path).document, path.parent)


def _files_named(node: Any, folder: Path) -> Iterator[Path]:
    """Whatever looks like a file's name."""
    if isinstance(node, dict | list):
        for each in node.values() if isinstance(node, dict) else node:
            yield from _files_named(each, folder)
    elif isinstance(node, str) and os.path.splitext(node)[1][1:].isalpha():
        yield folder / node.replace("\\", "/")


def _stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
