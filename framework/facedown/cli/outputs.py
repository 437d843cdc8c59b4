"""Refuses a file to write, before any work is done, if writing it would fail, mislead or harm."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from facedown.engine.errors import SetupError

_MODS_AND_SAVES = (".yaml", ".yml", ".json")
# Any other ending, or none, promises no format and is let through.
_FORMATS = {
    "HTML": (".html", ".htm"),
    "CSV": (".csv",),
    "picture": (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"),
    "pack": (".zip",),
    "document": (".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods"),
}


def refuse_overwriting(
    path: Path, force: bool, is_own: Callable[[Path], bool] | None = None
) -> None:
    """Raise unless `path` is free to be written. `is_own` tells an earlier run's output."""
    from facedown.loading.files.writing import is_stream

    if not path.absolute().parent.is_dir():
        raise SetupError(f"There is no folder {path.parent} to write {path.name} in.")
    if force or not path.exists() or is_stream(path):
        return
    with suppress(OSError):
        if is_own and (not path.stat().st_size or is_own(path)):
            return
    whose = ", and is not as this command writes it" * bool(is_own)
    raise SetupError(f"{path} exists{whose}. Pick another name, or add --force to overwrite it.")


def refuse_misnamed(path: Path, content: str) -> None:
    """Raise if `path`, or what it links to, is named as other than `content`: HTML or CSV."""
    for suffix in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()):
        if suffix in _MODS_AND_SAVES:
            raise SetupError(
                f"{path} is named like a mod or a save, so {content} is not written to it."
            )
        if any(suffix in suffixes for name, suffixes in _FORMATS.items() if name != content):
            advice = " A browser can print that as a PDF." * (
                content == "HTML" and suffix == ".pdf"
            )
            raise SetupError(
                f"{path} would hold {content}, not {suffix[1:].upper()}. "
                f"Name it {path.with_suffix(_FORMATS[content][0])}.{advice}"
            )


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    """Raise if `path` is one of the files that the game is made from."""
    if any(same_file(path, each) for each in inputs):
        raise SetupError(f"{path} is part of this game, and is left as it is. Pick another name.")


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, which need not exist yet."""
    if one.exists() and other.exists():
        return one.samefile(other)
    first, second = os.path.realpath(one), os.path.realpath(other)
    ignores_case = sys.platform in ("win32", "darwin")
    return first.casefold() == second.casefold() if ignores_case else first == second
