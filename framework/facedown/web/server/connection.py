"""One WebSocket: how much it may send, and when it is closed."""

import asyncio
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from facedown.engine.errors import FacedownError, SetupError
from facedown.engine.kit import Json
from facedown.master.messages import Answer, Full, Screen, decode, refusal
from facedown.web.server.threaded_master import ThreadedMaster, encode

MAX_MESSAGE = 1024
MESSAGES_A_SECOND, BURST = 30, 120
_JOIN_SECONDS = 10
_MAX_BACKLOG = 500
REFUSED = 4403
"""The close code after which a screen should not try again."""
_FLOODED, _TRY_AGAIN = 1008, 1013


class _Outbox:
    """What is on its way to a screen, so that one which reads slowly holds up no other."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[str | int] = asyncio.Queue()
        self.is_closed = False

    def send(self, answer: Answer, text: str) -> None:
        self._put(text, _code_after(answer.message) if answer.is_last else None)

    def refuse(self, error: FacedownError, code: int | None = None) -> None:
        """With a `code`, the connection is then closed."""
        self._put(encode(refusal(error)), code)

    def _put(self, text: str, code: int | None) -> None:
        if self.is_closed:
            return
        self._queue.put_nowait(text)
        if code or self._queue.qsize() > _MAX_BACKLOG:  # it has stopped reading, and can reconnect
            self._queue.put_nowait(code or _FLOODED)
            self.is_closed = True

    async def write_to(self, socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: it closed meanwhile
            while isinstance(item := await self._queue.get(), str):
                await socket.send_text(item)
            await socket.close(item)


def _code_after(refused: Json) -> int:
    return _TRY_AGAIN if refused["cause"] == "busy" else REFUSED


async def connect(socket: WebSocket) -> None:
    """Serve a screen until it leaves. Its first message must be `join`, with its ticket."""
    master: ThreadedMaster = socket.app.state.master
    outbox = _Outbox()
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()  # a browser tells its page nothing of a refused handshake
        if master.sockets >= master.limits.screens:
            full = Full(f"This server already has {master.limits.screens:,} screens.")
            outbox.refuse(full, _TRY_AGAIN)
            return await outbox.write_to(socket)
        master.sockets += 1
        writer = asyncio.create_task(outbox.write_to(socket))
        try:
            with master.connected(screen := Screen(), outbox.send):
                await _join(socket, master, screen, outbox)
                await _read(socket, master, screen, outbox)
            await writer
        finally:
            master.sockets -= 1
            writer.cancel()


async def _join(socket: WebSocket, master: ThreadedMaster, screen: Screen, outbox: _Outbox) -> None:
    """A socket has no key, so the master refuses any other message for good."""
    try:
        await master.receive(screen, await asyncio.wait_for(_receive(socket), _JOIN_SECONDS))
    except TimeoutError:
        outbox.refuse(Full("No ticket came."), _TRY_AGAIN)
    except FacedownError as error:
        outbox.refuse(error, REFUSED)


async def _read(socket: WebSocket, master: ThreadedMaster, screen: Screen, outbox: _Outbox) -> None:
    allowance, last = float(BURST), time.monotonic()
    while not outbox.is_closed:
        try:
            await master.receive(screen, await _receive(socket))
        except FacedownError as error:
            outbox.refuse(error)
        now = time.monotonic()
        allowance, last = min(allowance + (now - last) * MESSAGES_A_SECOND, BURST) - 1, now
        if allowance < 1:
            flood = Full(f"Too many messages: at most {MESSAGES_A_SECOND} a second.")
            outbox.refuse(flood, _FLOODED)


async def _receive(socket: WebSocket) -> Json:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = received.get("text") or ""
    if len(text) > MAX_MESSAGE:
        raise SetupError(f"A message has at most {MAX_MESSAGE} characters.")
    return decode(text)
