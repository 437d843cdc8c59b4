"""The server's event loop, which on Windows must outlive a client that hangs up too soon.

There asyncio closes the listening socket when a connection is dropped before it is accepted
(https://github.com/python/cpython/issues/93821). Its selector loop is no way out, as on Windows
that fails beyond 512 sockets.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any

_HUNG_UP = (64, 121, 1236)  # Windows' network name deleted, semaphore timeout, connection aborted


def new_event_loop() -> asyncio.AbstractEventLoop:
    """For `asyncio.Runner`."""
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket) -> asyncio.Future[Any]:
                return asyncio.ensure_future(_next_client(super().accept, listener))

        loop = asyncio.ProactorEventLoop(Proactor())
        loop.set_exception_handler(_report_unless_hung_up)
        return loop
    return asyncio.new_event_loop()


async def _next_client(accept: Callable[[socket], Awaitable[Any]], listener: socket) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if not _has_hung_up(error) or listener.fileno() < 0:
                raise
        await asyncio.sleep(0)  # `accept` can fail without ever waiting


def _report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A task of asyncio's own gets the same error, and would print its traceback."""
    if not _has_hung_up(context.get("exception")):
        loop.default_exception_handler(context)


def _has_hung_up(error: object) -> bool:
    is_reset = isinstance(error, ConnectionResetError | ConnectionAbortedError)
    return is_reset or getattr(error, "winerror", None) in _HUNG_UP
