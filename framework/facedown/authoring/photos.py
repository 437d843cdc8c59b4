"""Turns photos into tile pictures: upright, square, small and without metadata."""

import io
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from PIL import Image, ImageOps

from facedown.engine.errors import SetupError
from facedown.engine.grid import MAX_SIDE
from facedown.language.nodes import one_line

_SIDE = 600
_MOST = MAX_SIDE**2 // 2
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")


def prepare_photos(folder: Path) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Each photo's name and JPEG data, and a line on each file that was left out."""
    with suppress(ImportError):
        import_module("pillow_heif").register_heif_opener()
    Image.init()
    photos, skipped = [], []
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    for path in files:
        try:
            name = one_line(path.stem.replace("_", " "))[:40].strip() or "Photo"
            photos.append((name, _tile_picture(path)))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            skipped.append(f"Left out {one_line(path.name)}: {_why_not(path)}")
    if not 2 <= len(photos) <= _MOST:
        count = (
            f"A game needs 2 to {_MOST} photos, and {folder} has {len(photos)} that can be used."
        )
        raise SetupError("\n".join([*skipped, count]))
    return photos, skipped


def _tile_picture(path: Path) -> bytes:
    with Image.open(path, formats=[name for name in _FORMATS if name in Image.OPEN]) as photo:
        photo.draft("RGB", (_SIDE * 2, _SIDE * 2))
        upright = ImageOps.exif_transpose(photo).convert("RGBA")
    side = min(_SIDE, *upright.size)
    # Faces tend to be above the middle.
    square = ImageOps.fit(upright, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.4))
    bare = Image.new("RGB", square.size, "white")  # a new image carries none of the metadata
    bare.paste(square, mask=square)
    data = io.BytesIO()
    bare.save(data, "JPEG", quality=85)
    return data.getvalue()


def _why_not(path: Path) -> str:
    if path.suffix.lower() in (".heic", ".heif") and "HEIF" not in Image.OPEN:
        return "HEIC needs the package pillow-heif. Install it, or export the photo as JPEG."
    return "it is not a picture that can be read."
