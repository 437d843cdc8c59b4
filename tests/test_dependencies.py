"""What the lowest versions in pyproject.toml were chosen for. See `make test-lowest`."""

import errno
from pathlib import Path

import pytest
from PIL import Image

import facedown
from tests.support import ruleset


@pytest.mark.filterwarnings("ignore:flock not supported")
def test_a_save_is_written_on_a_file_system_without_flock(monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    with facedown.Table(ruleset("classic-memory"), ["Ann", "Bo"], save="game.json") as table:
        table.play("flip a1")
        assert table.warning is None
    with facedown.Table.resume("game.json") as table:
        assert table.view(0)["grid"]["a1"]["face_up"]


def test_avif_photos_are_read(cli):
    Path("photos").mkdir()
    for colour in ("blue", "red"):
        Image.new("RGB", (64, 64), colour).save(f"photos/{colour}.avif")
    assert cli("new ruleset family --pictures photos").exit_code == 0
    blue, _ = facedown.load("family/family.yaml").rules.kit.tiles
    with Image.open(blue.look.picture) as picture:
        assert picture.getpixel((32, 32)) == pytest.approx((0, 0, 255), abs=10)
