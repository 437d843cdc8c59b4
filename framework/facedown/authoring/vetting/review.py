"""All that there is to say of a filled-in form."""

from facedown.authoring.vetting.attempts import Attempts
from facedown.authoring.vetting.remarks import (
    DRAFT,
    GAME,
    OPTION,
    PLAYERS,
    TEAMS,
    TILES,
    Fields,
    Remark,
    culprits,
    detail_of,
    fields_of,
    nearest_good,
    option_in,
    without,
)
from facedown.authoring.vetting.warnings import warnings
from facedown.engine.errors import FacedownError, SetupError
from facedown.language.forms import listed
from facedown.language.nodes import as_flag, as_integer, slug
from facedown.loading.building.options import Option
from facedown.loading.files.source import title_from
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


def refusals(attempts: Attempts, fields: Fields) -> list[Remark]:
    """None, if the game can be dealt."""
    if not attempts.refusal(fields):
        return []
    found = [
        Remark(field, text, is_refusal=True)
        for field, value in fields.items()
        if (option := option_in(attempts.original, field)) and (text := _misfit(option, value))
    ]
    fields = without(fields, *(remark.field for remark in found))
    if not (cause := attempts.refusal(fields)):
        return found
    blamed = culprits(fields, attempts.refusal)
    if attempts.refusal({}) and all(attempts.refusal(without(fields, f)) for f in fields):
        text = "The game cannot be set up for so many players."
        return [*found, Remark(PLAYERS, text, detail_of(cause), True)]
    for field in blamed:
        # A field that is wrong by itself is explained without the other wrong ones.
        alone = without(fields, *(other for other in blamed if other != field))
        judged = alone if attempts.refusal(alone) else fields
        detail = detail_of(attempts.refusal(judged))
        found.append(Remark(field, _words(attempts, judged, field), detail, True))
    return found


def _misfit(option: Option, value: object) -> str:
    """What is wrong with a value, whatever the rules do with it."""
    if value is None:
        return ""
    if option.type == "integer":
        number = as_integer(str(value))
        fits = number is not None and option.min <= number <= option.max
    elif option.type == "boolean":
        fits = as_flag(str(value).lower()) is not None
    else:
        fits = slug(str(value)) in option.choices
    return "" if fits else _request(option)


def _request(option: Option) -> str:
    if option.type == "integer":
        return f"Type a whole number from {option.min:,} to {option.max:,}."
    return f"Choose {listed(option.choices or ('true', 'false'), 'or')}."


def _words(attempts: Attempts, fields: Fields, field: str) -> str:
    context = " with the other settings" if len(fields) > 1 else ""
    if field == TILES:
        return f"This game cannot be played with these tiles{context.replace('with', 'and')}."
    if field == DRAFT:
        return f"These abilities cannot be drafted in this game{context}."
    if not field.startswith(OPTION):
        return f"This ability does not work in this game{context}."
    option = option_in(attempts.original, field)
    if option is None:
        return f"This game has no setting “{title_from(field.removeprefix(OPTION))}”."
    if fields[field] is None:
        return f"This cannot be left empty. {_request(option)}"
    if limit := nearest_good(attempts.original, fields, field, attempts.refusal):
        return f"With these tiles and settings, this must be {limit}."
    return f"The game cannot be played like this{context}."
