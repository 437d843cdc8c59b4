"""Tells which pictures and sounds are the same, whatever their files are called."""

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from facedown.loading.media.files import file_of, prepared
from facedown.loading.media.kinds import MediaError


def contents_of(paths: Iterable[str]) -> dict[str, Hashable]:
    """For each path, a value that it shares only with files of the same content."""
    contents: dict[str, Hashable] = {path: path for path in paths}
    sizes = {}
    for path in filter(None, contents):
        with suppress(OSError, MediaError):  # `check` reports a file that cannot be read
            sizes[path] = len(_data(path)) if _is_pasted(path) else Path(path).stat().st_size
    alike = Counter(sizes.values())
    for path in (path for path, size in sizes.items() if alike[size] > 1):
        with suppress(OSError):
            contents[path] = sha256(_data(path)).digest()
    return contents


def _is_pasted(path: str) -> bool:
    return file_of(path) != Path(path)


def _data(path: str) -> bytes:
    """A file is taken as it is, since preparing every photo would hold up the loading."""
    return prepared(path).data if _is_pasted(path) else Path(path).read_bytes()
