"""`facedown pack`: one file with a mod and all that it needs."""

import io
import json
import stat
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from facedown.authoring.checking.check import Report, check
from facedown.authoring.sharing.bundle import Bundle, bundle, essence
from facedown.engine.errors import Place, SetupError
from facedown.language.nodes import plain
from facedown.language.problems import ModError, Problem
from facedown.language.vocabulary import Entry
from facedown.loading.files.source import Source, label_of
from facedown.loading.library import Library
from facedown.loading.merging.catalog import Catalog, mod_files
from facedown.loading.packs.opening import FORMAT, MANIFEST, main_mods, opened
from facedown.loading.ruleset import Ruleset, compiled_of

_TRIAL_SECONDS = 5


@dataclass(frozen=True)
class Pack:
    """A zip that is yet to be written."""

    file_name: str
    data: bytes
    bundle: Bundle
    plugins: dict[str, str]
    """Those that its receiver needs, with their versions here."""


def mod_meant(name: str) -> str:
    """The id or path itself, or the path of the mod in that folder."""
    if not Path(name).is_dir():
        return name
    mods = main_mods(mod_files(Path(name)), Path(name).resolve().name)
    if len(mods) != 1:
        found = f"several mods ({', '.join(mod.name for mod in mods[:10])})" if mods else "no mod"
        raise SetupError(f"There {'are' if mods else 'is'} {found} in {name}. Name a YAML file.")
    return label_of(mods[0])


def checked(name: str, library: Library) -> Report:
    """A short `facedown check`, which raises the problems that it finds."""
    report = check(name, library, _TRIAL_SECONDS)
    if report.problems:
        raise ModError(report.problems)
    return report


def pack(library: Library, name: str) -> Pack:
    """Pack the mod with this id or path. The same files always give the same bytes."""
    library = library.afresh()
    mod = library.find(name)
    ruleset = _compiled(mod, library)
    made = bundle(
        mod, library.catalog, lambda path: not library.catalog.plugin_of(path), for_others=True
    )
    plugins = _plugins(mod, made, ruleset, library)
    manifest = {"format": FORMAT, "mod": made.mod, "plugins": plugins}
    files = {**made.files, MANIFEST: f"{json.dumps(manifest, indent=2)}\n".encode()}
    data, file_name = _zipped(made.folder, files), f"{made.folder}.zip"
    with opened(data, Path(file_name)) as contents:
        refuse_untrue_copy(contents.mod, mod, library)
    return Pack(file_name, data, made, plugins)


def refuse_untrue_copy(copy: Path, original: Source, library: Library) -> None:
    """A file that a sheet names through a link, for one, cannot be found in the copy."""
    catalog = Catalog(library.registry)
    problems: tuple[Problem, ...] = ()
    try:
        if essence(catalog.read(copy), catalog) == essence(original, library.catalog):
            return
    except ModError as error:
        problems = error.problems
    message = (
        "A copy of this mod would not be the same game. Name its sheets and pictures by plain "
        "paths from its folder, and give it an id that no set which it uses has."
    )
    raise ModError([Problem(Place(original.label), message), *problems])


def _compiled(mod: Source, library: Library) -> Ruleset | None:
    """Its game, unless it has only tiles or abilities."""
    resolved = library.composer.resolve(mod)
    if "turn" in resolved.document:
        return library.compile(resolved)
    resolved.problems.raise_any()
    return None


def _plugins(
    mod: Source, made: Bundle, ruleset: Ruleset | None, library: Library
) -> dict[str, str]:
    names = {library.catalog.plugin_of(source.path) for source in made.others if source.path}
    names.update((mod.document.get("requires") or {}).get("plugins", ()))
    words = compiled_of(ruleset).words if ruleset else _words_named(mod, library)
    names.update(entry.plugin for entry in words)
    return {
        name: plugin.version
        for name, plugin in library.registry.plugins.items()
        if name in names and not any(entry.verified for entry in plugin.words)
    }


def _words_named(mod: Source, library: Library) -> list[Entry]:
    """Abilities are compiled only in a game, so without one this goes by their text."""
    document = plain(library.composer.resolve(mod).document)
    text = json.dumps([document.get("abilities"), document.get("routines")]).lower()
    words = list(library.registry.vocabulary)
    built_in = {entry.word.word for entry in words if entry.verified}
    return [
        entry
        for entry in words
        if f'"{entry.plugin}.{entry.word.word}"'.lower() in text
        or (f'"{entry.word.word}"' in text and entry.word.word not in built_in)
    ]


def _zipped(folder: str, files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(f"{folder}/{name}")  # it has no date and no owner
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return data.getvalue()
