"""Finds the pictures and sheets that a mod names, which must lie in its own folder."""

import os
import unicodedata
from pathlib import Path

from facedown.engine.errors import suggest
from facedown.language.nodes import Text, shown
from facedown.language.problems import fault

PICTURE_TYPES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
MAX_PICTURE_BYTES = 5 * 1024 * 1024

_OTHER_PICTURE_TYPES = (".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff")


def is_picture(name: str) -> bool:
    """Whether `name` is that of a picture's file, if only of a kind that is refused."""
    stem, suffix = os.path.splitext(name)
    return bool(stem) and suffix.lower() in PICTURE_TYPES + _OTHER_PICTURE_TYPES


class ModFolder:
    """A name finds the same file on every system, whether or not that ignores case."""

    def __init__(self, folder: Path, any_jpeg: bool = False) -> None:
        """`any_jpeg` is for a caller that scales down a photo which is too large."""
        self._unlimited = (".jpg", ".jpeg") if any_jpeg else ()
        self.path = Path(os.path.realpath(folder))
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def picture(self, name: Text, inside: Path | None = None) -> Path:
        """Like `find`, for a picture that the screens can show."""
        if not name.lower().endswith(PICTURE_TYPES):
            kinds = "PNG, JPEG, WebP, GIF or SVG"
            raise fault(name.place, f"The picture {shown(name)} must be {kinds}.")
        path = self.find(name, "picture", inside)
        if path.suffix.lower() not in PICTURE_TYPES:
            raise fault(name.place, f"The picture {shown(name)} is a link to another kind of file.")
        if path.stat().st_size > MAX_PICTURE_BYTES and path.suffix.lower() not in self._unlimited:
            raise fault(name.place, f"The picture {shown(name)} is larger than the limit of 5 MB.")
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
            hint = suggest(path.name, (e for e in nearby if is_picture(e) == is_picture(name)))
            raise fault(name.place, f"There is no {kind} {shown(name)}.{hint}")
        return path

    def spelt_as_stored(self, name: Text, path: Path) -> Path:
        """`name` from the folder `path`, with the case and accents of what it alone matches."""
        for part in Path(name.replace("\\", "/")).parts:
            is_own = Path(os.path.normpath(path)).is_relative_to(self.path)
            alike = self._listing(path).get(_folded(part), []) if is_own else []
            same_case = [entry for entry in alike if _composed(entry) == _composed(part)]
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


def _composed(name: str) -> str:
    """macOS stores é as e and an accent."""
    return unicodedata.normalize("NFC", name)


def _folded(name: str) -> str:
    """A cell's spaces are tidied, and the name of a screenshot has a narrow one."""
    return " ".join(_composed(name).casefold().split())
