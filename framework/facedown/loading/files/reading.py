"""Gets the bytes and the text of a user's file."""

import codecs
import unicodedata
from pathlib import Path

from facedown.engine.errors import Place
from facedown.language.problems import fault
from facedown.loading.files.unpacked import on_disk


def read_bytes(path: Path, label: str, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough to tell that a file is too large."""
    try:
        with on_disk(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise fault(Place(label), f"This file cannot be read: {error.strerror}.") from error


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any kind of line end."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
