"""Words the zones that no player is shown by what they hold, as their names would mean nothing."""

from collections.abc import Iterable

from facedown.engine.kit import Kit
from facedown.engine.zones import Zone
from facedown.language.data_flow import words_in
from facedown.language.linker import all_lines
from facedown.language.sides import NamedSides, ZoneCells
from facedown.language.words import Steps


def unnamed_supplies(kit: Kit, words: Iterable[object], setup: Steps) -> set[str]:
    """Tells each of `words` that is such a zone, and gives the zones that no sentence will name.

    Several that are used in play keep their names, or nobody could tell them apart.
    """
    uses: dict[str, list[ZoneCells]] = {z.name: [] for z in kit.zones.values() if not z.shown}
    for word in words:
        if isinstance(word, ZoneCells) and word.zone.name in uses:
            uses[word.zone.name].append(word)
    at_first = {id(w) for line in all_lines(setup) for w in words_in(line.step.given_arguments)}
    others = []
    for name, its in uses.items():
        is_used_once = len(its) == 1 and id(its[0]) in at_first
        if (
            is_used_once
            and _is_a_set(its[0].zone, kit)
            and its[0].whose in (None, NamedSides("all"))
        ):
            its[0].supply = "set"
        else:
            others.append(name)
    if len(others) == 1 and not kit.zones[others[0]].per_side:
        for word in uses[others[0]]:
            word.supply = "spare"
    return {name for name, its in uses.items() if all(word.supply for word in its)}


def _is_a_set(zone: Zone, kit: Kit) -> bool:
    """Whether it starts with so many of every kind of tile."""
    if not (zone.holds and zone.holds.copies) or zone.size or zone.size_per_side:
        return False
    kinds = [{kit.tiles[face].art for face in faces} for faces in zone.holds.alike()]
    return len(zone.holds.faces) == len(kit.tiles) and all(len(arts) == 1 for arts in kinds)
