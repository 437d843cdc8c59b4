"""Warnings on tiles that load, but are probably not what their author meant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_high
from typing import Any

from facedown.authoring.checking.near_misses import NearMisses
from facedown.engine.kit import Kit
from facedown.language.formula_terms import parts_written
from facedown.language.nodes import Map, Text, as_integer, one_line, shown, slug
from facedown.language.problems import Problem
from facedown.loading.building.options import substitute
from facedown.loading.ruleset import Ruleset, compiled_of, document_of

_RULES = (
    "setup",
    "turn",
    "end",
    "abilities",
    "draft",
    "routines",
    "dice",
    "deal",
    "round",
    "pass_over",
    "zones",
)
_PROSE = ("text", "prompt", "say", "id")

Uses = dict[str, list[Text]]
"""For each name, the places where tiles have it."""


def tile_slips(ruleset: Ruleset) -> list[Problem]:
    """Misspelt traits and values, names that merge, and types that do nothing."""
    document, kit = document_of(ruleset), ruleset.rules.kit
    options = compiled_of(ruleset).options
    tiles = [tile for tile in substitute(document["tiles"], options) if _copies(tile)]
    # A name that a rule uses, or that has a look, is taken as meant.
    meant = {*_names_in([document.get(key) for key in _RULES]), *kit.slots, *kit.looks}
    meant.update(choice for option in options.values() for choice in option.choices)
    types = _uses(tile["type"] for tile in tiles if _has(tile, "type"))
    slips = [
        *_misspelt_traits(tiles, meant),
        *_misspelt_arts(tiles, meant),
        *_misspelt("type", types, meant, kit.slots),
        *_misspelt_trait_values(tiles, meant),
        *_merged_arts(tiles),
        *_merged("type", types, "Write it the same way each time."),
        *_merged_traits(tiles),
    ]
    explained = {slip.place for slip in slips}
    return slips + [slip for slip in _idle_types(tiles, kit, meant) if slip.place not in explained]


def _copies(tile: Map) -> int:
    copies = as_integer(tile.get("copies"))
    return 1 if copies is None else copies


def _has(tile: Map, key: str) -> bool:
    return bool(slug(tile.get(key) or ""))


def _art(tile: Map) -> Text:
    written: Text = tile["art" if _has(tile, "art") else "name"]
    return written


def _traits(tile: Map) -> Any:
    return tile.get("traits") or {}


def _names_in(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield from map(slug, (node, *parts_written(node)))
    elif isinstance(node, list):
        for item in node:
            yield from _names_in(item)
    elif isinstance(node, dict):
        yield from _names_in(
            [item for pair in node.items() if pair[0] not in _PROSE for item in pair]
        )


def _uses(written: Iterable[Text]) -> Uses:
    uses: Uses = {}
    for text in written:
        uses.setdefault(slug(text), []).append(text)
    return uses


def _rarest_first(uses: Uses) -> list[str]:
    """Of two that are equally rare, the later is the likelier slip."""
    return sorted(uses, key=lambda name: -len(uses[name]))[::-1]


def _did_you_mean(finding: str, written: Text, other: str, uses: Uses) -> Problem:
    related = tuple({text.place.file: text.place for text in uses.get(other, ())}.values())
    return Problem(written.place, f"{finding} Did you mean {shown(other)}?", related)


def _misspelt_traits(tiles: list[Map], meant: set[str]) -> Iterator[Problem]:
    uses = _uses(key for tile in tiles for key in _traits(tile))
    holders: dict[str, set[int]] = {name: set() for name in uses}
    for number, tile in enumerate(tiles):
        for key in _traits(tile):
            holders[slug(key)].add(number)
    near, doubted = NearMisses(uses), set()
    for name in _rarest_first(uses):
        # A tile that has both shows that they are two things.
        others = [o for o in near.of(name) if o not in doubted and not holders[o] & holders[name]]
        if others and name not in meant:
            doubted.add(name)
            other = max(others, key=lambda other: (other in meant, len(uses[other])))
            for key in uses[name]:
                yield _did_you_mean(f"No rule names the trait {shown(key)}.", key, other, uses)


def _misspelt_arts(tiles: list[Map], meant: set[str]) -> Iterator[Problem]:
    """Whole pairs may be as alike as they please. Only a tile without a partner is in doubt."""
    uses = _uses(_art(tile) for tile in tiles for _ in range(_copies(tile)))
    for name, other in _strays(uses, meant, ()):
        finding = f"No other tile has the art {shown(name)}."
        yield _did_you_mean(finding, uses[name][0], other, uses)


def _misspelt_trait_values(tiles: list[Map], meant: set[str]) -> Iterator[Problem]:
    """Unlike types, these keep their spelling, so 'Red' is not the same as 'red'."""
    by_trait: dict[str, Uses] = {}
    for tile in tiles:
        for key, value in _traits(tile).items():
            if as_integer(value) is None:
                by_trait.setdefault(slug(key), {}).setdefault(one_line(value), []).append(value)
    for trait, uses in by_trait.items():
        yield from _misspelt(trait, uses, meant, ())


def _misspelt(what: str, uses: Uses, meant: set[str], slots: Iterable[str]) -> Iterator[Problem]:
    for name, other in _strays(uses, meant, [*slots, *(name for name in uses if name in meant)]):
        finding = f"No other tile has the {what} {shown(name)}."
        yield _did_you_mean(finding, uses[name][0], other, uses)


def _strays(uses: Uses, meant: set[str], known: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each value that is there once, with a near miss that is `known` or that it could join."""
    near = NearMisses(dict.fromkeys([*uses, *known]))
    # Where most values are there once, as ranks or words may be, one more is no sign of a slip.
    besides_one = sorted(map(len, uses.values()))[1:]
    mostly_shared = bool(besides_one) and median_high(besides_one) > 1
    doubted = set()
    for name in _rarest_first(uses):
        if len(uses[name]) > 1 or name in meant:
            continue
        others = [o for o in near.of(name) if o not in doubted and (mostly_shared or o in known)]
        if others:
            doubted.add(name)
            yield name, max(others, key=lambda other: (other in known, len(uses.get(other, ()))))


