"""The routes. Keys travel in headers and in links' fragments, so that no log holds one."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute

from facedown.engine.errors import FacedownError
from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset
from facedown.presenting.rulebook import rulebook
from facedown.table.kept_pictures import with_kept_pictures
from facedown.table.saves import SaveInUse
from facedown.web import invitations, lobby, packs, saved_games, setting_up
from facedown.web.art import art_of
from facedown.web.asking import key_of, order_of
from facedown.web.connection import connect
from facedown.web.group import PICTURES
from facedown.web.guard import Guard
from facedown.web.limits import Full
from facedown.web.maker.routes import Maker
from facedown.web.open_tables import OpenTables
from facedown.web.printing import routes as printing
from facedown.web.static_files import BundledFiles, bundled_file

_STATIC = Path(__file__).with_name("static")


def create_app(
    tables: OpenTables,
    featured: lobby.Featured | None = None,
    names: Collection[str] = (),
    public_address: str | None = None,
) -> Starlette:
    """`names` are host names to answer to. `public_address` is what other devices can reach."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        tables.close()

    app = Starlette(
        routes=[
            Route("/", _page),
            Route("/api/lobby", setting_up.show_lobby),
            Route("/api/mixes", setting_up.show_mixes, methods=["POST"]),
            Route("/api/review", setting_up.review_form, methods=["POST"]),
            Route("/api/rules", _rules, methods=["POST"]),
            Route("/api/mix", setting_up.download_mix, methods=["POST"]),
            Route("/api/tables", setting_up.start_game, methods=["POST"]),
            *invitations.ROUTES,
            *saved_games.ROUTES,
            Route("/api/box", _box),
            *printing.ROUTES,
            *packs.ROUTES,
            *Maker().routes(),
            WebSocketRoute("/ws", connect),
            Mount("/static", BundledFiles(directory=_STATIC)),
        ],
        middleware=[Middleware(Guard, names=names, public=public_address)],
        exception_handlers={FacedownError: _refusal, HTTPException: _refusal},
        lifespan=lifespan,
    )
    app.state.tables, app.state.featured, app.state.public_address = (
        tables,
        featured,
        public_address,
    )
    app.state.cards = []
    app.state.run = secrets.token_hex(4)  # by which a page knows that the flags may be new
    return app


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    status = 409 if isinstance(error, SaveInUse | Full) else 400
    return JSONResponse({"error": str(error).encode(errors="replace").decode()}, status)


async def _page(_: Request) -> Response:
    return bundled_file(_STATIC / "index.html")


def _rules_json(ruleset: Ruleset) -> Json:
    sections = [asdict(section) for section in rulebook(ruleset)]
    return {"name": ruleset.name, "description": ruleset.description, "sections": sections}


async def _rules(request: Request) -> Response:
    tables, order = await order_of(request)
    return JSONResponse(_rules_json(await tables.load(order)))


async def _box(request: Request) -> Response:
    """A table's pictures and rules, which are the same whatever has been dealt."""
    tables: OpenTables = request.app.state.tables
    if (found := tables.keys.read(key_of(request))) is None:
        raise HTTPException(403, "This link is not valid. Ask the host for a new one.")
    ruleset = (await tables.room(found[0])).table.ruleset
    art = await asyncio.to_thread(lambda: art_of(with_kept_pictures(ruleset)))
    return JSONResponse({"art": art, "rules": _rules_json(ruleset), "pictures": [*PICTURES]})
