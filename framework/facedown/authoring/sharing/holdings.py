"""Which files in the mods folder are a mod's, and which of them are the user's own work."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path

from facedown.language.nodes import slug
from facedown.language.problems import ModError
from facedown.loading.files.source import SCENARIOS, SUFFIXES
from facedown.loading.merging.catalog import Catalog, mod_files, mods_folder
from facedown.loading.packs.names import is_litter

RECEIPT = ".facedown-installed.json"


@dataclass
class Holding:
    """What goes when a mod goes."""

    place: Path
    """Its folder, or its file if it has no folder of its own."""
    is_installed: bool
    as_installed: list[Path] = field(default_factory=list)
    own_work: list[Path] = field(default_factory=list)
    """What has been changed since, or never came from a pack."""
    strangers: list[Path] = field(default_factory=list)
    """What was added to its folder since. It stays."""


def receipt(mod_id: str, files: Mapping[str, bytes]) -> str:
    """The note that `install` leaves of what it wrote."""
    digests = {name: sha256(content).hexdigest() for name, content in files.items()}
    return f"{json.dumps({'id': mod_id, 'files': digests}, indent=2)}\n"


def installed() -> dict[Path, str]:
    """The folders that `install` wrote, each with its mod's id."""
    folders = (path.parent for path in sorted(mods_folder().absolute().glob(f"*/{RECEIPT}")))
    own = (each for each in folders if not each.name.startswith(".") and not each.is_symlink())
    return {folder: mod_id for folder in own if (mod_id := _read_receipt(folder)[0])}


def holdings(mod_id: str, catalog: Catalog) -> list[Holding]:
    """One for each mod of this id in the mods folder. There is seldom more than one."""
    found = [_from_receipt(folder) for folder, its_id in installed().items() if its_id == mod_id]
    covered = {path for each in found for path in (*each.as_installed, *each.own_work)}
    mods = (path for path in mod_files(mods_folder()) if path not in covered)
    return found + [_made_by_hand(path) for path in mods if id_of(path, catalog) == mod_id]


def id_of(path: Path, catalog: Catalog) -> str:
    """A broken mod goes by its file's name, so that it can still be removed."""
    with suppress(ModError):
        return catalog.read(path).id
    return slug(path.stem)


def _read_receipt(folder: Path) -> tuple[str, dict[str, str]]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        noted = json.loads((folder / RECEIPT).read_bytes())
        return str(noted["id"]), dict(noted["files"])
    return "", {}


def _from_receipt(folder: Path) -> Holding:
    holding, digests = Holding(folder, is_installed=True), _read_receipt(folder)[1]
    for path in _files_in(folder):
        name = path.relative_to(folder).as_posix()
        if name in digests:
            is_same = not path.is_symlink() and _digest(path) == digests[name]
            (holding.as_installed if is_same else holding.own_work).append(path)
        elif name == RECEIPT or is_litter(path.name):
            holding.as_installed.append(path)
        else:
            holding.strangers.append(path)
    return holding


def _made_by_hand(mod: Path) -> Holding:
    """Among other mods, its pictures may be theirs too, and so they stay."""
    folder = mod.parent
    is_alone = folder != mods_folder().absolute() and mod_files(folder) == [mod]
    if folder.is_symlink() and folder != mods_folder().absolute():
        return Holding(folder, is_installed=False, own_work=[folder])  # the link, and no more
    if is_alone and not (folder / RECEIPT).exists():
        return Holding(folder, is_installed=False, own_work=[folder])
    scenarios = (mod.with_name(f"{mod.stem}{SCENARIOS}{suffix}") for suffix in SUFFIXES)
    return Holding(mod, is_installed=False, own_work=[mod, *filter(Path.exists, scenarios)])


def _files_in(folder: Path) -> Iterator[Path]:
    """A link counts as a file, and is not followed."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(Path(entry))
        else:
            yield Path(entry)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
