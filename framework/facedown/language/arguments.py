"""Sorts what is written under a word into its parameters."""

from collections.abc import Mapping
from typing import Any

from facedown.engine.errors import Place, suggest
from facedown.language.nodes import (
    Map,
    key_place,
    map_at,
    place_of,
    shown,
    text_at,
)
from facedown.language.param import Param, key_of
from facedown.language.problems import Problem, fault
from facedown.language.values import Problems

FIRST_PARAMETER = "_"
"""Stands for a word's first parameter, where a patch has put others beside a bare value."""
WHERE = "in"
WITHIN = {"selector": WHERE, "sides": "among"}
"""By kind of word: the key that says where to look, which other keys beside it narrow down."""


def arguments_of(
    word: str, params: Mapping[str, Param], value: Any, at: Place, problems: Problems
) -> dict[str, Any]:
    """Parameters by key. A bare value, and keys that are no parameter, go to the first one."""
    keys = [key_of(attribute) for attribute in params]
    if value is None or (
        value == {} and not (keys and params[next(iter(params))].gathers == "selector")
    ):
        return {}
    if not keys:
        raise fault(place_of(value, at), f"'{word}' takes nothing, so write it alone.")
    if not isinstance(value, Map) or not value:
        return {keys[0]: value}
    if FIRST_PARAMETER in value:
        value = map_at(
            ((keys[0] if k == FIRST_PARAMETER else k, v) for k, v in value.items()), value.place
        )
    given = {key: item for key, item in value.items() if key in keys}
    others = map_at(((k, item) for k, item in value.items() if k not in keys), value.place)
    gathers = {key: param.gathers for key, param in zip(keys, params.values(), strict=True)}
    narrowed = next((key for key in given if key == WITHIN.get(gathers[key])), None)
    if others and gathers[keys[0]] and keys[0] not in given:
        given[keys[0]] = others
    elif others and narrowed:
        where = text_at(narrowed, key_place(value, narrowed))
        given[narrowed] = map_at(((where, given[narrowed]), *others.items()), value.place)
    else:
        problems += (
            Problem(place_of(key, at), f"'{word}' has no {shown(key)}.{suggest(key, keys)}")
            for key in others
        )
    return given
