"""Keeps the mods that build on a deleted one as they are: each gets a copy of what it used.

The copy lies in `STEM.sets/` beside the file that names it, deeper than any search by id looks.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from facedown.authoring.sharing.bundle import Bundle, bundle
from facedown.authoring.sharing.installed_files import (
    InstalledFiles,
    amended_receipts,
    copies_folder,
    id_of,
)
from facedown.authoring.sharing.needs import Needs, Reference
from facedown.authoring.sharing.transaction import Moves
from facedown.authoring.yaml_edits import rewritten_yaml
from facedown.engine.errors import FacedownError, Place
from facedown.language.problems import ModError
from facedown.loading.files.source import Source, scenario_files
from facedown.loading.merging.catalog import Catalog, is_path, mods_folder


@dataclass
class Mending:
    """What is to be written once a mod has gone."""

    mended: list[Source] = field(default_factory=list)
    stranded: list[Source] = field(default_factory=list)
    """Those that are not in the mods folder, or for which no copy can be made."""
    files: dict[Path, dict[Path, bytes]] = field(default_factory=dict)
    """By the mod that they are for."""

    def carry_out(self, change: Moves) -> None:
        """A file that is rewritten is kept as it was, among what has been removed."""
        for mod, files in self.files.items():
            receipts = amended_receipts(mod, files)
            for path, content in files.items():
                change.write(path, content, keep_old=True)
            for path, content in receipts.items():
                change.write(path, content, keep_old=False)


def mending_for(going: InstalledFiles, catalog: Catalog) -> Mending:
    """Nothing is changed yet."""
    mending, copies = Mending(), _Copies(going, catalog)
    for asker, references in _references_to(going, catalog).items():
        assert asker.path is not None
        if asker.path.resolve().is_relative_to(mods_folder().resolve()):
            with suppress(FacedownError, OSError):
                mending.files[asker.path] = _mended(asker, references, copies, catalog)
        (mending.mended if asker.path in mending.files else mending.stranded).append(asker)
    return mending


class _Copies(dict[Source, Bundle]):
    """Each holds all that could not be found by its id afterwards."""

    def __init__(self, going: InstalledFiles, catalog: Catalog) -> None:
        self._catalog = catalog
        self._staying = {path for path, _ in catalog.everything() if not going.holds(path)}

    def __missing__(self, source: Source) -> Bundle:
        self[source] = bundle(source, self._catalog, lambda path: path not in self._staying)
        return self[source]


def _references_to(going: InstalledFiles, catalog: Catalog) -> dict[Source, list[Reference]]:
    needs, shipped = Needs(catalog), set()
    for path, plugin in catalog.everything():
        if plugin:
            shipped.add(id_of(path, catalog))
        elif not going.holds(path):
            with suppress(ModError):
                needs.follow(mod := catalog.read(path))
                for file in (mod, *map(catalog.read, scenario_files(path))):
                    needs.follow_scenarios(mod, file)
    found: dict[Source, list[Reference]] = {}
    for each in needs.references:
        is_uncovered = each.found.id in shipped and not is_path(each.name)  # as it was meant to
        if going.holds(each.found.path) and not (going.holds(each.asker.path) or is_uncovered):
            found.setdefault(each.asker, []).append(each)
    return found


def _mended(
    asker: Source, references: list[Reference], copies: _Copies, catalog: Catalog
) -> dict[Path, bytes]:
    assert asker.path is not None
    files: dict[Path, bytes] = {}
    paths: dict[Source, str] = {}
    for source in dict.fromkeys(reference.found for reference in references):
        copy = copies[source]
        names = chain([copy.folder], (f"{copy.folder}-{number}" for number in count(2)))
        folders = (copies_folder(asker.path) / name for name in names)
        folder = next(f for f in folders if not os.path.lexists(f) and f / copy.mod not in files)
        files |= {folder / name: content for name, content in copy.files.items()}
        paths[source] = (folder / copy.mod).relative_to(asker.path.parent).as_posix()
    at = {reference.name.place: reference for reference in references}

    def rewrite(place: Place, written: str) -> str:
        if reference := at.get(place):  # an ability's type may follow the name
            return paths[reference.found] + written[len(reference.name) :]
        return written

    for path in (asker.path, *scenario_files(asker.path)):
        label = catalog.read(path).label
        if any(place.file == label for place in at):
            files[path] = rewritten_yaml(path, label, rewrite)
    return files
