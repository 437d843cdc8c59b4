"""Words a message for people in a browser, who see no terminal and not the server's disk."""

import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from facedown.language.nodes import printable
from facedown.loading.files.source import label_of, title_from
from facedown.loading.merging.catalog import data_folder, mods_folder

_FLAG_AS_PLACE = re.compile(r"^--[a-z]+: ")
_FOR_A_TERMINAL = re.compile(r"(?<![\w-])--[a-z]{2}|\bfacedown [a-z]+\b|FACEDOWN_[A-Z]")
_SENTENCE_END = re.compile(r"(?<=[.?]) +(?=[A-Z(])")
_FOLDERS = re.compile(
    r"""(?<![^\s('"])(?:[A-Za-z]:|\.\.|~)?(?:[/\\][^\s/\\'"]+(?: [^\s/\\'":]+){0,3})*[/\\]"""
    r"""(?=[^/\\'":\n]*\w\.\w)"""
)
_UNKNOWN = re.compile(r"Unknown (?:rule)?set '([^']*)'\.(?: Choose from: .*)?")
_QUOTED = re.compile(r"'([^'\s]+)'")
_LINE = re.compile(r"(\.ya?ml):(\d+):\d+", re.IGNORECASE)
_CELL = re.compile(r"(\.(?:csv|tsv|txt|xlsx)):(\d+):(\d+)", re.IGNORECASE)


def for_a_browser(message: object, titles: Mapping[str, str] | None = None) -> str:
    """Files go by their names alone, and advice on commands and flags is left out.

    Mods go by their `titles`, except where a line of a file is quoted to its author.
    """
    lines = printable(_without_known_folders(str(message))).splitlines()
    worded = (_plain(line, titles or {}) for line in lines)
    return "\n".join(filter(None, worded)) or ("That did not work." if lines else "")


def _plain(line: str, titles: Mapping[str, str]) -> str:
    sentences = _SENTENCE_END.split(_FLAG_AS_PLACE.sub("", line))
    line = " ".join(each for each in sentences if not _FOR_A_TERMINAL.search(each))
    line = _UNKNOWN.sub(lambda found: f"“{title_from(found[1])}” is not installed.", line)
    if not _LINE.search(line):
        line = _QUOTED.sub(lambda q: f"“{titles[q[1]]}”" if q[1] in titles else q[0], line)
    line = _LINE.sub(r"\1, line \2", _FOLDERS.sub("", line))
    return _CELL.sub(r"\1, row \2, column \3", line)


def _without_known_folders(text: str) -> str:
    """These can hold any character, and are written from the working folder if they lie in it."""
    for folder in (mods_folder(), data_folder(), Path(tempfile.gettempdir()), Path.cwd()):
        spellings = {str(folder.absolute()), str(folder.resolve()), label_of(folder.absolute())}
        for spelling in sorted(spellings - {".", os.sep}, key=len, reverse=True):
            start = rf"""(?<![^\s('"]){re.escape(spelling)}"""
            text = re.sub(rf"{start}[/\\]", os.sep.replace("\\", r"\\"), text)
            if os.sep in spelling:
                text = re.sub(rf"{start}(?![\w-])", "Facedown's folder", text)
    return text
