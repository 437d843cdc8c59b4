"""`facedown uninstall` and the lobby's Delete: the one way out of the mods folder."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from facedown.authoring.sharing.dependent_mods import Mending, mending_for
from facedown.authoring.sharing.installed_files import InstalledFiles, holdings, id_of, installed
from facedown.authoring.sharing.transaction import REMOVED, Moves, moves
from facedown.engine.errors import FacedownError, SetupError, suggest
from facedown.language.nodes import one_line, slug
from facedown.loading.files.source import Source
from facedown.loading.library import Library
from facedown.loading.merging.catalog import Catalog, mod_files, mods_folder

_NAMES_SHOWN = 8


class NeedsConsent(SetupError):
    """Nothing was done, as it would cost the user something. `advice` says how to go ahead."""

    def __init__(self, reasons: list[str], advice: str) -> None:
        super().__init__(reasons, advice)
        self.reasons, self.advice = reasons, advice

    def __str__(self) -> str:
        return "\n".join([*self.reasons, f"Nothing was changed. {self.advice}"])


class NotInModsFolder(SetupError):
    """There is no such mod there."""


@dataclass(frozen=True)
class Removal:
    """What would go, and what would become of the mods that build on it."""

    holding: InstalledFiles
    mending: Mending


def removal_of(library: Library, name: str) -> Removal:
    """Of several mods with one id, this is about the one that the id finds."""
    library = library.afresh()
    found = holdings(slug(name), library.catalog)
    if not found:
        raise NotInModsFolder(one_line(_why_not_there(name, library.catalog)))
    with suppress(FacedownError):
        shown = library.find(slug(name)).path
        found = [each for each in found if each.holds(shown)] or found
    return Removal(found[0], mending_for(found[0], library.catalog))


def uninstall(library: Library, name: str, force: bool = False) -> list[str]:
    """Take a mod out of the mods folder, and return what to tell the user."""
    removal, mod_id = removal_of(library, name), slug(name)
    holding, mending = removal.holding, removal.mending
    stranded = [f"These mods build on '{mod_id}', and stop loading: {_ids(mending.stranded)}."]
    stranded *= bool(mending.stranded)
    if (reasons := own_work_notes([holding]) + stranded) and not force:
        raise NeedsConsent(reasons, "Add --force to remove it all the same.")
    with moves() as change:
        change.take_out(holding)
        mending.carry_out(change)
    lines = [f"Removed '{mod_id}'. Its saved games still open.", *kept_notes([holding], change)]
    if holding.strangers:
        names = _names(holding.strangers, holding)
        lines.append(f"Left what you added to {holding.place}: {names}.")
    if mending.mended:
        lines.append(
            f"These mods built on it, and now have their own copy: {_ids(mending.mended)}."
        )
    return lines + stranded


def own_work_notes(found: list[InstalledFiles]) -> list[str]:
    """A sentence on each that holds something which no pack can bring back."""
    fate = f"would be moved to {mods_folder() / REMOVED}."
    return [
        f"You have changed {_names(each.own_work, each)} in {each.place}; your changes {fate}"
        if each.is_installed
        else f"{each.place} did not come from a pack, so it may be your own work; it {fate}"
        for each in found
        if each.own_work
    ]


def kept_notes(found: list[InstalledFiles], change: Moves) -> list[str]:
    """Where that went."""
    return [f"Your own work is kept in {change.kept}."] * any(each.own_work for each in found)


def listed(names: list[str]) -> str:
    """The first few."""
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return one_line(", ".join(names[:_NAMES_SHOWN]) + more)


def _ids(mods: list[Source]) -> str:
    return listed([mod.id for mod in mods])


def _names(paths: list[Path], holding: InstalledFiles) -> str:
    return listed([path.relative_to(holding.place).as_posix() for path in paths])


def _why_not_there(name: str, catalog: Catalog) -> str:
    for path, plugin in catalog.everything():
        if id_of(path, catalog) == slug(name):
            origin = f"comes with the plugin '{plugin}'" if plugin else f"is {path}"
            return f"'{name}' {origin}. Only what is in {mods_folder()} can be uninstalled."
    known = [*installed().values(), *(id_of(path, catalog) for path in mod_files(mods_folder()))]
    return f"There is no mod '{name[:80]}' in {mods_folder()}.{suggest(slug(name), known)}"
