"""A game in the making: its design as last edited, its photos, and the mod that it became."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from time import time
from typing import Any

from facedown.authoring.maker.album import GRACE_SECONDS, Album
from facedown.authoring.maker.design import Design, read_design
from facedown.authoring.maker.fitting import Fitter, Misfit
from facedown.authoring.maker.stored_mod import StoredMod, mod_files, unused_id
from facedown.authoring.sharing.removal import dependents
from facedown.engine.errors import FacedownError, SetupError
from facedown.engine.kit import Json
from facedown.loading.files.writing import make_folder, write_file
from facedown.loading.library import Library
from facedown.loading.merging.catalog import data_folder, is_path

_TOKEN = re.compile("[0-9a-f]{16}")
_RECORD = "project.json"


class ChangedElsewhere(FacedownError):
    """Another page has changed the draft since this one last saw it."""


class EditedByHand(FacedownError):
    """The mod's files are no longer as they were written."""


class Project:
    """It is on disk from its first change. Not for several threads, though its album is."""

    def __init__(self, token: str) -> None:
        self.token, self._folder = token, folder_of(token)
        self.album = Album(self._folder)
        self.draft: Json = {"title": "", "game": "", "pairs": []}
        self.revision, self._writer = 0, ""
        self.mod: StoredMod | None = None
        self._stored_draft: Json | None = None
        path = self._folder / _RECORD
        try:
            with suppress(FileNotFoundError):
                self._restore(json.loads(path.read_bytes()))
            self.design: Design = read_design(self.draft)
        except (OSError, ValueError, LookupError, TypeError, SetupError):
            raise SetupError(f"{path} is damaged, so this game cannot be changed here.") from None
        if self.mod and not self.mod.path.exists():  # it was uninstalled or moved
            self.mod = self._stored_draft = None

    @property
    def is_stored(self) -> bool:
        """Whether the mod has all the changes."""
        return self._stored_draft is not None and read_design(self._stored_draft) == self.design

    @property
    def is_empty(self) -> bool:
        """Whether there is neither a pair nor a mod."""
        return not (self.mod or self.design.pairs)

    def edit(self, draft: Any, revision: object, writer: str) -> None:
        """Take a page's draft. It may repeat itself, as it may not have heard the answer."""
        design = read_design(draft)
        if self.revision and revision != self.revision and writer != self._writer:
            raise ChangedElsewhere("This game has been changed in another window.")
        self.draft, self.design = draft, design
        self.revision, self._writer = self.revision + 1, writer
        self._write()

    def revert(self) -> None:
        """Go back to the design that the mod was made from."""
        if self._stored_draft is not None:
            self.edit(self._stored_draft, self.revision, "")

    def store(self, library: Library, *, overwrite: bool = False, as_copy: bool = False) -> None:
        """Write the mod. One that was edited by hand needs `overwrite`, or is left `as_copy`."""
        old = None if as_copy else self.mod
        if old and not overwrite:
            _refuse_if_edited(old)
        for fault in self.design.faults():
            raise SetupError(fault)
        if self.design.game in ("", old and old.id) or is_path(self.design.game):
            raise SetupError("Choose a game to play the tiles in.")
        game = library.load(self.design.game)
        try:
            fit = Fitter(library, game).fit(self.design)
        except Misfit as reason:
            raise SetupError(f"{game.name} cannot take these tiles. {reason}") from None
        name = old.id if old else unused_id(self.design.title, library)
        files = mod_files(name, self.design, fit, self.album)
        self.mod = old.rewrite(files) if old else StoredMod.create(name, files)
        self._stored_draft = self.draft
        self._write()
        self.album.sweep(self.design.photos)

    def delete(self, library: Library, *, overwrite: bool = False, keep_mod: bool = False) -> None:
        """Delete the mod, the draft and the photos."""
        if self.mod and not keep_mod:
            if others := dependents(library, self.mod.id):
                raise SetupError(f"Other mods build on this game: {', '.join(others)}.")
            if not overwrite:
                _refuse_if_edited(self.mod)
            self.mod.delete()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _restore(self, record: Json) -> None:
        self.draft, self._stored_draft = record["draft"], record["stored_draft"]
        self.revision, self._writer = record["revision"], record["writer"]
        self.mod = record["mod"] and StoredMod(**record["mod"])

    def _write(self) -> None:
        record = {
            "draft": self.draft,
            "stored_draft": self._stored_draft,
            "revision": self.revision,
            "writer": self._writer,
            "mod": self.mod and asdict(self.mod),
        }
        make_folder(self._folder)
        write_file(self._folder / _RECORD, json.dumps(record))


def folder_of(token: str) -> Path:
    """Where the project with this token is kept."""
    if not _TOKEN.fullmatch(token):
        raise SetupError("This is not the address of a game in the making.")
    return data_folder() / "maker" / token


def projects() -> Iterator[Project]:
    """Those that can be read and hold anything, the last changed first."""
    changed = {}
    for path in data_folder().glob(f"maker/*/{_RECORD}"):
        with suppress(OSError):
            changed[path.parent.name] = path.stat().st_mtime
    for token in sorted(changed, key=changed.__getitem__, reverse=True):
        with suppress(SetupError):
            if not (project := Project(token)).is_empty:
                yield project


def sweep_projects() -> None:
    """Delete the photos of those that were emptied, or never begun, and then left."""
    for folder in data_folder().glob("maker/*"):
        with suppress(OSError, SetupError):
            if time() - folder.stat().st_mtime > GRACE_SECONDS and Project(folder.name).is_empty:
                shutil.rmtree(folder)


def _refuse_if_edited(mod: StoredMod) -> None:
    if mod.is_edited():
        raise EditedByHand(f"The files in {mod.path.parent} have been edited by hand.")
