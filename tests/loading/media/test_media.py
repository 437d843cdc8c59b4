"""Pictures and sounds, as all that shows, stores or shares them gets them."""

import io
import random
import struct
from base64 import b64decode, b64encode

import pytest
from PIL import Image, ImageDraw

from facedown.loading.media.files import prepare, prepared
from facedown.loading.media.kinds import MediaError
from facedown.presenting.pictures.drawings import visible_on_paper
from tests.support import located_photo, picture, recording

SECRET = b"12 Elm Street"


def located(kind="JPEG"):
    return located_photo(SECRET.decode(), kind)


def saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def shown(data, name="a.png"):
    return Image.open(io.BytesIO(prepare(data, name).data))


def ring(colour):
    image = Image.new("RGBA", (100, 100))
    ImageDraw.Draw(image).ellipse((10, 10, 90, 90), outline=colour, width=6)
    return saved(image, "PNG")


def noise(kind):
    return saved(Image.frombytes("RGB", (900, 300), random.Random(1).randbytes(810_000)), kind)


@pytest.mark.parametrize(
    "data",
    [
        *map(located, ("JPEG", "PNG", "WEBP", "TIFF", "AVIF")),
        picture("red", kind="JPEG", comment=SECRET),
        picture("red", kind="JPEG", xmp=SECRET),
        picture("red", kind="GIF", comment=SECRET),
        picture("red", kind="JPEG") + b"a film of " + SECRET + b"\xff\xd9",
        picture("red") + SECRET,
        b'<svg inkscape:export-filename="%b"><!-- %b --><metadata>%b</metadata></svg>'
        % ((SECRET,) * 3),
    ],
    ids=range(11),
)
def test_nothing_private_is_left_in_a_picture(data):
    assert SECRET in data and SECRET not in prepare(data, "a.jpg").data


@pytest.mark.parametrize("kind", [b"image/JPEG", b"image/jpeg;charset=utf-8", b"application/x"])
def test_a_photo_inside_a_drawing_is_stripped_too(kind):
    start = b'<svg><image href="data:%b;base64,' % kind
    drawing = prepare(start + b64encode(located()) + b'"/></svg>', "a.svg").data
    photo = b64decode(drawing.partition(b",")[2].partition(b'"')[0])
    assert SECRET not in photo and Image.open(io.BytesIO(photo)).size == (40, 20)


@pytest.mark.parametrize(
    "data", [located(), noise("JPEG"), noise("PNG"), ring("black"), ring("white")], ids=range(5)
)
def test_a_picture_loses_nothing_by_being_prepared_again(data):
    once = prepare(data, "a.png")
    assert prepare(once.data, f"a{once.suffix}") == once


def test_a_wide_picture_stays_whole():
    dots = Image.new("RGB", (2000, 400), "white")
    dots.paste("black", (0, 0, 100, 400))
    small = shown(saved(dots, "PNG"))
    assert small.size == (800, 160) and small.getpixel((5, 80)) == (0, 0, 0)


def test_a_photo_saved_as_png_becomes_small():
    assert len(prepare(noise("PNG"), "a.png").data) < len(noise("PNG")) / 4


def test_white_lines_get_a_ground_and_black_ones_need_none():
    on_paper = (visible_on_paper(prepare(ring(each), "a.png")) for each in ("white", "black"))
    white, black = (Image.open(io.BytesIO(each.data)) for each in on_paper)
    assert shown(ring("white")).getpixel((50, 50))[3] == 0  # a pawn lies on its side's colour
    assert white.getpixel((12, 50)) == (255,) * 3 and max(white.getpixel((50, 50))) < 80
    assert black.getpixel((12, 50)) == (0, 0, 0, 255) and black.getpixel((50, 50))[3] == 0


def test_an_animation_keeps_its_frames():
    frames = [Image.new("RGB", (9, 9), colour) for colour in ("red", "blue", "green")]
    moving = shown(saved(frames[0], "GIF", append_images=frames[1:], duration=[50, 70, 90]))
    moving.seek(1)
    assert (moving.n_frames, moving.info["duration"]) == (3, 70)
    assert moving.convert("RGB").getpixel((4, 4)) == (0, 0, 255)


def test_a_changed_file_is_prepared_anew(write):
    red = prepared(write(picture("red"), "a.png"))
    assert prepared(write(picture("blue", (9, 9)), "a.png")).name != red.name


def box(kind, body):
    return struct.pack(">I4s", len(body) + 8, kind) + body


def ogg_page(*packets, goes_on=False):
    lengths = b"".join(b"\xff" * (len(p) // 255) + bytes([len(p) % 255]) for p in packets)
    lengths = lengths[:-1] if goes_on else lengths
    return b"OggS" + bytes(22) + bytes([len(lengths)]) + lengths + b"".join(packets)


SAMPLES = b"\xff\xfb\x90 the samples"
APE = SECRET + b"APETAGEX" + struct.pack("<IIII8x", 2000, len(SECRET) + 32, 1, 0)
RECORDINGS = {
    ".mp3": b"ID3\4\0\0\0\0\0\x0d" + SECRET + SAMPLES + APE + b"TAG" + SECRET.ljust(125),
    ".m4a": box(b"ftyp", b"mp4a") + box(b"moov", box(b"udta", SECRET)) + box(b"mdat", SAMPLES),
    ".wav": b"RIFF\0\0\0\0WAVELIST\x0d\0\0\0" + SECRET + b"\0data\x0f\0\0\0" + SAMPLES,
    ".webm": bytes.fromhex("1a45dfa380 18538067ff 1254c367ff 44878d")
    + SECRET
    + b"\xa3\x8f"
    + SAMPLES,
    ".ogg": ogg_page(b"\1vorbis")
    + ogg_page((b"\3vorbis" + SECRET).ljust(255), goes_on=True)
    + ogg_page(SECRET, SAMPLES),
}


@pytest.mark.parametrize("suffix", RECORDINGS)
def test_a_sound_loses_its_tags_and_goes_by_its_content(suffix):
    sound = prepare(RECORDINGS[suffix], "misnamed.mp3")
    assert sound.suffix == suffix and SAMPLES in sound.data and SECRET not in sound.data
    assert prepare(sound.data, "again.mp3") == sound


def test_a_plain_recording_stays_as_it_is():
    assert prepare(recording(), "a.wav").data == recording()


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"moo", "a.mp3", "not a sound"),
        (b"ID3\4", "a.mp3", "cut short"),
        (SAMPLES * 400_000, "a.mp3", "larger than 5 MB"),
        (box(b"ftyp", b"mp4a") + box(b"hdlr", bytes(8) + b"vide"), "a.m4a", "it is a film"),
        (ogg_page(b"\x7fFLAC"), "a.ogg", "not a sound"),
        (b"<html>Not found</html>", "a.jpg", "page of text"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(data, name, cause):
    with pytest.raises(MediaError, match=cause):
        prepare(data, name)
