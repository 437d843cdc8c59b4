"""The host's routes for a group: its links, and who has which seat."""

import asyncio
import json
from functools import partial
from urllib.parse import quote

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.web.asking import as_host, body_of
from facedown.web.group import group_id_of
from facedown.web.keys import EVERYONE, SPECTATOR
from facedown.web.room import Room
from facedown.web.seating import give_seat


async def _room_of(request: Request) -> Room:
    """The present game of the group that played the save in the path."""
    return await as_host(request).room(group_id_of(request.path_params["table"]))


async def _links(request: Request) -> Response:
    room, tables = await _room_of(request), as_host(request)
    address = request.app.state.public_address or str(request.base_url).rstrip("/")
    people = ((number, seat) for number, seat in enumerate(room.table.seats) if not seat.bot)
    roles: list[tuple[str, str, int | None]] = [
        (EVERYONE, "Everyone on one device", None),
        *((room.group.role_of(number), seat.name, number) for number, seat in people),
        (SPECTATOR, "Spectators", None),
    ]

    def link(role: str, label: str, seat: int | None) -> Json:
        ticket = tables.keys.ticket(room.group.id, role)
        url = f"{address}/#table={quote(ticket)}"
        code = segno.make(url).svg_data_uri(scale=4, light="#fff")
        return {
            "role": role,
            "seat": seat,
            "label": label,
            "ticket": ticket,
            "url": url,
            "qr": code,
        }

    return JSONResponse(
        {
            "table": room.group.id,
            "links": await asyncio.to_thread(lambda: [link(*role) for role in roles]),
            "seats": room.attendance.company(SPECTATOR)["seats"],
            "bots": list(tables.library.registry.bots()),
            "is_over": room.table.result is not None,
            "apart": room.group.is_apart,
            "reachable": request.app.state.public_address is not None,
        }
    )


async def _give_seat(request: Request) -> Response:
    room = await _room_of(request)
    try:
        to = json.loads(await body_of(request))["to"] + ""
    except (ValueError, RecursionError, LookupError, TypeError):
        raise SetupError("The request does not say to whom the seat goes.") from None
    await room.reseat(partial(give_seat, room, request.path_params["seat"], to))
    as_host(request).keep(room.group)
    return await _links(request)


ROUTES = (
    Route("/api/tables/{table}/links", _links),
    Route("/api/tables/{table}/seats/{seat:int}", _give_seat, methods=["POST"]),
)
