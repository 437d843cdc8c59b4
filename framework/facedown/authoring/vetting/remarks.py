"""What is said beside a field."""

from collections.abc import Callable
from dataclasses import dataclass

from facedown.authoring.vetting.fields import OPTION, Fields
from facedown.language.nodes import as_integer, printable
from facedown.loading.building.options import Option
from facedown.loading.ruleset import Ruleset, compiled_of

GAME, PLAYERS, TEAMS = "game", "players", "teams"
"""The fields that are no part of a mix."""


@dataclass(frozen=True)
class Remark:
    """`text` is for a player, and `detail` for whoever wrote the mod."""

    field: str
    text: str
    detail: str = ""
    is_refusal: bool = False


def detail_of(*findings: object) -> str:
    """The first few lines of what was found."""
    lines = dict.fromkeys(line for each in findings for line in str(each).splitlines())
    return printable("\n".join([*lines][:5]))


def option_in(ruleset: Ruleset, field: str) -> Option | None:
    """The option that a field sets, as the game has it."""
    return compiled_of(ruleset).options.get(field.removeprefix(OPTION)) if OPTION in field else None


def nearest_good(
    ruleset: Ruleset, fields: Fields, field: str, is_bad: Callable[[Fields], object]
) -> str:
    """How far a number can go towards the given one, such as "at most 16", if that can be told."""
    option = option_in(ruleset, field)
    bad = as_integer(str(fields[field]))
    if option is None or option.type != "integer" or bad is None:
        return ""
    starts = (n for n in (option.value, option.min, option.max) if isinstance(n, int))
    good = next((n for n in starts if not is_bad({**fields, field: n})), None)
    if good is None:
        return ""
    while abs(bad - good) > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if is_bad({**fields, field: middle}) else (middle, bad)
    return f"at {'most' if good < bad else 'least'} {good:,}"
