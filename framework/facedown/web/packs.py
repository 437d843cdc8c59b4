"""The lobby's routes for packs, which are the host's alone."""

import asyncio
import threading
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown.authoring.sharing.holdings import installed
from facedown.authoring.sharing.installing import install
from facedown.authoring.sharing.removal import NeedsConsent, uninstall
from facedown.engine.kit import Json
from facedown.language.nodes import one_line, printable
from facedown.loading.packs.archive import MAX_BYTES
from facedown.web.asking import as_host, body_of

_ONE_AT_A_TIME = threading.Lock()


async def _list(request: Request) -> Response:
    as_host(request)
    folders = await asyncio.to_thread(installed)
    return JSONResponse({"installed": [*map(one_line, folders.values())], "most_bytes": MAX_BYTES})


async def _install(request: Request) -> Response:
    library = as_host(request).library
    data = await body_of(request, MAX_BYTES)
    name = PureWindowsPath(one_line(request.query_params.get("name", ""))).name[-100:]

    def work(force: bool) -> Json:
        mod, lines = install(library, data, Path(name or "pack.zip"), force)
        return {"id": mod.id, "lines": [*map(printable, lines)]}

    return await _with_consent(request, work)


async def _uninstall(request: Request) -> Response:
    library, mod_id = as_host(request).library, request.path_params["id"]
    return await _with_consent(
        request, lambda force: {"lines": [*map(printable, uninstall(library, mod_id, force))]}
    )


async def _with_consent(request: Request, work: Callable[[bool], Json]) -> Response:
    """409 lists what it would cost. The page then asks the host, and sends `force`."""

    def in_turn() -> Json:
        with _ONE_AT_A_TIME:
            return work(request.query_params.get("force") == "true")

    try:
        return JSONResponse(await asyncio.to_thread(in_turn))
    except NeedsConsent as doubt:
        return JSONResponse(
            {"lines": [*map(printable, doubt.reasons)], "action": doubt.action}, 409
        )


ROUTES = [
    Route("/api/packs", _list),
    Route("/api/packs", _install, methods=["POST"]),
    Route("/api/packs/{id}", _uninstall, methods=["DELETE"]),
]
