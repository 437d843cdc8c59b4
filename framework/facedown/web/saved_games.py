"""The host's routes for saves: list, name and delete them, and ask why one failed."""

import asyncio
import json
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.loading.registry import Registry
from facedown.presenting.pictures.miniature import miniature
from facedown.presenting.save_summary import summary_of
from facedown.table.save_folder import SavedGame, id_of, name_save, save_paths, saved_games
from facedown.table.saves import SaveInUse
from facedown.web.asking import as_host, body_of
from facedown.web.deleting import delete_game
from facedown.web.group import Group, group_id_of
from facedown.web.wording import for_a_browser

PAGE = 12


async def _list(request: Request) -> Response:
    """One `page` of the saves that hold every word of `find`, and are as `show` says."""
    tables, query = as_host(request), request.query_params
    page = query.get("page", "0")
    if not (page.isascii() and page.isdigit() and len(page) < 7):
        raise SetupError("A page is a number from 0 up.")
    words, show = query.get("find", "").casefold().split(), query.get("show", "")

    def is_wanted(game: SavedGame) -> bool:
        text = f"{game.title} {game.id}".casefold()
        is_shown = show != ("unfinished" if game.finished else "finished")
        return is_shown and all(word in text for word in words)

    def answer() -> Json:
        total = len(save_paths())
        games = filter(is_wanted, saved_games(finished=True))
        found = [*islice(games, int(page) * PAGE, (int(page) + 1) * PAGE + 1)]
        return {
            "saves": [_described(game, tables.library.registry) for game in found[:PAGE]],
            "has_more": len(found) > PAGE,
            "total": total,
            "pages": ceil(total / PAGE),
        }

    unsaved = [
        {
            "table": room.group.id,
            "game": room.table.ruleset.name,
            "players": [seat.name for seat in room.table.seats],
            "cause": for_a_browser(room.table.warning),
        }
        for room in tables.open_rooms().values()
        if room.table.warning
    ]
    return JSONResponse({**await asyncio.to_thread(answer), "unsaved": unsaved})


def _described(game: SavedGame, registry: Registry) -> Json:
    summary, group = summary_of(game.path, registry), Group.read(group_id_of(game.path.stem))
    return {
        **{key: getattr(game, key) for key in ("id", "name", "game", "players", "turn", "when")},
        **{key: getattr(summary, key) for key in ("options", "score", "verdict")},
        "fault": for_a_browser(summary.fault),
        "missing": summary.missing,
        "picture": None if summary.fault else miniature(summary.figures, summary.back),
        "has_a_rematch": group.save_of(group.game) != game.path,
    }


async def _save_of(request: Request) -> Path:
    for path in await asyncio.to_thread(save_paths):
        if id_of(path) == request.path_params["save"]:
            return path
    raise SetupError("This save is gone.")


async def _name(request: Request) -> Response:
    as_host(request)
    try:
        name = json.loads(await body_of(request))["name"] + ""
    except (ValueError, RecursionError, LookupError, TypeError):
        raise SetupError("The request has no name.") from None
    return JSONResponse({"name": await asyncio.to_thread(name_save, await _save_of(request), name)})


async def _delete(request: Request) -> Response:
    tables = as_host(request)
    save = await _save_of(request)
    group = tables.group(group_id_of(save.stem))
    try:
        await tables.while_closed(save.stem, partial(delete_game, save, group))
    except SaveInUse:
        raise SaveInUse("Somebody has this game open. Delete it once they have left.") from None
    return JSONResponse({})


async def _failure(request: Request) -> Response:
    rooms = as_host(request).open_rooms().values()
    causes = (r.table.warning for r in rooms if r.group.id == request.path_params["table"])
    return JSONResponse({"cause": next(map(for_a_browser, filter(None, causes)), None)})


ROUTES = (
    Route("/api/saves", _list),
    Route("/api/saves/{save}/name", _name, methods=["POST"]),
    Route("/api/saves/{save}/delete", _delete, methods=["POST"]),
    Route("/api/tables/{table}/save-failure", _failure),
)
