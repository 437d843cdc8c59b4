"""One WebSocket: who it is, what it may ask, and how much."""

import asyncio
import json
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from facedown.engine.errors import FacedownError, IllegalMove, MalformedMove
from facedown.engine.kit import Json
from facedown.web.open_tables import OpenTables
from facedown.web.room import Room, Screen, message

MAX_MESSAGE = 1024
MESSAGES_A_SECOND, BURST = 30, 120
_JOIN_SECONDS = 10
REFUSED = 4403
"""The close code after which a screen should not try again."""
_FLOODED = 1008
_FIELDS = {"join": ("ticket",), "move": ("move", "position"), "undo": ("position",), "rematch": ()}


async def connect(socket: WebSocket) -> None:
    """Serve a screen until it leaves. Its first message must be `join`, with its ticket."""
    tables: OpenTables = socket.app.state.tables
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: it closed while we wrote
        try:
            request = await asyncio.wait_for(_receive(socket), _JOIN_SECONDS)
            found = tables.keys.read(request["ticket"]) if request["type"] == "join" else None
            if found is None:
                raise FacedownError("This link is not valid. Ask the host for a new one.")
            room = await tables.room(found[0])
            screen = await room.join(found[1])
        except (FacedownError, TimeoutError) as error:
            await socket.send_text(message("refused", reason=str(error) or "No ticket came."))
            return await socket.close(REFUSED)
        writer = asyncio.create_task(_write(socket, screen))
        try:
            await _read(socket, tables, room, screen)
            await writer
        finally:
            writer.cancel()
            room.screens.discard(screen)
            tables.close_when_idle(found[0])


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
    match request["type"]:
        case "move":
            await room.play(screen, request["move"], request["position"])
        case "undo":
            await room.undo(screen, request["position"])
        case "rematch":
            await _rematch(tables, room, screen)
        case _:
            raise IllegalMove("This screen has joined already.")


async def _rematch(tables: OpenTables, room: Room, screen: Screen) -> None:
    """A player may ask for one rematch of a finished game, and every screen follows."""
    async with room.lock:
        if room.table.result is None or not screen.stage.people:
            raise IllegalMove("Only a player can ask for a rematch, once the game is over.")
        if room.successor is None:
            room.successor = tables.admit(await asyncio.to_thread(room.table.again))
        for each in room.screens:
            each.send(message("rematch", ticket=tables.keys.ticket(room.successor, each.role)))
