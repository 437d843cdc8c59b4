"""The mod that a design becomes, in the data folder. Only files that it wrote are touched."""

import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from typing import Self

import yaml

from facedown.authoring.maker.album import Album
from facedown.authoring.maker.design import Design
from facedown.authoring.maker.fitting import Fit
from facedown.authoring.maker.tiles import picture_path
from facedown.language.nodes import slug
from facedown.loading.files.schema import FORMAT
from facedown.loading.files.writing import WriteError, make_folder, write_file, write_new_files
from facedown.loading.library import Library
from facedown.loading.merging.catalog import mods_folder

_HEADING = (
    "# Made in the browser. Edit it as you like: it is not written again without your consent.\n"
)
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # names that Windows keeps for itself
_LONGEST_ID = 40


@dataclass(frozen=True)
class StoredMod:
    """A folder under `mods/`, and the digest of each file as it was written there."""

    id: str
    digests: Mapping[str, str]

    @property
    def path(self) -> Path:
        """Its YAML file."""
        return mods_folder() / self.id / f"{self.id}.yaml"

    @classmethod
    def create(cls, name: str, files: Mapping[str, bytes]) -> Self:
        """Write a new folder, whole or not at all."""
        mod = cls(name, _digests(files))
        write_new_files(mods_folder(), {f"{name}/{k}": data for k, data in files.items()})
        return mod

    def rewrite(self, files: Mapping[str, bytes]) -> "StoredMod":
        """The mod loads at every moment: new pictures come first, and old ones go last."""
        mod, folder = StoredMod(self.id, _digests(files)), self.path.parent
        for name in sorted(files, key=self.path.name.__eq__):
            if _digest_at(folder / name) != mod.digests[name]:
                make_folder((folder / name).parent)
                write_file(folder / name, files[name])
        StoredMod(self.id, {k: v for k, v in self.digests.items() if k not in files}).delete()
        return mod

    def is_edited(self) -> bool:
        """Whether one of its files has been changed by other means."""
        found = ((_digest_at(self.path.parent / name), own) for name, own in self.digests.items())
        return any(digest not in (None, own) for digest, own in found)

    def delete(self) -> None:
        """Its folder goes too, unless somebody has put other files there."""
        folder = self.path.parent
        for name in sorted(self.digests, key=self.path.name.__ne__):
            try:
                (folder / name).unlink(missing_ok=True)
            except OSError as error:
                raise WriteError(folder / name, error.strerror or str(error)) from error
        for each in (folder / "pictures", folder):
            with suppress(OSError):
                each.rmdir()


def mod_files(name: str, design: Design, fit: Fit, album: Album) -> dict[str, bytes]:
    """The files of the mod `name`, by their paths in its folder."""
    keys = fit.keys(design, pictures=True)
    tiles = keys.pop("tiles")
    about = {"name": design.title, "description": f"{fit.game.name}, with tiles of your own."}
    text = (
        _HEADING
        + _as_yaml({"format": FORMAT, **about, **keys}, flow=False)
        + "\ntiles:\n"
        + "".join(f"  - {_as_yaml(tile, flow=True)}" for tile in tiles)
    )
    pictures = {picture_path(face): album.cropped(face) for face in design.photos}
    return {f"{name}.yaml": text.encode(), **pictures}


def unused_id(title: str, library: Library) -> str:
    """An id that is a folder's name on any system, and that hides no other set."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in slug(title))
    wanted = slug("".join(kept)[:_LONGEST_ID]) or "game"
    wanted += "-game" * bool(_DEVICES.fullmatch(wanted))
    taken = {listing.id for listing in library.listings()[0]}
    taken.update(slug(path.stem) for path, _ in library.catalog.everything())  # faulty ones too
    names = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(n for n in names if n not in taken and not os.path.lexists(mods_folder() / n))


def _as_yaml(data: Mapping[str, object], flow: bool) -> str:
    return yaml.safe_dump(
        data, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=10_000
    )


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(data).hexdigest() for name, data in files.items()}


def _digest_at(path: Path) -> str | None:
    try:
        return sha256(path.read_bytes()).hexdigest()
    except FileNotFoundError:
        return None
    except OSError:
        return "unreadable"
