"""Zips that `facedown pack` did not write."""

import stat
import struct
import zipfile
from pathlib import Path

import pytest

import facedown
from facedown.loading.packs import archive

GAME = "extends: classic-memory\ntiles: [{name: Ant, copies: 2}, {name: Bee, copies: 2}]"
MOD = ("game.yaml", GAME)
LINK = zipfile.ZipInfo("link.png")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


@pytest.fixture
def refusal(cli, tree):
    def refusal():
        before, refused = tree(), cli("install game.zip")
        assert refused.exit_code == 1 and refused.stderr.startswith("game.zip")
        assert tree() == before
        return refused.stderr

    return refusal


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["../../x.png"], "outside the pack"),
        (["a\\..\\..\\x.png"], "outside the pack"),
        (["/x.png"], "outside the pack"),
        (["C:/x.png"], "outside the pack"),
        ([LINK], "is a link"),
        (["game.yaml"], "twice"),
        (["a", "a/b.png"], "twice"),
        (["\u00e9.png", "e\u0301.png"], "twice"),
        (["Lion.png", "lion.png"], "one name on Windows and macOS"),
        (["A/x.png", "a/y.png"], "one name on Windows and macOS"),
        (["nul.png"], "on Windows"),
        (["a.png:stream"], "on Windows"),
        (["a./b.png"], "on Windows"),
        (["a//b.png"], "on Windows"),
        (["\x1b[2J.png"], "on Windows"),
        (["a/" * 120 + "b.png"], "longer than 200"),
        (["facedown-pack.json"], "damaged"),
        ([f"{n}.png" for n in range(2000)], "2,001 files; the limit is 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_entry_is_refused(zipped, refusal, names, message):
    zipped(MOD, *((name, "x") for name in names))
    said = refusal()
    assert message in said and "\x1b" not in said


def with_field(data, offset, layout, value):
    """Changes a field of the last entry in the zip's directory."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\1\2") + offset, value)
    return changed


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "empty"),
        (lambda data: b"<html>Please log in</html>", "not a zip"),
        (lambda data: data[:-30], "cut short"),
        (lambda data: data[:45] + b"\xff" * 9 + data[54:], "'game.yaml' is damaged"),
        (lambda data: with_field(data, 8, "<H", 1), "encrypted"),
        (lambda data: with_field(data, 10, "<H", zipfile.ZIP_BZIP2), "Deflate"),
        (lambda data: with_field(data, 24, "<I", 2 * 10**9), "the limit is 100 MB"),
        (lambda data: with_field(data, 24, "<I", 10), "'big.png' is damaged"),
        (lambda data: with_field(data, 42, "<I", 10**9), "'big.png' is damaged"),
    ],
)
def test_a_damaged_or_lying_zip_is_refused(zipped, refusal, damage, message):
    path = Path(zipped(MOD, ("big.png", bytes(100_000))))
    path.write_bytes(damage(path.read_bytes()))
    assert message in refusal()


def test_the_limit_is_on_the_unpacked_size(zipped, refusal, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 10**6)
    zipped(MOD, ("a.png", bytes(600_000)), ("b.png", bytes(600_000)))
    assert "take 1.2 MB; the limit is 1 MB" in refusal()


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([("photo.png", "x")], "no mod"),
        ([("a.yaml", GAME), ("b.yaml", GAME)], "several mods (a.yaml, b.yaml)"),
        ([("a.yaml", "extends: HERE/mine.yaml")], "outside the pack"),
        ([("a.yaml", "extends: ../../../../../work/mine.yaml")], "outside the pack"),
        ([("a.yaml", "extends: b.zip"), ("b.zip", "")], "a pack within a pack"),
        ([("a.yaml", "name: !!python/name:os.getcwd ''")], "tags"),
        ([("a.yaml", "extends: theirs\nrequires: {plugins: {alpine: '1'}}")], "plugin 'alpine'"),
        ([("a.yaml", f"{GAME}\nscenarios: [{{name: S, play: [flip z9]}}]")], "Scenario 'S'"),
        ([MOD, ("facedown-pack.json", '{"format": 99}')], "Update Facedown"),
    ],
)
def test_a_zip_without_one_sound_mod_is_refused(zipped, refusal, write, entries, message):
    write(GAME, "mine.yaml")
    zipped(*((name, text.replace("HERE", str(Path.cwd()))) for name, text in entries))
    assert message in refusal()


@pytest.mark.parametrize(
    ("folder", "picture"),
    [("My game/", "Ba\u0308r".encode()), ("My game\\", "Bär".encode("cp850")), ("./", b"B\x84r")],
    ids=["Finder", "Explorer", "flat"],
)
def test_a_zip_made_by_hand_is_installed(cli, zipped, mods, folder, picture):
    blank = "#" * len(picture)
    path = Path(
        zipped(
            (folder, ""),
            (f"{folder}bears.yaml", "extends: base"),
            (f"{folder}base.yaml", GAME.replace("Ant,", "Ant, picture: Bär.svg,")),
            (f"{folder}{blank}.svg", "<svg/>"),
            (f"{folder}setup.py", "raise SystemExit"),
            (f"{folder}.DS_Store", ""),
            (f"{folder}Icon\r", ""),
            ("__MACOSX/My game/._bears.yaml", "\0\5"),
        )
    )
    path.write_bytes(path.read_bytes().replace(blank.encode(), picture))
    assert "does not use them: setup.py." in cli("install game.zip").stdout
    assert Path(facedown.load("bears").rules.kit.tiles[0].look.picture).name == "Bär.svg"
    assert not [*mods.rglob("*.py")] and cli("rules base").exit_code == 2