def _merged_arts(tiles: list[Map]) -> Iterator[Problem]:
    """An `art` that repeats another tile's name, or its id, asks to be that tile's partner."""
    names = _uses(tile["name"] for tile in tiles if not _has(tile, "art"))
    arts = _uses(tile["art"] for tile in tiles if _has(tile, "art"))
    for art, written in arts.items():
        if art in names:
            asked = (art, names[art][0].lower())
            names[art] += [text for text in written if text.lower() not in asked]
        else:
            names[art] = written
    yield from _merged("art", names, "If they should not match, give one another 'art'.")


def _merged(what: str, uses: Uses, advice: str) -> Iterator[Problem]:
    for name, written in uses.items():
        spellings = Counter(map(one_line, written))
        first = {one_line(text): text for text in reversed(written)}
        usual, *others = sorted(spellings, key=lambda spelling: -spellings[spelling])
        for other in others:
            message = f"{shown(other)} and {shown(usual)} are both the {what} {shown(name)}."
            yield Problem(first[other].place, f"{message} {advice}", (first[usual].place,))


def _merged_traits(tiles: list[Map]) -> Iterator[Problem]:
    for tile in tiles:
        yield from _merged("trait", _uses(_traits(tile)), "Only the last one counts.")


def _idle_types(tiles: list[Map], kit: Kit, meant: set[str]) -> Iterator[Problem]:
    """Only where tiles refresh abilities by their types: elsewhere a type need not do anything."""
    box = kit.in_the_box().values()
    by_type = sum(tile.type in kit.slots for tile in box) * 2 > len(box)
    if not kit.slots or not (by_type or "types_of" in meant):
        return
    idle = "refreshes no ability, and no rule names it."
    advice = f"The abilities' types are: {', '.join(kit.slots)}."
    types = _uses(tile["type"] for tile in tiles if _has(tile, "type"))
    for name, (first, *others) in types.items():
        if name not in meant:
            related = tuple(text.place for text in others)
            yield Problem(first.place, f"The type {shown(first)} {idle} {advice}", related)
    for tile in tiles:
        if not _has(tile, "type") and slug(_art(tile)) not in meant:
            message = f"{shown(tile['name'])} has no 'type', so it {idle} {advice}"
            yield Problem(_art(tile).place, message)
