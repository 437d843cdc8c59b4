"""The host's requests about the lobby's form. Each reads the mods as they are on disk now."""

import asyncio
import json
from contextlib import suppress
from dataclasses import asdict

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from facedown.authoring.sharing.handing_out import hand_out
from facedown.authoring.vetting.offers import offers
from facedown.authoring.vetting.remarks import GAME, Remark, detail_of
from facedown.authoring.vetting.review import review
from facedown.engine.errors import FacedownError
from facedown.engine.kit import Json
from facedown.language.problems import ModError
from facedown.loading.library import Library
from facedown.table.menu import choices
from facedown.table.seats import read_seats
from facedown.web.asking import as_host, form_of
from facedown.web.limits import Full
from facedown.web.lobby import with_faults_in_place
from facedown.web.wording import for_a_browser


async def show_lobby(request: Request) -> Response:
    """The cards."""
    state = request.app.state
    offer = await as_host(request).offer(state.featured)
    state.cards = with_faults_in_place(offer["games"], state.cards)
    return JSONResponse({**offer, "games": state.cards, "run": state.run})


async def show_mixes(request: Request) -> Response:
    """The tiles, abilities and drafts that work in a game."""
    tables, form = await form_of(request)
    library = tables.library.afresh()
    return JSONResponse(await asyncio.to_thread(offers, library, form.order.ruleset))


async def review_form(request: Request) -> Response:
    """The remarks, and the card's settings, by which the page notices that its mod has changed."""
    tables, form = await form_of(request)

    def answer() -> Json:
        library, settings = tables.library.afresh(), None
        with suppress(FacedownError):
            settings = choices(form.as_shown.load(library))
        return {
            "remarks": _worded(review(library, form.order), library),
            "names": [seat.name for seat in read_seats(form.order.seats)],
            "settings": settings,
        }

    return JSONResponse(await asyncio.to_thread(answer))


async def download_mix(request: Request) -> Response:
    """The game as the form has it, in a pack. A header names the file, and the plugins it needs."""
    tables, form = await form_of(request)
    library, order = tables.library.afresh(), form.order
    is_mixed = bool(order.mix.to_json())
    if is_mixed and (refusals := await asyncio.to_thread(review, library, order, warn=False)):
        return await _refused(refusals, library)
    try:
        made = await asyncio.to_thread(hand_out, library, order)
    except ModError as error:
        if is_mixed:
            text = (
                "These settings give a faulty game, which nobody could install. Change them first."
            )
            detail = detail_of(*(problem.message for problem in error.problems))
        else:
            text = "This has a fault, so nobody could install it. Mend its file first."
            detail = detail_of(error)
        return await _refused([Remark(GAME, text, detail, True)], library)
    about = json.dumps({"file": made.file_name, "plugins": [*made.plugins]})
    return Response(made.data, media_type="application/zip", headers={"Facedown-Pack": about})


async def start_game(request: Request) -> Response:
    """Open a table. One that cannot be saved is played all the same, and the host is told why."""
    tables, form = await form_of(request)
    order, featured = form.order, request.app.state.featured
    try:
        ruleset = await tables.load(order)
        table = await asyncio.to_thread(order.table, ruleset, True, featured and featured.seed)
    except Full:
        raise
    except FacedownError:
        library = tables.library.afresh()
        if refusals := await asyncio.to_thread(review, library, order, warn=False):
            return await _refused(refusals, library)
        raise
    pictures = [form.pictures[player] for player in order.lineup(ruleset).players]
    group = tables.admit(table, form.is_apart, pictures)
    failure = table.warning and for_a_browser(table.warning)
    return JSONResponse({"table": group, "save_failure": failure}, 201)


def _worded(remarks: list[Remark], library: Library) -> list[Json]:
    titles = library.titles() if remarks else {}
    return [
        asdict(remark)
        | {"text": for_a_browser(remark.text), "detail": for_a_browser(remark.detail, titles)}
        for remark in remarks
    ]


async def _refused(remarks: list[Remark], library: Library) -> Response:
    worded = await asyncio.to_thread(_worded, remarks, library)
    error = "\n".join(filter(None, (each[part] for each in worded for part in ("text", "detail"))))
    return JSONResponse({"error": error, "remarks": worded}, 400)
