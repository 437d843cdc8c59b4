"""All that there is to say of a filled-in form."""

from facedown.authoring.vetting.attempts import Attempts
from facedown.authoring.vetting.refusals import refusals
from facedown.authoring.vetting.remarks import (
    GAME,
    PLAYERS,
    TEAMS,
    Fields,
    Remark,
    detail_of,
    fields_of,
    option_in,
)
from facedown.authoring.vetting.warnings import warnings
from facedown.engine.errors import FacedownError, SetupError
from facedown.loading.library import Library
from facedown.loading.ruleset import Ruleset
from facedown.table.menu import Order

FAULTY = "This game cannot be played until its file is mended."


def review(library: Library, order: Order, *, warn: bool = True) -> list[Remark]:
    """The refusals; or if there are none, and with `warn`, the warnings, which take longer."""
    try:
        attempts = Attempts(library, order.ruleset, len(order.seats), order.teams)
    except FacedownError as error:
        return [Remark(GAME, FAULTY, detail_of(error), True)]
    fields = _changed(attempts.original, fields_of(order.mix))
    seating = _of_seating(attempts.original, order)
    if any(remark.field == PLAYERS for remark in seating):
        return seating
    found = [*seating, *refusals(attempts, fields)]
    return warnings(attempts, fields) if warn and not found else found


def _changed(ruleset: Ruleset, fields: Fields) -> Fields:
    def is_as_usual(field: str) -> bool:
        option = option_in(ruleset, field)
        return option is not None and str(option.value).lower() == str(fields[field]).lower()

    return {field: value for field, value in fields.items() if not is_as_usual(field)}


def _of_seating(ruleset: Ruleset, order: Order) -> list[Remark]:
    field = PLAYERS
    try:
        ruleset.rules.players.seat(len(order.seats), order.teams)
        field = TEAMS
        order.lineup(ruleset)
    except SetupError as error:
        return [Remark(field, str(error), is_refusal=True)]
    return []
