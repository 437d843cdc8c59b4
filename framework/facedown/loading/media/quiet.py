"""Keeps the decoders' own remarks, which name no file and help no user, off the screen."""

import logging
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_TIFF = (b"II", b"MM")
_STANDARD_ERROR = 2

logging.getLogger("PIL").addHandler(logging.NullHandler())


@contextmanager
def quietly(data: bytes) -> Iterator[None]:
    """While the file with these bytes is read. It is for one thread at a time."""
    with warnings.catch_warnings(), ExitStack() as restore:
        warnings.filterwarnings("ignore", module=r"PIL\.")
        if data.startswith(_TIFF):  # libtiff writes past Python, and Pillow has no switch for that
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                screen = os.dup(_STANDARD_ERROR)
                restore.callback(os.close, screen)
                restore.callback(os.dup2, screen, _STANDARD_ERROR)
                os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
