"""What only the host may do: see what there is, and set tables up."""

import json
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any

from facedown.engine.errors import FacedownError, SetupError
from facedown.engine.kit import Json
from facedown.loading.library import Library
from facedown.loading.merging.catalog import is_path
from facedown.loading.merging.mix import Mix
from facedown.loading.ruleset import Ruleset
from facedown.presenting.looks import BACK, Looks
from facedown.table.menu import Order, catalogue, choices
from facedown.table.save_folder import saved_games
from facedown.web.art import named_picture, tile_picture

FEATURED = "@served"
_COVER_TILES = 3
_SAVES_SHOWN = 20


@dataclass(frozen=True)
class Featured:
    """The ruleset and flags that `serve` was given. The lobby opens on it."""

    name: str
    mix: Mix
    players: int | None = None
    teams: int | None = None
    seed: int | None = None


def offer(library: Library, featured: Featured | None) -> Json:
    """Everything that the lobby shows."""
    found = catalogue(library)
    wanted = [(FEATURED, featured.name, featured.mix)] if featured else []
    wanted += [(game["id"], game["id"], Mix()) for game in found["games"]]
    games: dict[str, Json] = {}
    for key, name, mix in wanted:
        try:
            ruleset = library.load(name, mix)
        except FacedownError as error:
            found["faults"].append(str(error).partition("\n")[0])
            continue
        games.setdefault(ruleset.id, {"id": key, **_card(ruleset)})
        if featured and key == FEATURED:
            games[ruleset.id].update(usual=featured.players or games[ruleset.id]["usual"])
            games[ruleset.id].update(usual_teams=featured.teams)
    newest = islice(saved_games(), _SAVES_SHOWN)
    saves = [{"table": save.path.stem, "title": save.title} for save in newest]
    return {**found, "games": list(games.values()), "saves": saves}


def _card(ruleset: Ruleset) -> Json:
    return {
        "name": ruleset.name,
        "description": ruleset.description,
        "cover": _cover(ruleset),
        **choices(ruleset),
    }


def _cover(ruleset: Ruleset) -> list[Json]:
    """Three tiles. A game with fewer shows its other pieces too."""
    kit = ruleset.rules.kit
    looks = Looks(kit)
    tiles = list(looks.tiles.values())
    shift = sum(ruleset.id.encode())  # games that share their tiles get different covers
    spread = max(len(tiles) // (_COVER_TILES + 1), 1)
    cover = [tiles[(shift + n * spread) % len(tiles)] for n in range(min(_COVER_TILES, len(tiles)))]
    faces = (face for faces in kit.dice.values() for face in reversed(faces))
    markers = (name for name in kit.markers if name not in kit.pawns)
    others = [*dict.fromkeys((*markers, *faces, *kit.tracks, BACK))][: _COVER_TILES - len(cover)]
    pictures = [tile_picture(tile, looks) for tile in cover]
    pictures[1:1] = [named_picture(name, kit, looks) for name in others]
    return pictures


def read_order(body: bytes, featured: Featured | None) -> Order:
    """A filled-in form. It can name what is installed, but no file."""
    try:
        form = json.loads(body)
    except (ValueError, RecursionError):
        raise SetupError("The request is not JSON.") from None
    for error in _validator().iter_errors(form):
        raise SetupError(f"The request is not a table's settings: {error.message[-150:]}.")
    mix = Mix(*(form.get(key, empty) for key, empty in _MIX_KEYS.items()))
    names = (form["game"], *mix.tiles, *mix.draft, *map(str, mix.abilities.values()))
    if any(is_path(part) for name in names for part in name.split("/")):
        raise SetupError("The lobby takes installed sets only. Give a file to 'facedown serve'.")
    order = Order(form["game"], form.get("seats", []), mix, form.get("teams"), form.get("first", 0))
    if featured is None or order.ruleset != FEATURED:
        return order
    base = featured.mix
    mix = Mix(
        {**base.options, **mix.options},
        mix.tiles or base.tiles,
        {**base.abilities, **mix.abilities},
        mix.draft or base.draft,
    )
    return replace(order, ruleset=featured.name, mix=mix)


_MIX_KEYS: dict[str, Any] = {"options": {}, "tiles": [], "abilities": {}, "draft": []}


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    text = {"type": "string", "maxLength": 200}
    texts = {"type": "array", "items": text, "maxItems": 64}
    properties = {
        "game": text,
        **dict.fromkeys(("seats", "tiles", "draft"), texts),
        "teams": {"type": ["integer", "null"]},
        "first": {"type": "integer", "minimum": 0},
        "options": {
            "type": "object",
            "additionalProperties": {"type": ["string", "integer", "null"]},
        },
        "abilities": {"type": "object", "additionalProperties": text},
    }
    return Draft202012Validator({"type": "object", "required": ["game"], "properties": properties})
