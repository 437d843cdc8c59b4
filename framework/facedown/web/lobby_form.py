"""Reads the lobby's form. It can name what is installed or was given to `serve`, but no file."""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import slug
from facedown.loading.merging.catalog import is_path
from facedown.loading.merging.mix import Mix
from facedown.table.menu import Order
from facedown.table.seats import Seat
from facedown.web.lobby import FEATURED, Featured


@dataclass(frozen=True)
class Form:
    """A table's settings, and those of the group that sits at it."""

    order: Order
    as_shown: Order
    """The game as its card has it, before the form was touched."""
    pictures: list[str]
    is_apart: bool


def read_form(body: bytes, featured: Featured | None) -> Form:
    """Where the form is silent about the featured game, `serve`'s flags hold."""
    form = _checked(body)
    shown = Order(form["game"], [])
    if featured and form["game"] == FEATURED:
        shown = Order(featured.name, [], featured.mix)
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
    return Form(order, shown, pictures, form.get("apart", False))


def _sets_in(mix: Mix) -> set[str]:
    return {*mix.tiles, *mix.draft, *map(str, mix.abilities.values())}


def _checked(body: bytes) -> Json:
    try:
        form: Json = json.loads(body, parse_float=str)  # or 2.0 would pass for an integer
    except (ValueError, RecursionError):
        raise SetupError("The request is not JSON.") from None
    for error in _validator().iter_errors(form):
        raise SetupError(f"The request is not a table's settings: {error.message[-150:]}.")
    return form


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    def list_of(item: Json) -> Json:
        return {"type": "array", "items": item, "maxItems": 64}

    text, index = {"type": "string", "maxLength": 1000}, {"type": "integer", "minimum": 0}
    person = {"type": "object", "required": ["name"], "properties": {"name": text, "picture": text}}
    properties = {
        "game": text,
        "seats": list_of({"anyOf": [text, person]}),
        "teams": {"type": ["integer", "null"]},
        "team_of": list_of(index),
        "first": index,
        "apart": {"type": "boolean"},
        "options": {
            "type": "object",
            "additionalProperties": {**text, "type": ["string", "integer", "null"]},
        },
        "tiles": list_of(text),
        "abilities": {"type": "object", "additionalProperties": text},
        "draft": list_of(text),
    }
    return Draft202012Validator({"type": "object", "required": ["game"], "properties": properties})
