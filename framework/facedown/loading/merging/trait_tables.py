"""`traits` in a patch of tiles: gives them a trait that goes by another, as in aces high."""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.errors import suggest
from facedown.engine.tile import BUILT_IN_TRAITS
from facedown.language.nodes import Map, map_at, nodes_of, shown, slug
from facedown.language.problems import fault
from facedown.language.values import read_one_of

_OTHERS = "else"


def with_trait(
    tiles: Sequence[Map], trait: Any, rule: Map, changes: Mapping[Any, Map]
) -> list[Map]:
    """A tile to which the same patch's `changes` give this trait is an exception, and keeps it."""
    if slug(trait) in BUILT_IN_TRAITS:
        raise fault(trait.place, f"{shown(trait)} cannot go by another trait. Use 'change'.")
    if ("order" in rule) == ("worth" in rule):
        raise fault(trait.place, f"{shown(trait)} needs either an 'order' or a 'worth'.")
    traits = [_traits_of(tile) for tile in tiles]
    by = read_one_of(rule["by"], rule.place, "trait", {n: None for each in traits for n in each})
    exceptions = {slug(art) for art in changes if slug(trait) in _own_traits(changes[art])}
    keys = [None if each["art"] in exceptions else each.get(by) for each in traits]
    if "order" in rule:
        table = _ranks(rule["order"], by, keys)
    else:
        table = _worth(rule["worth"], by, [each[by] for each in traits if by in each])
    values = (None if key is None else table.get(key, table.get(_OTHERS)) for key in keys)
    return [
        tile if value is None else _with_value(tile, trait, value)
        for tile, value in zip(tiles, values, strict=True)
    ]


def _own_traits(fields: Map) -> dict[str, str]:
    return {slug(name): slug(value or "") for name, value in (fields.get("traits") or {}).items()}


def _traits_of(tile: Map) -> dict[str, str]:
    art = slug(tile.get("art") or "") or slug(tile.get("name") or "")
    named = {key: slug(tile.get(key) or "") or art for key in BUILT_IN_TRAITS}
    return {**named, **_own_traits(tile)}


def _ranks(order: Any, by: str, keys: list[str | None]) -> dict[str, Any]:
    """It may name more values than the tiles have, as a misspelt one is missed anyway."""
    ranks: dict[str, Any] = {}
    for rank, value in enumerate(order, 1):
        if slug(value) in ranks:
            raise fault(value.place, f"{shown(value)} is in this order twice.")
        ranks[slug(value)] = nodes_of(rank, value.place)
    for key in keys:
        if key is not None and key not in ranks:
            raise fault(order.place, f"This order lacks the {by} {shown(key)}.")
    return ranks


def _worth(written: Any, by: str, known: list[str]) -> dict[str, Any]:
    for value in written:
        if slug(value) not in (*known, _OTHERS):
            hint = suggest(value, dict.fromkeys(known))
            raise fault(value.place, f"No tile has the {by} {shown(value)}.{hint}")
    return {slug(value): worth for value, worth in written.items()}


def _with_value(tile: Map, trait: Any, value: Any) -> Map:
    old = tile.get("traits") or {}
    name = next((name for name in old if slug(name) == slug(trait)), trait)
    traits = map_at((*old.items(), (name, value)), tile.place)
    return map_at((*tile.items(), ("traits", traits)), tile.place)
