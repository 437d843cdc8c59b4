"""Reads the lobby's form. It can name what is installed or was given to `serve`, but no file."""

from dataclasses import dataclass, replace

from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import slug
from facedown.loading.merging.catalog import is_path
from facedown.loading.merging.mix import Mix
from facedown.master.lobby_cards import FEATURED, Featured
from facedown.table.menu import FilledForm
from facedown.table.seats import Seat


@dataclass(frozen=True)
class LobbyForm:
    """A table's settings, and those of the group that sits at it."""

    order: FilledForm
    as_shown: FilledForm
    """The game as its card has it, before the form was touched."""
    pictures: list[str]
    is_apart: bool


def read_form(form: Json, featured: Featured | None) -> LobbyForm:
    """Where the form is silent about the featured game, `serve`'s flags hold."""
    shown = FilledForm(form["game"], [])
    if featured and form["game"] == FEATURED:
        shown = FilledForm(featured.name, [], featured.mix)
    base = shown.mix
    mix = Mix(
        {slug(name): value for name, value in base.options.items()} | form.get("options", {}),
        form.get("tiles", base.tiles),
        form.get("abilities", base.abilities),
        form.get("draft", base.draft),
    )
    names = {form["game"], *(_sets_in(mix) - _sets_in(base))}
    if any(is_path(part) for name in names for part in name.split("/")):
        raise SetupError("The lobby takes installed sets only. Give a file to 'facedown serve'.")
    seats = form.get("seats", [])
    order = replace(
        shown,
        seats=[seat if isinstance(seat, str) else Seat(seat["name"]) for seat in seats],
        mix=mix,
        teams=form.get("teams"),
        first=form.get("first", 0),
        team_of=form.get("team_of", ()),
    )
    pictures = ["" if isinstance(seat, str) else seat.get("picture", "") for seat in seats]
    return LobbyForm(order, shown, pictures, form.get("apart", False))


def _sets_in(mix: Mix) -> set[str]:
    return {*mix.tiles, *mix.draft, *map(str, mix.abilities.values())}
