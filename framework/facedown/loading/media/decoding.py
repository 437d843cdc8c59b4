"""Opens a photo and shrinks it band by band, so that no second full-size copy is made."""

import io
import threading
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from facedown.engine.errors import FacedownError
from facedown.loading.media.colours import eight_bit, levels_of, srgb_on_white
from facedown.loading.media.png_bands import png_bands, png_exif
from facedown.loading.media.quiet import quietly

MOST_BYTES = 100_000_000
MOST_MEGAPIXELS = 250  # of an ordinary JPEG or PNG, which is never in memory at its full size
MOST_MEGAPIXELS_AT_ONCE = 65
_MOST_MEGAPIXELS_OF_WEBP = 25  # its decoder holds four copies
_LONGEST_SIDE = 65_535
_BAND_PIXELS = 1_000_000
_OTHER_FORMATS = ("WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
# Taking turns bounds a server's memory. Besides, `quietly` acts on the whole process.
_ONE_AT_A_TIME = threading.Lock()


class PhotoError(FacedownError):
    """A file cannot be used as a photo. The message is written to follow its name and a colon."""


def read_photo(data: bytes, short_side: int, long_side: int) -> Image.Image:
    """Upright, in sRGB, without metadata, and shrunk until neither side is past its limit."""
    if not data:
        raise PhotoError("it is empty.")
    if len(data) > MOST_BYTES:
        raise PhotoError(f"it is larger than {MOST_BYTES // 10**6} MB.")
    with _ONE_AT_A_TIME, quietly(data):
        try:
            with _opened(data) as photo:
                _refuse_huge(photo)
                small = _shrunk(photo, data, short_side, long_side)
                bare = srgb_on_white(small, photo.info.get("icc_profile"))
                return _upright(bare, _orientation(photo, data))
        except PhotoError:
            raise
        except Image.DecompressionBombError:
            raise PhotoError(
                f"it has more than {MOST_MEGAPIXELS_AT_ONCE} megapixels. Save it as JPEG."
            ) from None
        except MemoryError:
            raise PhotoError("there is not enough memory to read it.") from None
        except Exception as error:  # each decoder has its own ways to fail
            raise PhotoError("the picture is damaged or cut short.") from error


def tells_its_place(data: bytes) -> bool:
    """Whether a picture's metadata says where it was taken."""
    # Each decoder has its own ways to fail, and none of them leaves a place to be read.
    with _ONE_AT_A_TIME, quietly(data), suppress(Exception), _opened(data) as photo:
        in_xmp = b"GPSLatitude" in photo.info.get("xmp", b"")
        return in_xmp or ExifTags.GPS.GPSLatitude in _exif(photo, data).get_ifd(
            ExifTags.IFD.GPSInfo
        )
    return False


def _opened(data: bytes) -> Image.Image:
    # `Image.open` would hold these two to Pillow's limit on pixels, which is the whole process's.
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImageFile(io.BytesIO(data))
    if data.startswith(b"\x89PNG"):
        return PngImageFile(io.BytesIO(data))
    with suppress(ImportError):
        import_module("pillow_heif").register_heif_opener()
    Image.init()
    try:
        return Image.open(io.BytesIO(data), formats=[f for f in _OTHER_FORMATS if f in Image.OPEN])
    except UnidentifiedImageError:
        if data[8:12] in _HEIC_BRANDS and "HEIF" not in Image.OPEN:
            raise PhotoError(
                "HEIC needs the package pillow-heif. Install it, or export the photo as JPEG."
            ) from None
        raise PhotoError(
            "it is not a picture that can be read. Use JPEG, PNG, WebP, GIF, BMP, TIFF or AVIF."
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
        raise PhotoError(
            f"it has {megapixels:,.1f} megapixels, and the limit{scope} is {most}. "
            "Save a smaller copy."
        )
    if max(photo.size) > _LONGEST_SIDE:
        raise PhotoError(f"one side is longer than {_LONGEST_SIDE:,} pixels.")


def _is_banded(photo: Image.Image) -> bool:
    return photo.format == "PNG" and not photo.info.get("interlace")


def _shrunk(photo: Image.Image, data: bytes, short_side: int, long_side: int) -> Image.Image:
    scale = min(1, short_side / min(photo.size), long_side / max(photo.size))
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
