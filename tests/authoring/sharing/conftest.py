import errno
import zipfile
from itertools import count
from pathlib import Path

import pytest

from facedown.authoring.sharing import packing
from tests.support import mods_folder


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(packing, "_TRIAL_SECONDS", 0.01)


@pytest.fixture
def mods():
    return mods_folder()


@pytest.fixture
def tree(tmp_path):
    """Every file and folder that a test could have touched."""
    return lambda: {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}


@pytest.fixture
def fail_at_rename(monkeypatch):
    """Makes the disk full for one of the renames to come, counted from 0."""
    rename = Path.rename

    def fail_at_rename(failing):
        calls = count()

        def flaky(path, target):
            if next(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return rename(path, target)

        monkeypatch.setattr(Path, "rename", flaky)

    return fail_at_rename


@pytest.fixture
def zipped():
    """Writes a zip by hand, from pairs of a name or a ZipInfo and the content."""

    def zipped(*entries, name="game.zip", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(name, "w", method) as archive:
            for entry, content in entries:
                archive.writestr(entry, content)
        return name

    return zipped


@pytest.fixture
def packed(write, cli):
    """Packs a game whose tiles come from a parent that is called `base`."""

    def packed(name="zoo", animal="Lion"):
        write(f"<svg>{animal}</svg>", f"{name}-source/art/animal.svg")
        tiles = (
            f"[{{name: {animal}, copies: 2, picture: art/animal.svg}}, {{name: Gnu, copies: 2}}]"
        )
        write(f"extends: classic-memory\ntiles: {tiles}", f"{name}-source/base.yaml")
        write("extends: base", f"{name}-source/{name}.yaml")
        made = cli(f"pack {name}-source --force")
        assert made.exit_code == 0, made.output
        return f"{name}.zip"

    return packed
