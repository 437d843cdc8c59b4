"""Turns photos into tile pictures: upright, square, small and without metadata."""

import io
import math
from pathlib import Path

from PIL import Image, ImageOps

from facedown.engine.errors import SetupError
from facedown.engine.grid import MAX_SIDE
from facedown.language.nodes import one_line
from facedown.loading.media.decoding import MOST_BYTES, PhotoError, read_photo

# Left, top, right and bottom, as shares of the upright photo's width and height.
Crop = tuple[float, float, float, float]

_SIDE = 600
_MOST = MAX_SIDE**2 // 2
_SHORT_SIDE, _LONG_SIDE = 2 * _SIDE, 8 * _SIDE  # of a photo that is still to be cropped
_FACES = (0.5, 0.4)  # they tend to be above the middle


def prepare_photos(folder: Path) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Each photo's name and JPEG data, and a line on each file that was left out."""
    photos, skipped = [], []
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    for path in files:
        try:
            photos.append((photo_name(path.name), tile_picture(_contents(path))))
        except PhotoError as error:
            skipped.append(f"Left out {one_line(path.name)}: {error}")
    if not 2 <= len(photos) <= _MOST:
        count = (
            f"A game needs 2 to {_MOST} photos, and {folder} has {len(photos)} that can be used."
        )
        raise SetupError("\n".join([*skipped, count]))
    return photos, skipped


def photo_name(file_name: str) -> str:
    return one_line(Path(file_name).stem.replace("_", " "))[:40].strip() or "Photo"


def modest_photo(data: bytes, suffix: str = ".jpg") -> bytes:
    """The whole photo, upright, in sRGB, without metadata, and large enough to be cropped."""
    return _encoded(read_photo(data, _SHORT_SIDE, _LONG_SIDE), suffix, quality=90)


def tile_picture(data: bytes, crop: Crop | None = None) -> bytes:
    """A square JPEG of a photo. Of a crop that is not square, it shows the middle."""
    photo = read_photo(data, _SHORT_SIDE, _LONG_SIDE)
    if crop is not None:
        photo = photo.crop(_in_pixels(crop, photo))
    side = min(_SIDE, *photo.size)
    centre = _FACES if crop is None else (0.5, 0.5)
    square = ImageOps.fit(photo, (side, side), Image.Resampling.LANCZOS, centering=centre)
    return _encoded(square, ".jpg", quality=85)


def _in_pixels(crop: Crop, photo: Image.Image) -> tuple[int, int, int, int]:
    left, top, right, bottom = (min(max(share, 0), 1) for share in crop)
    if not (left < right and top < bottom):
        raise PhotoError("the crop holds nothing of the photo.")
    width, height = photo.size
    return (
        math.floor(left * width),
        math.floor(top * height),
        math.ceil(right * width),
        math.ceil(bottom * height),
    )


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, MOST_BYTES + 1))
    except OSError as error:
        raise PhotoError(f"it cannot be read: {error.strerror}.") from None


def _encoded(photo: Image.Image, suffix: str, quality: int) -> bytes:
    data = io.BytesIO()
    photo.save(data, Image.registered_extensions()[suffix.lower()], quality=quality)
    return data.getvalue()
