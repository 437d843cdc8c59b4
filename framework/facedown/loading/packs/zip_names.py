"""Works out the names in a zip, which need not say how they are encoded."""

import struct
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from zipfile import ZipInfo

_IS_UTF_8 = 0x800
_UNICODE_PATH = 0x7075
_DOS_PAGES = (
    "cp850", "cp437", "cp852", "cp857", "cp775", "cp866", "cp737", "cp862", "cp720", "cp874",
    "cp1258", "cp932", "gb18030", "cp949", "big5hkscs",
)  # fmt: skip
"""What Explorer writes, by the computer's region."""
_ENOUGH_NAMES = 20


def names_of(entries: Sequence[ZipInfo], texts: Callable[[], str]) -> list[str]:
    """Each file's path as it was meant, or nothing for a folder.

    `texts` gives what the zip's mods and sheets say, in which the right names turn up.
    """
    stored = [_stated_name(entry) or _raw_name(entry) for entry in entries]
    unclear = b"/".join(name for name in stored if isinstance(name, bytes) and not name.isascii())
    encoding = _encoding(unclear, texts().casefold()) if unclear else "ascii"
    return [_path(n if isinstance(n, str) else n.decode(encoding, "replace")) for n in stored]


def _raw_name(entry: ZipInfo) -> bytes:
    return entry.orig_filename.encode("cp437")


def _stated_name(entry: ZipInfo) -> str | None:
    if entry.flag_bits & _IS_UTF_8:
        return entry.orig_filename
    # The field is out of date if a program that does not know it has renamed the file.
    current, at = struct.pack("<BL", 1, zlib.crc32(_raw_name(entry))), 0
    while at + 4 <= len(entry.extra):
        kind, size = struct.unpack_from("<HH", entry.extra, at)
        field, at = entry.extra[at + 4 : at + 4 + size], at + 4 + size
        if kind == _UNICODE_PATH and field.startswith(current):
            return field.removeprefix(current).decode(errors="replace")
    return None


def _encoding(names: bytes, text: str) -> str:
    """A few short names are too little to go on: alone, château looks Lithuanian."""
    import chardet  # slow to start

    mentions = {}
    for encoding in ("utf-8", *_DOS_PAGES):
        with suppress(UnicodeDecodeError):
            parts = _path(names.decode(encoding) + "/.").casefold().split("/")
            stems = dict.fromkeys(part.rsplit(".", 1)[0] for part in parts if not part.isascii())
            mentions[encoding] = sum(stem in text for stem in [*stems][:_ENOUGH_NAMES])
    best = [encoding for encoding, count in mentions.items() if count == max(mentions.values())]
    if best[0] == "utf-8":  # Finder writes it without saying so
        return best[0]
    found = chardet.detect(
        names, include_encodings=best, no_match_encoding=best[0], compat_names=False
    )
    return found["encoding"] or best[0]


def _path(name: str) -> str:
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part != ".") if parts[-1] else ""
