"""`facedown uninstall`."""

from contextlib import suppress
from pathlib import Path

from facedown.authoring.sharing.holdings import Holding, holdings, id_of, installed
from facedown.authoring.sharing.moving import REMOVED, Moves, moves
from facedown.authoring.sharing.needs import Needs
from facedown.engine.errors import SetupError, suggest
from facedown.language.nodes import one_line, slug
from facedown.language.problems import ModError
from facedown.loading.library import Library
from facedown.loading.merging.catalog import Catalog, mod_files, mods_folder

_NAMES_SHOWN = 8


class NeedsConsent(SetupError):
    """Nothing was done, as it would cost the user something. `force` does it all the same."""

    def __init__(self, reasons: list[str], action: str) -> None:
        super().__init__(reasons, action)
        self.reasons, self.action = reasons, action

    def __str__(self) -> str:
        return "\n".join([*self.reasons, f"Nothing was changed. Add --force to {self.action}."])


def uninstall(library: Library, name: str, force: bool = False) -> list[str]:
    """Take a mod out of the mods folder, and return what to tell the user."""
    library, mod_id = library.afresh(), slug(name)
    found = holdings(mod_id, library.catalog)
    if not found:
        raise SetupError(one_line(_why_not_there(name, library.catalog)))
    found = [each for each in found if each.is_installed] or found
    reasons = own_work_notes(found)
    if users := _users_of(found, library.catalog):
        reasons.append(f"These mods build on '{mod_id}', and may stop loading: {listed(users)}.")
    if reasons and not force:
        raise NeedsConsent(reasons, "remove it all the same")
    with moves() as change:
        for holding in found:
            change.take_out(holding)
    lines = [f"Removed '{mod_id}'. Its saved games still open.", *kept_notes(found, change)]
    for holding in found:
        if holding.strangers:
            names = _names(holding.strangers, holding)
            lines.append(f"Left what you added to {holding.place}: {names}.")
    return lines + [f"These mods built on it: {listed(users)}."] * bool(users)


def dependents(library: Library, mod_id: str) -> list[str]:
    """The ids of the other mods that build on this one of the mods folder."""
    catalog = library.afresh().catalog
    return _users_of(holdings(mod_id, catalog), catalog)


def own_work_notes(found: list[Holding]) -> list[str]:
    """A sentence on each that holds something which no pack can bring back."""
    fate = f"would be moved to {mods_folder() / REMOVED}."
    return [
        f"You have changed {_names(each.own_work, each)} in {each.place}; your changes {fate}"
        if each.is_installed
        else f"{each.place} did not come from a pack, so it may be your own work; it {fate}"
        for each in found
        if each.own_work
    ]


def kept_notes(found: list[Holding], change: Moves) -> list[str]:
    """Where that went."""
    return [f"Your own work is kept in {change.kept}."] * any(each.own_work for each in found)


def listed(names: list[str]) -> str:
    """The first few."""
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return one_line(", ".join(names[:_NAMES_SHOWN]) + more)


def _names(paths: list[Path], holding: Holding) -> str:
    return listed([path.relative_to(holding.place).as_posix() for path in paths])


def _users_of(found: list[Holding], catalog: Catalog) -> list[str]:
    going = {path for each in found for path in (*each.as_installed, *each.own_work)}

    def goes(path: Path | None) -> bool:
        return path is not None and not going.isdisjoint((path, *path.parents))

    needs, users = Needs(catalog), []
    for path, plugin in catalog.everything():
        if not (plugin or goes(path)):
            with suppress(ModError):
                mod, *used = needs.follow(catalog.read(path))
                users += [mod.id] * any(goes(source.path) for source in used)
    return users


def _why_not_there(name: str, catalog: Catalog) -> str:
    for path, plugin in catalog.everything():
        if id_of(path, catalog) == slug(name):
            origin = f"comes with the plugin '{plugin}'" if plugin else f"is {path}"
            return f"'{name}' {origin}. Only what is in {mods_folder()} can be uninstalled."
    known = [*installed().values(), *(id_of(path, catalog) for path in mod_files(mods_folder()))]
    return f"There is no mod '{name[:80]}' in {mods_folder()}.{suggest(slug(name), known)}"
