"""Photos as cameras, scanners and editors really write them."""

import io
import os
import struct
import zlib

import pytest
from PIL import Image

from facedown.loading.media.kinds import MediaError
from facedown.loading.media.pictures import picture_to_crop, tile_picture

pytestmark = pytest.mark.filterwarnings("error")


def saved(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def colour_of(data):
    with Image.open(io.BytesIO(tile_picture(data).data)) as tile:
        assert "icc_profile" not in tile.info
        return pytest.approx(tile.getpixel((4, 4)), abs=3)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def profile(space, connection, tags):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(0.9642, 1, 0.8249), **tags}
    table, body = struct.pack(">I", len(tags)), b""
    for name, value in tags.items():
        table += struct.pack(">4sII", name, 132 + 12 * len(tags) + len(body), len(value))
        body += value + bytes(-len(value) % 4)
    kind = b"prtr" if space == b"CMYK" else b"mntr"
    head = struct.pack(">I4xI", 128 + len(table + body), 0x02100000) + kind + space + connection
    head += bytes(12) + b"acsp" + bytes(28) + fixed(0.9642, 1, 0.8249)
    return head.ljust(128, b"\0") + table + body


SRGB_CURVE = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
P3_PRIMARIES = {
    b"rXYZ": (0.5151, 0.2412, -0.0011),
    b"gXYZ": (0.2920, 0.6922, 0.0419),
    b"bXYZ": (0.1571, 0.0666, 0.7841),
}
DISPLAY_P3 = profile(
    b"RGB ",
    b"XYZ ",
    {name: b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in P3_PRIMARIES.items()}
    | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), SRGB_CURVE),
)
LINEAR_GREY = profile(b"GRAY", b"XYZ ", {b"kTRC": b"curv" + bytes(8)})
# A press on which any ink at all prints a middle grey.
GREY_INKS = b"mft1\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + bytes(range(256)) * 4
GREY_INKS += b"\xff\x80\x80" + b"\x80\x80\x80" * 14 + b"\0\x80\x80" + bytes(range(256)) * 3
PRESS = profile(b"CMYK", b"Lab ", {b"A2B0": GREY_INKS})


@pytest.mark.parametrize(
    ("mode", "value", "kind", "icc", "shown"),
    [
        ("I;16", 0x4000, "PNG", None, (64, 64, 64)),
        ("I;16", 200, "PNG", None, (1, 1, 1)),
        ("I;16B", 0x4000, "TIFF", None, (64, 64, 64)),
        ("I", 0x4000, "TIFF", None, (64, 64, 64)),
        ("F", 0.25, "TIFF", None, (64, 64, 64)),
        ("LAB", (128, 128, 128), "TIFF", None, (119, 119, 119)),
        ("1", 0, "BMP", None, (0, 0, 0)),
        ("LA", (0, 128), "PNG", None, (0, 0, 0, 128)),
        ("RGB", (200, 100, 50), "JPEG", DISPLAY_P3, (215, 93, 31)),
        ("RGBA", (200, 100, 50, 255), "PNG", DISPLAY_P3, (215, 93, 31)),
        ("RGBA", (200, 100, 50, 200), "WEBP", DISPLAY_P3, (215, 93, 31, 200)),
        ("P", (200, 100, 50), "PNG", DISPLAY_P3, (215, 93, 31)),
        ("L", 128, "JPEG", LINEAR_GREY, (188, 188, 188)),
        ("L", 3, "PNG", LINEAR_GREY, (28, 28, 28)),
        ("I;16", 0x8080, "PNG", LINEAR_GREY, (188, 188, 188)),
        ("CMYK", (255, 0, 0, 0), "JPEG", PRESS, (119, 119, 119)),
        ("CMYK", (255, 0, 0, 0), "JPEG", None, (0, 255, 255)),
        ("RGB", (200, 100, 50), "JPEG", DISPLAY_P3[:150], (200, 100, 50)),
        ("RGB", (200, 100, 50), "JPEG", b"nonsense", (200, 100, 50)),
        ("RGB", (200, 100, 50), "JPEG", PRESS, (200, 100, 50)),
        ("RGB", (200, 100, 50), "JPEG", LINEAR_GREY, (200, 100, 50)),
    ],
    ids=lambda value: "profile" if isinstance(value, bytes) else None,
)
def test_every_depth_and_colour_space_comes_out_in_srgb(mode, value, kind, icc, shown):
    assert colour_of(saved(Image.new(mode, (16, 16), value), kind, icc_profile=icc)) == shown


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width, height, depth=8, colour_type=2, rows=b"", before=b"", after=b"", interlace=0):
    head = struct.pack(">IIBBxxB", width, height, depth, colour_type, interlace)
    pixels = zlib.compress(rows)
    parts = b"".join(chunk(b"IDAT", pixels[at : at + 99]) for at in range(0, len(pixels), 99))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + before + parts + after + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "late PNG"])
