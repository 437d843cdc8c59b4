"""A mix as the fields of a form: `option:NAME`, `tiles`, `ability:TYPE` and `draft`."""

from collections.abc import Callable
from typing import Any

from facedown.loading.merging.mix import Mix

Fields = dict[str, Any]
OPTION, ABILITY, TILES, DRAFT = "option:", "ability:", "tiles", "draft"


def fields_of(mix: Mix) -> Fields:
    """The fields that are filled in."""
    return {
        **({TILES: mix.tiles} if mix.tiles else {}),
        **({DRAFT: mix.draft} if mix.draft else {}),
        **{ABILITY + slot: name for slot, name in mix.abilities.items()},
        **{OPTION + name: value for name, value in mix.options.items()},
    }


def mix_of(fields: Fields) -> Mix:
    """The inverse of `fields_of`."""

    def named(prefix: str) -> Fields:
        return {k.removeprefix(prefix): v for k, v in fields.items() if k.startswith(prefix)}

    return Mix(named(OPTION), fields.get(TILES, ()), named(ABILITY), fields.get(DRAFT, ()))


def without(fields: Fields, *names: str) -> Fields:
    """The form with these fields left as in the game."""
    return {name: value for name, value in fields.items() if name not in names}


def culprits(fields: Fields, is_bad: Callable[[Fields], object]) -> list[str]:
    """The fields that make a form bad: each whose change alone would mend it, if there are any."""
    if alone := [name for name in fields if not is_bad(without(fields, name))]:
        return alone
    sound: Fields = {}
    for name, value in fields.items():
        if not is_bad({**sound, name: value}):
            sound[name] = value
    return [*without(fields, *sound)]
