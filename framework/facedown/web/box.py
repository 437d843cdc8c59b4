"""What a table's screens fetch before they join it. It is the same whatever has been dealt."""

import asyncio
from weakref import WeakKeyDictionary

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset
from facedown.presenting.pictures import addresses
from facedown.presenting.pictures.art import art_of
from facedown.presenting.rulebook import rules_json
from facedown.table.kept_pictures import with_kept_pictures
from facedown.table.table import Table, missing_media
from facedown.web.asking import key_of
from facedown.web.group import PICTURES
from facedown.web.media import media_response
from facedown.web.open_tables import OpenTables

_art: WeakKeyDictionary[Ruleset, Json] = WeakKeyDictionary()


async def _table_of(request: Request) -> Table:
    tables: OpenTables = request.app.state.tables
    if (found := tables.keys.read(key_of(request))) is None:
        raise HTTPException(403, "This link is not valid. Ask the host for a new one.")
    return (await tables.room(found[0])).table


async def _art_of(ruleset: Ruleset) -> Json:
    if ruleset not in _art:
        _art[ruleset] = await asyncio.to_thread(lambda: art_of(with_kept_pictures(ruleset)))
    return _art[ruleset]


async def _box(request: Request) -> Response:
    table = await _table_of(request)
    box = {"art": await _art_of(table.ruleset), "rules": rules_json(table.ruleset)}
    return JSONResponse({**box, "pictures": [*PICTURES], "missing": missing_media(table)})


async def _file(request: Request) -> Response:
    """A ticket opens the files of its table's box, and the host's key those of the lobby."""
    state = request.app.state
    if state.tables.keys.is_host(key_of(request)):
        return media_response(addresses.file_named_in(state.cards, request.path_params["name"]))
    return media_response(
        addresses.file_named_in(
            await _art_of((await _table_of(request)).ruleset), request.path_params["name"]
        )
    )


ROUTES = (Route("/api/box", _box), Route(addresses.ROUTE, _file))
