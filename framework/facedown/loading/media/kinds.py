"""The kinds of pictures and sounds, and their limits."""

import os
from hashlib import sha256
from typing import NamedTuple

from facedown.engine.errors import FacedownError

PICTURE_TYPES = (
    ".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".svg",
    ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff",
)  # fmt: skip
SOUND_TYPES = (
    ".mp3", ".m4a", ".aac", ".wav", ".ogg", ".oga", ".opus", ".webm",
    ".mp4", ".flac", ".aiff", ".aif", ".wma", ".amr", ".3gp", ".caf",  # known, to be refused
)  # fmt: skip
MEDIA_KEYS = {"picture": PICTURE_TYPES, "sound": SOUND_TYPES}
"""The keys of a tile that name a file."""
MOST_BYTES = 100_000_000
MOST_BYTES_UNSCALED = 5_000_000
"""Of a drawing or a sound, which cannot be made smaller."""
IN_WORKBOOK = "xl/media/"
"""Where a workbook keeps its pictures. The path of one goes through the workbook's own."""

_CONTENT_TYPES = {
    ".png": "image/png", ".jpg": "image/jpeg", ".gif": "image/gif", ".svg": "image/svg+xml",
    ".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".wav": "audio/wav", ".ogg": "audio/ogg",
    ".webm": "audio/webm",
}  # fmt: skip


class MediaError(FacedownError):
    """A file cannot be used. The message is written to follow its name and a colon."""


class Media(NamedTuple):
    """A prepared file. Preparing it again gives the same bytes."""

    data: bytes
    suffix: str

    @property
    def name(self) -> str:
        """A file name that only this content has."""
        return sha256(self.data).hexdigest()[:32] + self.suffix

    @property
    def content_type(self) -> str:
        return _CONTENT_TYPES[self.suffix]


def kind_of(name: str) -> str | None:
    """Whether a file of this name is a `picture` or a `sound`."""
    suffix = os.path.splitext(name)[1].lower()
    return next((key for key, types in MEDIA_KEYS.items() if suffix in types), None)


def is_picture(name: str) -> bool:
    return kind_of(name) == "picture"
