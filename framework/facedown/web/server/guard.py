"""Keeps other sites out: checks Host and Origin, and sets the pages' security policy."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "connect-src 'self'{sockets}; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """A Host must be an IP address or one of `names`, which stops DNS rebinding."""

    def __init__(self, app: ASGIApp, names: Collection[str], public: str | None = None) -> None:
        """`public` is the address in links. A proxy there may pass on a Host of its own choice."""
        self._app, self._names = app, {"localhost", *map(str.lower, names)}
        self._public = [public] if public else []
        self._names.update(urlsplit(each).hostname or "" for each in self._public)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        origins = [f"http://{host}", f"https://{host}", *self._public]

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent, sockets = MutableHeaders(scope=message), _sockets_of(origins)
                for name, value in _HEADERS.items():  # a printout brings a policy of its own
                    sent.setdefault(name, value.format(sockets=sockets))
            await send(message)

        if not self._is_ours(host):
            reason = (
                "This server does not answer to that host name. Its host can name it with --url."
            )
        elif headers.get("origin", origins[0]) not in origins:
            reason = "Requests from other sites are refused."
        else:
            return await self._app(scope, receive, send_with_policy)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008, "reason": reason})
        return await JSONResponse({"error": reason}, 403)(scope, receive, send)

    def _is_ours(self, host: str) -> bool:
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or parts.username is not None or parts.port == 0:
                return False
            return parts.hostname in self._names or bool(ipaddress.ip_address(parts.hostname or ""))
        except ValueError:
            return False


def _sockets_of(origins: list[str]) -> str:
    """An older Safari does not count these as 'self'. A policy cannot name an IPv6 address."""
    named = (origin for origin in dict.fromkeys(origins) if "[" not in origin)
    return "".join(f" ws{origin.removeprefix('http')}" for origin in named)
