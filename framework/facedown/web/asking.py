"""Who sent a request, and what it holds."""

from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.requests import Request

from facedown.table.menu import Order
from facedown.web.lobby_form import Form, read_form
from facedown.web.open_tables import OpenTables

MAX_BODY = 16 * 1024


def key_of(request: Request) -> str:
    """The host's key, or a ticket."""
    return unquote(request.headers.get("authorization", "").removeprefix("Bearer "))


def as_host(request: Request) -> OpenTables:
    """The tables, for the host alone."""
    tables: OpenTables = request.app.state.tables
    if not tables.keys.is_host(key_of(request)):
        raise HTTPException(
            403, "Only the host can do this. Open the link that 'facedown serve' printed."
        )
    return tables


async def body_of(request: Request, limit: int = MAX_BODY) -> bytes:
    """The body, which is refused as soon as it is longer than `limit` bytes."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"A request has at most {limit:,} bytes.")
    return bytes(body)


async def form_of(request: Request) -> tuple[OpenTables, Form]:
    """The host's filled-in form. The mods that it names will be read afresh."""
    tables = as_host(request)
    form = read_form(await body_of(request), request.app.state.featured)
    await tables.forget_files()
    return tables, form


async def order_of(request: Request) -> tuple[OpenTables, Order]:
    """Like `form_of`, for what needs only the game."""
    tables, form = await form_of(request)
    return tables, form.order
