"""Changes the mods folder by moves alone, which are all taken back if anything fails."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from facedown.authoring.sharing.installed_files import InstalledFiles
from facedown.loading.files.writing import WriteError, patiently, write_new_files
from facedown.loading.merging.catalog import mods_folder

REMOVED = ".removed"


class Moves:
    """One change of the mods folder. Get it from `moves`."""

    def __init__(self, undo: ExitStack) -> None:
        self._undo, self._mods = undo, mods_folder().absolute()
        token = secrets.token_hex(3)
        self.scratch = self._mods / f".scratch-{token}"
        """A hidden folder, which is deleted in the end."""
        self.draft = self.scratch / "new"
        self.kept = self._mods / REMOVED / f"{time.strftime('%Y%m%d-%H%M%S')}-{token}"
        """Where the user's own work goes, in place of being deleted."""
        self._make_folder(self.scratch)
        undo.callback(shutil.rmtree, self.draft, ignore_errors=True)

    def move(self, path: Path, target: Path) -> None:
        """It never replaces anything."""
        self._make_folder(target.parent)
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
        patiently(partial(path.rename, target))
        self._undo.callback(patiently, partial(target.rename, path))

    def write(self, path: Path, content: bytes, *, keep_old: bool) -> None:
        """Add a file, or put it in the place of one."""
        name = secrets.token_hex(8)
        write_new_files(self.draft, {name: content})
        if path.exists():
            inside = path.resolve().relative_to(self._mods.resolve())
            self.move(path, self.kept / inside if keep_old else self.scratch / "old" / name)
        self.move(self.draft / name, path)

    def take_out(self, holding: InstalledFiles) -> None:
        """Remove a mod, and the folders that this empties. One that was changed is kept whole."""
        for path in (*holding.own_work, *holding.as_installed):
            is_kept = path in holding.own_work or (holding.own_work and path.name[0] != ".")
            target = self.kept if is_kept else self.scratch / "old"
            self.move(path, target / path.relative_to(self._mods))
        if holding.is_installed:
            for folder, _, _ in os.walk(holding.place, topdown=False):
                with suppress(OSError):
                    os.rmdir(folder)
                    self._undo.callback(os.mkdir, folder)

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir()
            self._undo.callback(_remove_if_empty, folder)


@contextmanager
def moves() -> Iterator[Moves]:
    """On a failure all is as it was, even to the mods folder's not being there."""
    try:
        with ExitStack() as undo:
            change = Moves(undo)
            yield change
            undo.pop_all()
    except OSError as error:
        path = Path(error.filename or mods_folder())
        raise WriteError(path, error.strerror or str(error)) from error
    shutil.rmtree(change.scratch, ignore_errors=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
