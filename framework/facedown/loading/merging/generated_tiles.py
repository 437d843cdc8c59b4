"""Spells out a tile entry with `each`, so that a patch can reach every one of its tiles."""

from itertools import product
from math import prod
from string import Template
from typing import Any

from facedown.language.formula_terms import RANGE
from facedown.language.nodes import Map, Seq, Text, as_integer, map_at, seq_at, shown, slug, text_at
from facedown.language.problems import fault
from facedown.loading.files.source import MAX_TILES, too_many_tiles


def generated_tiles(entry: Map) -> list[Map]:
    """One entry for each combination of values; `entry` itself, if it has no `each`."""
    if "each" not in entry:
        return [entry]
    axes = [_choices(trait, values) for trait, values in entry["each"].items()]
    count = prod(map(len, axes))
    if not count:
        raise fault(entry["each"].place, "Each trait under 'each' needs at least one value.")
    if count > MAX_TILES:
        raise too_many_tiles(entry["each"].place, count)
    return [_tile(entry, [item for part in parts for item in part]) for parts in product(*axes)]


def _choices(trait: str, values: Any) -> list[list[tuple[str, Any]]]:
    """For each value: the traits that it gives a tile."""
    values = _numbers_in(values) if isinstance(values, Text) else values
    extras = values if isinstance(values, Map) else dict.fromkeys(values)
    return [[(trait, value), *(more or {}).items()] for value, more in extras.items()]


def _numbers_in(span: Text) -> list[Text]:
    low, *rest = map(as_integer, RANGE.split(span, maxsplit=1))
    if low is None or not rest or rest[0] is None:
        message = f"A list is needed here, or a range such as '1 to 20', not {shown(span)}."
        raise fault(span.place, message)
    numbers = range(low, rest[0] + 1)
    if len(numbers) > MAX_TILES:
        raise too_many_tiles(span.place, len(numbers))
    return [text_at(str(number), span.place) for number in numbers]


def _tile(entry: Map, traits: list[tuple[str, Any]]) -> Map:
    words = {slug(trait).replace("-", "_"): value for trait, value in traits}
    name = _filled(entry["name"], words)
    words["art"] = slug(_filled(entry.get("art") or name, words))
    tile = map_at(((k, _filled(v, words)) for k, v in entry.items() if k != "each"), entry.place)
    own = [(trait, value) for trait, value in traits if slug(trait) != "type"]
    tile["traits"] = map_at((*own, *tile.get("traits", {}).items()), entry.place)
    if "type" in words:
        tile.setdefault("type", words["type"])
    return tile


def _filled(node: Any, words: dict[str, str]) -> Any:
    if isinstance(node, Map):
        return map_at(((key, _filled(value, words)) for key, value in node.items()), node.place)
    if isinstance(node, Seq):
        return seq_at((_filled(item, words) for item in node), node.place)
    return node and text_at(Template(node).safe_substitute(words), node.place)
