"""The routes, all for the host alone. Their work is done on threads, so that tables play on."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown.authoring.maker.album import Album
from facedown.authoring.maker.design import read_face
from facedown.authoring.maker.intake import from_sheet, from_text, photo_face
from facedown.authoring.maker.project import ChangedElsewhere, EditedByHand, Project, folder_of
from facedown.authoring.sharing.packing import pack
from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import one_line
from facedown.loading.files.sheets import MAX_SHEET_BYTES
from facedown.loading.library import Library
from facedown.loading.media.kinds import MOST_BYTES
from facedown.web.asking import as_host, body_of
from facedown.web.maker.answers import games_for, overview, state_of

_MAX_DRAFT_BYTES = 1024 * 1024

Handler = Callable[[Request], Awaitable[Response]]


class Maker:
    """The handlers of one server."""

    def __init__(self) -> None:
        self._changing, self._trying = asyncio.Lock(), asyncio.Lock()

    def routes(self) -> list[Route]:
        """Those under /api/maker."""
        handlers: dict[tuple[str, str], Handler] = {
            ("GET", ""): self._overview,
            ("POST", "/sheet"): self._sheet,
            ("POST", "/text"): self._text,
            ("GET", "/{token}"): self._open,
            ("POST", "/{token}/draft"): self._edit,
            ("POST", "/{token}/photo"): self._photo,
            ("POST", "/{token}/picture"): self._picture,
            ("GET", "/{token}/games"): self._games,
            ("POST", "/{token}/store"): self._store,
            ("POST", "/{token}/revert"): self._revert,
            ("POST", "/{token}/delete"): self._delete,
            ("GET", "/{token}/pack"): self._pack,
        }
        return [
            Route(f"/api/maker{path}", _for_the_host(handler), methods=[method])
            for (method, path), handler in handlers.items()
        ]

    async def _overview(self, _: Request) -> Response:
        async with self._changing:
            return JSONResponse(await asyncio.to_thread(overview))

    async def _sheet(self, request: Request) -> Response:
        data = await body_of(request, MAX_SHEET_BYTES)
        return JSONResponse(asdict(await asyncio.to_thread(from_sheet, data, _file_name(request))))

    async def _text(self, request: Request) -> Response:
        text = (await body_of(request, MAX_SHEET_BYTES)).decode(errors="replace")
        return JSONResponse(asdict(await asyncio.to_thread(from_text, text)))

    async def _open(self, request: Request) -> Response:
        return await self._change(request, lambda _: None)

    async def _edit(self, request: Request) -> Response:
        sent = await _object_of(request)
        return await self._change(
            request,
            lambda project: project.edit(
                sent.get("draft"), sent.get("revision"), str(sent.get("writer"))
            ),
        )

    async def _photo(self, request: Request) -> Response:
        album, data = _album(request), await body_of(request, MOST_BYTES)
        photo = await asyncio.to_thread(album.add, data)
        return JSONResponse(photo_face(photo, _file_name(request)), 201)

    async def _picture(self, request: Request) -> Response:
        album, sent = _album(request), await _object_of(request)
        read = album.whole if sent.get("whole") else album.cropped
        picture = await asyncio.to_thread(read, read_face(sent.get("face")))
        return Response(picture, media_type="image/jpeg")

    async def _games(self, request: Request) -> Response:
        async with self._trying:
            design, library = (await self._project(request)).design, _own_library(request)
            return JSONResponse(await asyncio.to_thread(games_for, design, library))

    async def _store(self, request: Request) -> Response:
        way, library = (await _object_of(request)).get("way"), _own_library(request)
        answer = await self._change(
            request,
            lambda project: project.store(
                library, overwrite=way == "overwrite", as_copy=way == "leave"
            ),
        )
        await as_host(request).forget_files()
        return answer

    async def _revert(self, request: Request) -> Response:
        return await self._change(request, Project.revert)

    async def _delete(self, request: Request) -> Response:
        way, library = (await _object_of(request)).get("way"), _own_library(request)
        await self._change(
            request,
            lambda project: project.delete(
                library, overwrite=way == "overwrite", keep_mod=way == "leave"
            ),
        )
        await as_host(request).forget_files()
        return JSONResponse({})

    async def _pack(self, request: Request) -> Response:
        if (mod := (await self._project(request)).mod) is None:
            raise SetupError("Save the game first.")
        packed = await asyncio.to_thread(pack, _own_library(request), str(mod.path))
        return Response(packed.data, media_type="application/zip")

    async def _project(self, request: Request) -> Project:
        async with self._changing:
            return await asyncio.to_thread(Project, request.path_params["token"])

    async def _change(self, request: Request, change: Callable[[Project], None]) -> Response:
        """Answers with the project as it is afterwards."""

        def work() -> Json:
            change(project := Project(request.path_params["token"]))
            return state_of(project)

        try:
            async with self._changing:
                state = await asyncio.to_thread(work)
        except (ChangedElsewhere, EditedByHand) as conflict:
            raise HTTPException(409, str(conflict)) from None
        # As ASCII, since half of an emoji that a page has cut off has no UTF-8.
        return Response(json.dumps(state), media_type="application/json")


def _for_the_host(handler: Handler) -> Handler:
    async def guarded(request: Request) -> Response:
        as_host(request)
        return await handler(request)

    return guarded


async def _object_of(request: Request) -> Json:
    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        sent = json.loads(await body_of(request, _MAX_DRAFT_BYTES), parse_constant=refuse)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise SetupError("The request is not a JSON object.")
    return sent


def _album(request: Request) -> Album:
    return Album(folder_of(request.path_params["token"]))


def _file_name(request: Request) -> str:
    return one_line(request.query_params.get("name", ""))


def _own_library(request: Request) -> Library:
    """One that keeps no table waiting, and sees the files as they are now."""
    return as_host(request).library.afresh()
