"""Decodes a PNG a band of rows at a time, which Pillow does not offer.

The rows are inflated here. Pillow undoes their filters and unpacks their pixels.
"""

import struct
import zlib
from collections.abc import Iterator

from PIL import Image, PngImagePlugin

_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type
_BYTE_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}
_MOUTHFUL = 2**16


def png_bands(photo: PngImagePlugin.PngImageFile, data: bytes, rows: int) -> Iterator[Image.Image]:
    """The bands of a PNG that is not interlaced, from the top."""
    depth, colour_type = next(_chunks(data, b"IHDR"))[8:10]
    channels, width = _CHANNELS[colour_type], photo.width
    row_bytes = (width * channels * depth + 7) // 8
    packing = str(photo.tile[0].args)
    if depth == 16 and channels > 1:
        # Filters never mix high bytes with low ones, so the high bytes can be read alone.
        lanes, wide = _BYTE_MODES[channels], True
    else:
        lanes, wide = _BYTE_MODES[max(1, channels * depth // 8)], False
    kept = row_bytes // 2 if wide else row_bytes
    above = bytes(kept)
    for filtered in _inflated(data, row_bytes + 1, rows, photo.height):
        lines = [filtered[at : at + row_bytes + 1] for at in range(0, len(filtered), row_bytes + 1)]
        if wide:
            lines = [line[:1] + line[1::2] for line in lines]
        # A filter may refer to the row above, so the last band's last row goes first.
        stream = zlib.compress(b"".join([b"\0", above, *lines]), 0)
        size = (kept // len(lanes), len(lines) + 1)
        plain = Image.frombytes(lanes, size, stream, "zip", lanes).tobytes()[kept:]
        above = plain[-kept:]
        mode, layout = (lanes, lanes) if wide else (photo.mode, packing)
        band = Image.frombytes(mode, (width, len(lines)), plain, "raw", layout)
        if photo.palette is not None and mode == "P":
            band.putpalette(photo.palette)
        if "transparency" in photo.info:
            band.info["transparency"] = photo.info["transparency"]
        yield band


def png_exif(data: bytes) -> bytes:
    """It may come after the pixels, where Pillow finds it only by decoding them all."""
    return bytes(next(_chunks(data, b"eXIf"), b""))


def _inflated(data: bytes, row_bytes: int, rows: int, height: int) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    mouthfuls = (
        chunk[at : at + _MOUTHFUL]
        for chunk in _chunks(data, b"IDAT")
        for at in range(0, len(chunk), _MOUTHFUL)
    )
    for top in range(0, height, rows):
        band, wanted = bytearray(), min(rows, height - top) * row_bytes
        while len(band) < wanted:
            more = inflater.unconsumed_tail or next(mouthfuls, b"")
            inflated = inflater.decompress(more, wanted - len(band))
            if not inflated and (inflater.eof or not more):
                raise EOFError("the pixels end early")
            band += inflated
        yield bytes(band)


def _chunks(data: bytes, wanted: bytes) -> Iterator[memoryview]:
    at = 8  # past the signature
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == wanted:
            yield memoryview(data)[at + 8 : at + 8 + length]
        at += length + 12
