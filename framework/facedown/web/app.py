"""The routes. Keys travel in headers and in links' fragments, so that no log holds one."""

import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute

from facedown.engine.errors import FacedownError
from facedown.presenting.rulebook import rules_json
from facedown.table.saves import SaveInUse
from facedown.web import box, invitations, lobby, packs, saved_games, setting_up
from facedown.web.asking import order_of
from facedown.web.connection import connect
from facedown.web.guard import Guard
from facedown.web.limits import Full
from facedown.web.maker.routes import Maker
from facedown.web.open_tables import OpenTables
from facedown.web.printing import routes as printing
from facedown.web.static_files import BundledFiles, bundled_file
from facedown.web.wording import for_a_browser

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
            *box.ROUTES,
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
    return JSONResponse({"error": for_a_browser(error).encode(errors="replace").decode()}, status)


async def _page(_: Request) -> Response:
    return bundled_file(_STATIC / "index.html")


async def _rules(request: Request) -> Response:
    tables, order = await order_of(request)
    return JSONResponse(rules_json(await tables.load(order)))
