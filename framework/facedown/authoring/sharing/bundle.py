"""Lays a mod out in one folder with all that it needs.

The sets that it uses go to `sets/1-NAME/NAME.yaml` and so on, and are named by those paths. No
search by id looks that deep, so they can neither hide another mod nor be mistaken for one.
"""

import math
import os
import posixpath
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath

from pathvalidate import sanitize_filename

from facedown.authoring.sharing.needs import Needs
from facedown.authoring.sharing.rewriting import rewritten_yaml
from facedown.engine.errors import Place
from facedown.engine.kit import Json
from facedown.language.english import many
from facedown.language.nodes import plain
from facedown.language.problems import fault
from facedown.loading.files import unpacked
from facedown.loading.files.source import SCENARIOS, SUFFIXES, Source
from facedown.loading.merging.catalog import Catalog
from facedown.loading.packs.archive import limit_faults, refuse
from facedown.loading.packs.names import is_portable, name_faults


@dataclass(frozen=True)
class Bundle:
    """A mod and what it needs, by their paths inside a folder."""

    folder: str
    mod: str
    files: dict[str, bytes]
    originals: set[Path]
    """The files that these are copies of."""
    others: list[Source]
    """The sets that it uses, and that are left out."""

    @property
    def packs(self) -> set[Path]:
        """Those that any of the originals came out of."""
        folders = map(unpacked.folder_of, self.originals)
        return {unpacked.folders[folder] for folder in folders if folder}

    def summary(self) -> str:
        """Such as "3 files, 20 kB, with base inside"."""
        size = sum(map(len, self.files.values()))
        amount = f"{size / 1e6:.1f} MB" if size > 1e6 else f"{math.ceil(size / 1000)} kB"
        sets = [PurePosixPath(n).stem for n in self.files if n.endswith(".yaml") and "/" in n]
        inside = f", with {', '.join(sets)} inside" if sets else ""
        return f"{many(len(self.files), 'file')}, {amount}{inside}"


def bundle(mod: Source, catalog: Catalog, belongs: Callable[[Path], bool]) -> Bundle:
    """Of the sets that `mod` uses, those whose file `belongs` are taken along."""
    needs = Needs(catalog)
    scenarios = {
        f"{_stem(mod)}{ending}": catalog.read(file)
        for ending in (SCENARIOS + suffix for suffix in SUFFIXES)
        if (file := _path(mod).with_name(_path(mod).stem + ending)).is_file()
    }
    for each in (mod, *scenarios.values()):
        needs.follow_scenarios(mod, each)
    used = needs.follow(mod)[1:]
    paths = {mod: f"{_stem(mod)}.yaml"}
    for number, source in enumerate((each for each in used if belongs(_path(each))), 1):
        paths[source] = f"sets/{number}-{_stem(source)[:20].strip()}/{_stem(source)}.yaml"
    copies = [
        (posixpath.join(posixpath.dirname(path), name), file)
        for source, path in paths.items()
        for name, file in _sheets_and_pictures(source, needs).items()
    ]
    yaml_files = {path: source for source, path in paths.items()} | scenarios
    originals = [*((path, _path(source)) for path, source in yaml_files.items()), *copies]
    refuse(mod.label, name_faults(f"{_stem(mod)}/{name}" for name, _ in originals))
    refuse(mod.label, limit_faults({name: file.stat().st_size for name, file in originals}))
    files = {path: _relinked(source, path, paths, needs) for path, source in yaml_files.items()}
    files |= {name: file.read_bytes() for name, file in copies}
    others = [source for source in used if source not in paths]
    return Bundle(_stem(mod), paths[mod], files, {file for _, file in originals}, others)


def essence(mod: Source, catalog: Catalog) -> Json:
    """What a mod resolves to, wherever its files lie. A true copy has the same."""

    def by_content(node: object) -> object:
        if isinstance(node, list):
            return [*map(by_content, node)]
        if not isinstance(node, dict):
            return node
        fields = {key: by_content(value) for key, value in node.items()}
        if isinstance(picture := node.get("picture"), str) and Path(picture) in pictures:
            fields["picture"] = sha256(Path(picture).read_bytes()).hexdigest()
        return fields

    needs = Needs(catalog)
    resolved = needs.resolve(mod)
    resolved.problems.raise_any()
    pictures = needs.media_used
    data = plain(resolved.document)
    return {key: by_content(value) for key, value in data.items() if key != "requires"}


def _path(source: Source) -> Path:
    assert source.path is not None
    return source.path


def _stem(source: Source) -> str:
    """A file without an `id` takes it from its name, which then has to stay."""
    stem = source.id
    if "id" in source.document:
        stem = sanitize_filename(stem[:40]).strip(".") or "mod"
    if not is_portable(stem):
        message = f"'{stem}' is not a name that a file can have on Windows. Give the mod an 'id'."
        raise fault(Place(source.label), message)
    return stem


def _sheets_and_pictures(source: Source, needs: Needs) -> dict[str, Path]:
    folder = Path(os.path.realpath(_path(source).parent))
    files = sorted(needs.attachments[source].files) if source in needs.attachments else []
    return {unicodedata.normalize("NFC", f.relative_to(folder).as_posix()): f for f in files}


def _relinked(source: Source, path: str, paths: dict[Source, str], needs: Needs) -> bytes:
    references = {r.name.place: r for r in needs.references}
    own_files = {file: name for name, file in _sheets_and_pictures(source, needs).items()}
    suffixes = tuple({file.suffix.lower() for file in own_files})

    def rewrite(place: Place, written: str) -> str:
        if reference := references.get(place):
            target = reference.found.id
            if reference.found in paths:
                folder = posixpath.dirname(f"/{path}")
                target = posixpath.relpath(f"/{paths[reference.found]}", folder)
            return target + written[len(reference.name) :]  # an ability's type may follow
        if written.lower().endswith(suffixes):  # it may be named in full, or through a link
            file = os.path.realpath(_path(source).parent / written.replace("\\", "/"))
            name = own_files.get(Path(file), written)
            return written if posixpath.normpath(written.replace("\\", "/")) == name else name
        return written

    return rewritten_yaml(_path(source), source.label, rewrite)
