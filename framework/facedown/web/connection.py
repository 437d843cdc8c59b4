"""One WebSocket: who it is, what it may ask, and how much."""

import asyncio
import json
import time
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from facedown.engine.errors import FacedownError, IllegalMove, MalformedMove
from facedown.engine.kit import Json
from facedown.table.saves import SaveInUse
from facedown.web.limits import Full
from facedown.web.open_tables import OpenTables
from facedown.web.room import Room
from facedown.web.screen import Screen, message
from facedown.web.seating import introduce

MAX_MESSAGE = 1024
MESSAGES_A_SECOND, BURST = 30, 120
_JOIN_SECONDS = 10
REFUSED = 4403
"""The close code after which a screen should not try again."""
_FLOODED, _TRY_AGAIN = 1008, 1013
_FIELDS = {
    "join": ("ticket",),
    "here": ("seen",),
    "move": ("move", "position"),
    "undo": ("position",),
    "introduce": ("seat", "name", "picture"),
    "rematch": (),
}


async def connect(socket: WebSocket) -> None:
    """Serve a screen until it leaves. Its first message must be `join`, with its ticket."""
    tables: OpenTables = socket.app.state.tables
    with suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: it closed while we wrote
        await socket.accept()  # a browser tells its page nothing of a refused handshake
        if tables.sockets >= tables.limits.screens:
            reason = f"This server already has {tables.limits.screens:,} screens."
            return await _turn_away(socket, reason, _TRY_AGAIN)
        tables.sockets += 1
        try:
            return await _serve(socket, tables)
        finally:
            tables.sockets -= 1


async def _serve(socket: WebSocket, tables: OpenTables) -> None:
    try:
        room, screen = await _join(tables, await asyncio.wait_for(_receive(socket), _JOIN_SECONDS))
    except (SaveInUse, Full) as error:
        return await _turn_away(socket, str(error), _TRY_AGAIN)
    except TimeoutError:
        return await _turn_away(socket, "No ticket came.", _TRY_AGAIN)
    except FacedownError as error:
        return await _turn_away(socket, str(error), REFUSED)
    writer = asyncio.create_task(_write(socket, screen))
    try:
        await _read(socket, tables, room, screen)
        await writer
    finally:
        writer.cancel()
        room.screens.discard(screen)
        tables.keep(room.group)
        tables.close_when_idle(room)


async def _join(tables: OpenTables, request: Json) -> tuple[Room, Screen]:
    """The screen may give the marks of what it has `seen`, and of what it has only `received`."""
    found = tables.keys.read(request["ticket"]) if request["type"] == "join" else None
    if found is None:
        raise FacedownError("This link is not valid. Ask the host for a new one.")
    seen = str(request.get("seen", ""))
    room = await tables.room_for(*found, seen)
    screen = await room.join(found[1], str(request.get("received") or seen))
    room.attendance.note_seen(screen.stage.people, seen)
    room.group.is_apart |= found[1][0].isdigit()
    tables.keep(room.group)
    return room, screen


async def _turn_away(socket: WebSocket, reason: str, code: int) -> None:
    await socket.send_text(message("refused", reason=reason))
    await socket.close(code)


async def _write(socket: WebSocket, screen: Screen) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await screen.outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close(_FLOODED)


async def _read(socket: WebSocket, tables: OpenTables, room: Room, screen: Screen) -> None:
    allowance, last = float(BURST), time.monotonic()
    while allowance >= 1:
        try:
            await _carry_out(await _receive(socket), tables, room, screen)
        except FacedownError as error:
            screen.send(message("refused", reason=str(error)))
        now = time.monotonic()
        allowance, last = min(allowance + (now - last) * MESSAGES_A_SECOND, BURST) - 1, now
    screen.send(
        message("refused", reason=f"Too many messages: at most {MESSAGES_A_SECOND} a second.")
    )
    screen.outbox.put_nowait(None)


async def _receive(socket: WebSocket) -> Json:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = received.get("text") or ""
    if len(text) > MAX_MESSAGE:
        raise MalformedMove(f"A message has at most {MAX_MESSAGE} characters.")
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        request: Json = json.loads(text)
        if all(isinstance(request[field], str) for field in _FIELDS[request["type"]]):
            return request
    raise MalformedMove(f"A message is JSON with a 'type' ({', '.join(_FIELDS)}) and its fields.")


async def _carry_out(request: Json, tables: OpenTables, room: Room, screen: Screen) -> None:
    screen.heard_at = time.monotonic()
    match request["type"]:
        case "here":
            screen.is_visible = not request.get("hidden")
            room.attendance.note_seen(screen.stage.people, request["seen"])
            screen.send(message("company", company=room.attendance.company(screen.role)))
        case "introduce":
            await _introduce(request, tables, room, screen)
        case "move":
            await room.play(screen, request["move"], request["position"])
        case "undo":
            await room.undo(screen, request["position"])
        case "rematch":
            await _rematch(tables, room, screen)
        case _:
            raise IllegalMove("This screen has joined already.")


async def _introduce(request: Json, tables: OpenTables, room: Room, screen: Screen) -> None:
    if request["seat"] not in map(str, screen.stage.people):
        raise IllegalMove("That seat is not yours.")
    seat = int(request["seat"])
    await room.reseat(partial(introduce, room, seat, request["name"], request["picture"]))
    tables.keep(room.group)


async def _rematch(tables: OpenTables, room: Room, screen: Screen) -> None:
    """Each screen follows by joining again, once it has shown the result."""
    if room.table.result is None or not screen.stage.people:
        raise IllegalMove("Only a player can ask for a rematch, once the game is over.")
    await tables.rematch(room)
    for each in room.screens:
        each.send(message("company", company=room.attendance.company(each.role)))
