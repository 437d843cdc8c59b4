"""`facedown install`: checks a pack, and copies what its mod needs into the mods folder."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from facedown.authoring.sharing.bundle import Bundle, bundle
from facedown.authoring.sharing.holdings import RECEIPT, Holding, holdings, id_of, receipt
from facedown.authoring.sharing.moving import Moves, moves
from facedown.authoring.sharing.packing import checked, refuse_untrue_copy
from facedown.authoring.sharing.removal import NeedsConsent, kept_notes, listed, own_work_notes
from facedown.language.nodes import one_line
from facedown.loading.files.source import Source
from facedown.loading.files.writing import write_new_files
from facedown.loading.library import Library, Listing, listing_of
from facedown.loading.merging.catalog import Catalog, mods_folder
from facedown.loading.packs.opening import MANIFEST, Contents, opened


def install(
    library: Library, data: bytes, path: Path, force: bool = False
) -> tuple[Listing, list[str]]:
    """Install the pack with these bytes and this path. Returns its mod, and what to tell the user.

    Raises NeedsConsent if it would replace or hide a mod, unless `force` is given.
    """
    library = library.afresh()
    with moves() as change, opened(data, path, under=change.scratch) as contents:
        contents.refuse_lacking_plugins(library.registry)
        mod = library.catalog.read(contents.mod)
        report = checked(str(contents.mod), library)
        made = bundle(mod, library.catalog, lambda file: file.is_relative_to(contents.folder))
        offer = listing_of(library.composer.resolve(mod), contents.label)
        old, hidden = holdings(mod.id, library.catalog), [*_namesakes(mod.id, library.catalog)]
        if (old or hidden) and not force:
            taken = [f"'{mod.id}' is already in {each.place}." for each in old]
            raise NeedsConsent(
                [_adds(offer, mod, "holds"), *taken, *own_work_notes(old), *hidden],
                "replace it" if old else "install it all the same",
            )
        folder = _put_in(made, mod.id, old, change)
        refuse_untrue_copy(folder / made.mod, mod, library)
        lines = [
            _adds(offer, mod, "replaced the earlier one with" if old else "added"),
            f"It is in {folder}: {made.summary()}.",
            *hidden,
            *kept_notes(old, change),
            *_notes(contents, made, library.catalog),
            *(f"{warning.place}: warning: {warning.message}" for warning in report.warnings),
        ]
    return offer, lines


def _adds(offer: Listing, mod: Source, verb: str) -> str:
    version = f", version {one_line(v)}" if (v := mod.document.get("version")) else ""
    parts = [f"{offer.tiles} tiles of its own"] * bool(offer.tiles)
    if offer.abilities:
        parts.append(f"the abilities {listed([each['name'] for each in offer.abilities.values()])}")
    own = f", with {' and '.join(parts)}" if parts else ""
    kind = "game" if offer.is_ruleset else "set"
    return f"{offer.origin} {verb} the {kind} “{offer.name}” ({offer.id}{version}){own}."


def _namesakes(mod_id: str, catalog: Catalog) -> Iterator[str]:
    """A sentence on each mod of this id outside the mods folder."""
    for path, plugin in catalog.everything():
        if id_of(path, catalog) != mod_id or path.is_relative_to(mods_folder().absolute()):
            continue
        if plugin:
            yield f"The plugin '{plugin}' has a '{mod_id}' too, which an installed one hides."
        else:
            yield f"{path} on FACEDOWN_PATH has the same id, and hides an installed '{mod_id}'."


def _put_in(made: Bundle, mod_id: str, old: list[Holding], change: Moves) -> Path:
    write_new_files(change.draft, {**made.files, RECEIPT: receipt(mod_id, made.files)})
    # What the user added goes along into the new folder, unless its name is now taken.
    added: dict[Path, Path] = {}
    for holding in old:
        for path in holding.strangers:
            inside = path.relative_to(holding.place)
            if inside in added or os.path.lexists(change.draft / inside):
                holding.own_work.append(path)
            else:
                added[inside] = change.scratch / "added" / inside
                change.move(path, added[inside])
        change.take_out(holding)
    names = (made.folder if n == 1 else f"{made.folder}-{n}" for n in count(1))
    folder = next(f for name in names if not os.path.lexists(f := mods_folder().absolute() / name))
    change.move(change.draft, folder)
    for inside, path in added.items():
        change.move(path, folder / inside)
    return folder


def _notes(contents: Contents, made: Bundle, catalog: Catalog) -> Iterator[str]:
    unused = [f for f in contents.files if f not in made.originals and f.name != MANIFEST]
    if unused:
        yield f"Left out, as the mod does not use them: {listed([file.name for file in unused])}."
    if own := [s.id for s in made.others if s.path and not catalog.plugin_of(s.path)]:
        yield f"It builds on mods of yours that it did not bring: {listed(own)}."
