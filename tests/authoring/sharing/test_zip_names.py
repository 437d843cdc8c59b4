"""Names in zips from other systems."""

import struct
import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest

from facedown import ModError
from facedown.loading.packs.archive import extract


def extracted(names, mod="", extra=b""):
    """From a zip with these bytes as its names, which zipfile itself would not write."""
    blanks = [chr(ord("A") + index) * len(name) for index, name in enumerate(names)]
    with ZipFile(made := BytesIO(), "w") as archive:
        archive.writestr("mod.yaml", mod)
        for blank in blanks:
            entry = ZipInfo(blank)
            entry.extra = extra
            archive.writestr(entry, "")
    data = made.getvalue()
    for blank, name in zip(blanks, names, strict=True):
        data = data.replace(blank.encode(), name)
    return extract(data, Path("out"), "game.zip")[1:]


def unicode_path(stored, meant):
    field = struct.pack("<BL", 1, zlib.crc32(stored)) + meant.encode()
    return struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp850", "château"),
        ("cp852", "žába"),
        ("cp857", "kuş"),
        ("cp866", "ёж"),
        ("cp737", "γάτα"),
        ("cp862", "דג"),
        ("cp932", "表"),  # ends in the byte of a backslash
        ("gbk", "猫"),  # is also UTF-8, for è
        ("cp950", "熊貓"),
        ("cp949", "말"),
        ("utf-8", "猫"),
    ],
)
def test_a_name_is_read_as_the_mod_spells_it(encoding, name):
    path = f"art/{name}.png"
    assert extracted([path.encode(encoding)], f"picture: {path}") == [path]


def test_names_that_no_text_mentions_are_told_by_their_letters():
    names = ["кот.png", "собака.png", "медведь.png"]
    assert extracted([name.encode("cp866") for name in names]) == names


def test_the_unicode_path_field_is_used():
    assert extracted([b"__.png"], extra=unicode_path(b"__.png", "ねこ.png")) == ["ねこ.png"]


def test_a_field_that_is_out_of_date_is_not():
    assert extracted([b"cat.png"], extra=unicode_path(b"__.png", "ねこ.png")) == ["cat.png"]


def test_the_field_cannot_lead_outside():
    with pytest.raises(ModError, match="leads outside"):
        extracted([b"cat.png"], extra=unicode_path(b"cat.png", "../cat.png"))
