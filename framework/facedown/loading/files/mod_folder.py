"""Finds the pictures, sounds and sheets that a mod names, which must lie in its own folder."""

import os
import re
import unicodedata
from pathlib import Path

from facedown.engine.errors import suggest
from facedown.language.nodes import Text, shown
from facedown.language.problems import fault
from facedown.loading.media.kinds import (
    IN_WORKBOOK,
    MEDIA_KEYS,
    MOST_BYTES,
    MOST_BYTES_UNSCALED,
    kind_of,
)


class ModFolder:
    """A name finds the same file on every system, whether or not that ignores case."""

    def __init__(self, folder: Path) -> None:
        self.path = Path(os.path.realpath(folder))
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def media(self, kind: str, name: Text, sheet: Path | None = None) -> Path:
        """Like `find`, for a `picture` or a `sound`. A `sheet` may hold it, or lie beside it."""
        if kind_of(name) != kind:
            kinds = ", ".join(MEDIA_KEYS[kind])
            raise fault(name.place, f"The {kind} {shown(name)} must be one of {kinds}.")
        if (
            sheet
            and sheet.suffix.lower() == ".xlsx"
            and re.fullmatch(f"{IN_WORKBOOK}[^/\\\\]+", name)
        ):
            return sheet / name
        path = self.find(name, kind, sheet and sheet.parent)
        if kind_of(path.name) != kind:
            raise fault(name.place, f"The {kind} {shown(name)} is a link to another kind of file.")
        is_scaled = kind == "picture" and path.suffix.lower() != ".svg"
        if path.stat().st_size > (limit := MOST_BYTES if is_scaled else MOST_BYTES_UNSCALED):
            message = f"The {kind} {shown(name)} is larger than the limit of {limit // 10**6} MB."
            raise fault(name.place, message)
        return path

    def find(self, name: Text, kind: str, inside: Path | None = None) -> Path:
        """The real path of a file. It is looked for `inside` a subfolder first, if one is given."""
        path = self.spelt_as_stored(name, inside or self.path)
        if inside and not os.path.isfile(path):
            path = self.spelt_as_stored(name, self.path)
        path = Path(os.path.realpath(path))
        if not path.is_relative_to(self.path):
            raise fault(name.place, f"The {kind} {shown(name)} is outside the mod's folder.")
        if not os.path.isfile(path):
            nearby = (entry for alike in self._listing(path.parent).values() for entry in alike)
            hint = suggest(path.name, (e for e in nearby if kind_of(e) == kind_of(name)))
            raise fault(name.place, f"There is no {kind} {shown(name)}.{hint}")
        return path

    def spelt_as_stored(self, name: Text, path: Path) -> Path:
        """`name` from the folder `path`, with the case and accents of what it alone matches."""
        for part in Path(name.replace("\\", "/")).parts:
            is_own = Path(os.path.normpath(path)).is_relative_to(self.path)
            alike = self._listing(path).get(_folded(part), []) if is_own else []
            same_case = [entry for entry in alike if composed(entry) == composed(part)]
            matches = [part] if part in alike else same_case or alike or [part]
            if len(matches) > 1:
                choices = " or ".join(map(shown, matches))
                raise fault(name.place, f"{shown(name)} could be {choices}. Spell it exactly.")
            path /= matches[0]
        return path

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            self._listings[folder] = {}
            try:
                entries = sorted(os.listdir(folder))
            except OSError:
                entries = []
            for entry in entries:
                self._listings[folder].setdefault(_folded(entry), []).append(entry)
        return self._listings[folder]


def composed(name: str) -> str:
    """macOS stores é as e and an accent."""
    return unicodedata.normalize("NFC", name)


def _folded(name: str) -> str:
    """A cell's spaces are tidied, and the name of a screenshot has a narrow one."""
    return " ".join(composed(name).casefold().split())