def test_a_photo_is_turned_upright_once(kind):
    sideways = Image.new("RGB", (60, 40), "blue")
    sideways.paste("red", (0, 0, 30, 40))
    exif = Image.Exif()
    exif[0x0112] = 6
    if kind == "late PNG":
        data = saved(sideways, "PNG")
        data = data[:-12] + chunk(b"eXIf", exif.tobytes()[6:]) + data[-12:]
    else:
        data = saved(sideways, kind, exif=exif)
    with Image.open(io.BytesIO(tile_picture(data).data)) as upright:
        assert upright.size == (40, 60) and not upright.getexif()
        assert upright.getpixel((35, 5))[0] > 200 and upright.getpixel((5, 55))[2] > 200


def test_damaged_metadata_costs_nothing_and_prints_nothing():
    exif = b"Exif\0\0II*\0\x08\0\0\0\x09\0\x12\x01\x03\0\xff\xff\0\0\x40\0\0\0"
    assert colour_of(saved(Image.new("RGB", (9, 9), "red"), "JPEG", exif=exif)) == (255, 0, 0)


def test_a_damaged_tiff_prints_nothing(capfd):
    data = saved(Image.effect_noise((64, 64), 50), "TIFF", compression="tiff_lzw")
    with pytest.raises(MediaError, match="damaged"):
        tile_picture(data[:99] + b"\xff" * 99 + data[198:])
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"


def test_the_transparent_level_of_16_bit_grey_is_clear():
    data = png(9, 9, 16, 0, (b"\0" + b"\1" * 18) * 9, chunk(b"tRNS", b"\1\1"))
    assert colour_of(data).expected[3] == 0


def test_a_crop_chooses_what_the_tile_shows():
    photo = Image.new("RGB", (300, 100), "blue")
    photo.paste("red", (250, 50, 300, 100))
    data = picture_to_crop(saved(photo, "PNG")).data
    with Image.open(io.BytesIO(tile_picture(data, (250 / 300, 0.5, 1, 1)).data)) as tile:
        assert tile.size == (50, 50) and tile.getpixel((25, 25))[0] > 240
    for crop in ((0.5, 0, 0.5, 1), (2, 2, 3, 3), (float("nan"), 0, 1, 1)):
        with pytest.raises(MediaError, match="holds nothing"):
            tile_picture(data, crop)


@pytest.mark.slow
def test_a_photo_of_200_megapixels_is_taken():
    data = saved(Image.new("L", (16320, 12240), 90), "JPEG")
    assert colour_of(data) == (90, 90, 90)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear Gran", "not a picture"),
        (saved(Image.effect_noise((64, 64), 50), "JPEG")[:900], "cut short"),
        (saved(Image.effect_noise((64, 64), 50), "PNG")[:900], "cut short"),
        (png(20000, 20000), "more than 65 megapixels"),
        (png(9000, 9000), "81.0 megapixels, and the limit for PNG is 65"),
        (png(9_000_000, 1), "longer than 65,535"),
        (b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\0;", "more than 65 megapixels"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(MediaError, match=cause):
        tile_picture(data)
