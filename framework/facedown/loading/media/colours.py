"""Brings a photo's samples to eight bits, and its colours to sRGB."""

import io
from typing import NamedTuple, cast

from PIL import ExifTags, Image, ImageCms

_GREYS = ("1", "L", "LA", "I", "F")


class Levels(NamedTuple):
    """The samples that stand for black and for white in a grey photo."""

    black: float = 0
    white: float = 65535


def _levels_of(photo: Image.Image) -> Levels:
    tags = getattr(photo, "tag_v2", {})
    if photo.mode.startswith("I;16"):
        top = 2 ** tags.get(ExifTags.Base.BitsPerSample, (16,))[0] - 1
        inverted = tags.get(ExifTags.Base.PhotometricInterpretation) == 0
        return Levels(top, 0) if inverted else Levels(0, top)
    if photo.mode in ("I", "F"):
        # Such files do not state their range, so it is the first usual one that holds them.
        brightest = cast(float, photo.getextrema()[1])
        usual = (top for top in (1, 255, 65535) if brightest < 1.5 * top)
        return Levels(0, next(usual, brightest))
    return Levels()


def eight_bit(part: Image.Image) -> Image.Image:
    """In a mode that can be scaled smoothly: L, LA, RGB, RGBA or CMYK."""
    clear = part.has_transparency_data
    if part.mode.startswith(("I", "F")):  # Pillow's own conversion would cut off at 255
        levels = _levels_of(part)
        scale = 255 / (levels.white - levels.black)
        wide = part if part.mode == "F" else part.convert("I")
        grey = wide.point(lambda level: (level - levels.black) * scale + 0.5).convert("L")
        if clear:
            key = part.info["transparency"]
            grey.putalpha(wide.point([255 * (level != key) for level in range(65536)], "L"))
        grey.info.clear()
        return grey
    if part.mode == "CMYK":
        return part
    mode = ("L" if part.mode in _GREYS else "RGB") + ("A" if clear else "")
    return part if part.mode == mode else part.convert(mode)


def in_srgb(photo: Image.Image, profile: object) -> Image.Image:
    """RGB, or RGBA if any of it is clear."""
    bare = Image.new("RGB", photo.size)  # a new image carries none of the metadata
    bare.paste(_srgb(photo.convert(photo.mode.removesuffix("A")), profile))
    if photo.mode in ("LA", "RGBA") and photo.getchannel("A").getextrema() != (255, 255):
        bare.putalpha(photo.getchannel("A"))
    return bare


def _srgb(photo: Image.Image, profile: object) -> Image.Image:
    """Like a browser, this ignores a profile that is broken or is for other channels."""
    if isinstance(profile, bytes):
        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            space = source.profile.xcolor_space.strip()
            channels = {"GRAY": "L", "RGB": "RGB"}.get(space, photo.mode)
            if channels == photo.mode or (channels, photo.mode) == ("RGB", "L"):
                target = ImageCms.createProfile("sRGB")
                transform = ImageCms.buildTransform(
                    source, target, channels, "RGB", flags=ImageCms.Flags.NOOPTIMIZE
                )  # the optimised transform of a grey profile is wrong in the shadows
                return transform.apply(photo.convert(channels))
        except (OSError, ValueError, ImageCms.PyCMSError):
            pass
    return photo.convert("RGB")
