"""The names that files in a pack may have: those that mean one file on every system."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from pathvalidate import ErrorReason, ValidationError, validate_filename

from facedown.language.nodes import printable

MAX_LENGTH = 200
_LITTER = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini", "icon\r", ".git")


def is_litter(name: str) -> bool:
    """Whether a system put this file among the user's."""
    return any(part.lower() in _LITTER or part.startswith("._") for part in name.split("/"))


def is_portable(part: str) -> bool:
    """Whether Linux, macOS and Windows all take this as the name of a file or a folder."""
    try:
        validate_filename(part, platform="universal", fs_encoding="utf-8")
    except ValidationError as error:
        if error.reason != ErrorReason.RESERVED_NAME or not error.reusable_name:
            return False
    return part == printable(part) and not part.endswith((".", " "))


def name_faults(names: Iterable[str]) -> Iterator[str]:
    """A sentence on each path that cannot be in one pack with those before it."""
    seen: dict[str, tuple[str, bool]] = {}  # how each is spelt, and whether it is a folder
    for name in names:
        parts = name.split("/")
        if not parts[0] or ".." in parts or parts[0][1:] == ":":
            yield f"'{name[:80]}' leads outside the pack."
        elif len(name) > MAX_LENGTH:
            yield f"The path '{name[:80]}…' is longer than {MAX_LENGTH} characters."
        elif not all(map(is_portable, parts)):
            yield f"'{name}' is not a name that a file can have on Windows. Rename it."
        else:
            yield from _clash(name, seen)


def _clash(name: str, seen: dict[str, tuple[str, bool]]) -> Iterator[str]:
    for spelt in (*map(str, PurePosixPath(name).parents[:-1]), name):
        key, is_folder = unicodedata.normalize("NFC", spelt).casefold(), spelt != name
        if key in seen and not (is_folder and seen[key] == (spelt, True)):
            other = seen[key][0]
            yield (
                f"'{spelt}' is there twice."
                if other == spelt
                else f"'{other}' and '{spelt}' are one name on Windows and macOS. Rename one."
            )
            return
        seen[key] = spelt, is_folder
