"""Opens a photo and shrinks it band by band, so that no second full-size copy is made."""

import io
import threading
from collections.abc import Iterator

from pi_heif.as_plugin import register_heif_opener
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from facedown.loading.media.colours import eight_bit, in_srgb, levels_of
from facedown.loading.media.kinds import MOST_BYTES, MediaError
from facedown.loading.media.png_bands import png_bands, png_exif
from facedown.loading.media.quiet import quietly

MOST_MEGAPIXELS = 250  # of an ordinary JPEG or PNG, which is never in memory at its full size
MOST_MEGAPIXELS_AT_ONCE = 65
_MOST_MEGAPIXELS_OF_WEBP = 25  # its decoder holds four copies
_LONGEST_SIDE = 65_535
_BAND_PIXELS = 1_000_000
_OTHER_FORMATS = ("WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
# Taking turns bounds a server's memory. Besides, `quietly` acts on the whole process.
_ONE_AT_A_TIME = threading.Lock()


def read_frames(data: bytes, side: int) -> list[Image.Image]:
    """Upright, in sRGB, without metadata, and at most `side` pixels wide and high.

    Only an animation has more than one.
    """
    if not data:
        raise MediaError("it is empty.")
    if len(data) > MOST_BYTES:
        raise MediaError(f"it is larger than {MOST_BYTES // 10**6} MB.")
    with _ONE_AT_A_TIME, quietly(data):
        try:
            with _opened(data) as photo:
                _refuse_huge(photo)
                return [_frame(photo, data, side) for _ in _seek_frames(photo)]
        except MediaError:
            raise
        except Image.DecompressionBombError:
            raise MediaError(
                f"it has more than {MOST_MEGAPIXELS_AT_ONCE} megapixels. Save it as JPEG."
            ) from None
        except MemoryError:
            raise MediaError("there is not enough memory to read it.") from None
        except Exception as error:  # each decoder has its own ways to fail
            raise MediaError("the picture is damaged or cut short.") from error


def _seek_frames(photo: Image.Image) -> Iterator[object]:
    """The further images of other formats are pages, or a phone's maps of depth and light."""
    if photo.format not in ("GIF", "WEBP"):
        return iter([photo])
    if getattr(photo, "n_frames", 1) * photo.width * photo.height > MOST_MEGAPIXELS_AT_ONCE * 10**6:
        raise MediaError(f"its frames have more than {MOST_MEGAPIXELS_AT_ONCE} megapixels in all.")
    return ImageSequence.Iterator(photo)


def _frame(photo: Image.Image, data: bytes, side: int) -> Image.Image:
    bare = in_srgb(_shrunk(photo, data, side), photo.info.get("icc_profile"))
    frame = _upright(bare, _orientation(photo, data))
    frame.info = {"duration": photo.info.get("duration", 100)}
    return frame


def _opened(data: bytes) -> Image.Image:
    # `Image.open` would hold these two to Pillow's limit on pixels, which is the whole process's.
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImageFile(io.BytesIO(data))
    if data.startswith(b"\x89PNG"):
        return PngImageFile(io.BytesIO(data))
    register_heif_opener()
    Image.init()
    try:
        return Image.open(io.BytesIO(data), formats=[f for f in _OTHER_FORMATS if f in Image.OPEN])
    except UnidentifiedImageError:
        raise MediaError(
            "it is not a picture that can be read. Use JPEG, HEIC, PNG, WebP, GIF or SVG."
        ) from None


def _refuse_huge(photo: Image.Image) -> None:
    in_parts = _is_banded(photo) or (photo.format == "JPEG" and "progressive" not in photo.info)
    most = MOST_MEGAPIXELS if in_parts else MOST_MEGAPIXELS_AT_ONCE
    if photo.format == "WEBP":
        most = _MOST_MEGAPIXELS_OF_WEBP
    megapixels = photo.width * photo.height / 10**6
    if megapixels > most:
        kind = {"JPEG": "progressive JPEG", "PNG": "interlaced PNG"}.get(str(photo.format))
        scope = "" if in_parts else f" for {kind or photo.format}"
        raise MediaError(
            f"it has {megapixels:,.1f} megapixels, and the limit{scope} is {most}. "
            "Save a smaller copy."
        )
    if max(photo.size) > _LONGEST_SIDE:
        raise MediaError(f"one side is longer than {_LONGEST_SIDE:,} pixels.")


def _is_banded(photo: Image.Image) -> bool:
    return photo.format == "PNG" and not photo.info.get("interlace")


def _shrunk(photo: Image.Image, data: bytes, side: int) -> Image.Image:
    scale = min(1, side / max(photo.size))
    size = (max(1, round(photo.width * scale)), max(1, round(photo.height * scale)))
    photo.draft(None, size)  # a JPEG can be decoded at a half, a quarter or an eighth
    factor = max(1, min(photo.width // size[0], photo.height // size[1]))
    rows = factor * max(1, _BAND_PIXELS // (photo.width * factor))
    levels = levels_of(photo)
    reduced = None
    for number, band in enumerate(_bands(photo, data, rows)):
        part = eight_bit(band, levels).reduce(factor)
        reduced = reduced or Image.new(part.mode, (part.width, -(-photo.height // factor)))
        reduced.paste(part, (0, number * rows // factor))
    assert reduced is not None
    return reduced.resize(size, Image.Resampling.LANCZOS)


def _bands(photo: Image.Image, data: bytes, rows: int) -> Iterator[Image.Image]:
    if isinstance(photo, PngImageFile) and _is_banded(photo):
        yield from png_bands(photo, data, rows)
    else:
        for top in range(0, photo.height, rows):
            yield photo.crop((0, top, photo.width, min(top + rows, photo.height)))


def _exif(photo: Image.Image, data: bytes) -> Image.Exif:
    if photo.format == "PNG":
        photo.info["exif"] = png_exif(data) or None
    return Image.Image.getexif(photo)  # PNG's own would decode


def _orientation(photo: Image.Image, data: bytes) -> object:
    try:
        return _exif(photo, data).get(ExifTags.Base.Orientation)
    except Exception:  # damaged metadata costs the photo nothing
        return None


def _upright(photo: Image.Image, orientation: object) -> Image.Image:
    if orientation in range(2, 9):
        photo.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(photo, in_place=True)
    return photo
