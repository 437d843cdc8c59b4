"""Lays out a new game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from facedown.engine.chance import Chance
from facedown.engine.errors import SetupError, suggest
from facedown.engine.grid import bits
from facedown.engine.kit import Kit
from facedown.engine.operations.pieces import equip
from facedown.engine.operations.tiles import show_owners
from facedown.engine.position import put_faces
from facedown.engine.program import BEGIN, Rules
from facedown.engine.seating import Teaming
from facedown.engine.state import State
from facedown.engine.tile import EMPTY
from facedown.engine.zones import Layout, Region


def lay_out(
    rules: Rules,
    players: int | None,
    teams: Teaming,
    seed: int,
    abilities: Sequence[Sequence[str]] | None = None,
) -> State:
    """A dealt game on which no step has run yet."""
    state, kit = _empty_table(rules, players, teams, not abilities).copy(), rules.kit
    state.chance.seed = seed
    faces = state.deal.draw(state.chance)
    if kit.zones:
        faces = _fill_zones(state, faces)
    size = min(kit.grid.size, len(faces))
    state._faces[:size] = faces[:size]
    state.occupied |= (1 << size) - 1
    if kit.stacks:
        piles = split_evenly(faces[size:], kit.stacks)
        for stack, pile in zip(state.layout.stacks, piles, strict=True):
            put_faces(state, stack, pile[::-1])
    if abilities:
        for side in range(len(state.seats)):
            _equip_with(state, side, abilities[side % len(abilities)])
    return state


def _equip_with(state: State, side: int, ids: Sequence[str]) -> None:
    known = state.rules.abilities
    for name in ids:
        if name not in known:
            raise SetupError(f"This game has no ability '{name}'.{suggest(name, known)}")
        equip(state, side, known[name])


def _fill_zones(state: State, faces: list[int]) -> list[int]:
    """Give each zone what it `holds`, in the order written, and return the other faces."""
    shares, faces = share_out(state.rules.kit, state.layout, faces, state.chance)
    for region, taken in shares.items():
        put_faces(state, region, taken)
        for cell in bits(state.occupied & region.cells) if region.zone.seen_by == "all" else ():
            state.turn_up(cell)
        show_owners(state, region.cells)
    state.triggered, state.changed = len(state.log), 0
    state.laid_open = state.showing & ~state.layout.grounded
    return faces


def share_out(
    kit: Kit, layout: Layout, faces: list[int], chance: Chance
) -> tuple[dict[Region, list[int]], list[int]]:
    """What each zone starts with, and the faces that no zone takes."""
    if aside := [face for region in layout.declared for _, face in region.zone.fixed]:
        # Taking the first copy of each would leave the other copies late in the order.
        faces = chance.shuffle([*(Counter(faces) - Counter(aside)).elements()])
    shares = {}
    for zone in kit.zones.values():
        for region in layout.of_zone(zone.name) if zone.holds or zone.fixed else ():
            taken: list[int] = []
            if zone.holds:
                room = region.size - len(zone.fixed)
                # Both are shuffled again, or the order of one would tell of the other.
                taken, faces = map(chance.shuffle, zone.holds.split(faces, room))
            shares[region] = _round_the_fixed(region, taken, layout) if zone.fixed else taken
    return shares, faces


def _round_the_fixed(region: Region, others: list[int], layout: Layout) -> list[int]:
    fixed, rest = fixed_in(region, layout), iter(others)
    return [fixed[cell] if cell in fixed else next(rest, EMPTY) for cell in bits(region.cells)]


def fixed_in(region: Region, layout: Layout) -> dict[int, int]:
    """By cell: the faces that always start there."""
    zone, sides = region.zone, len(layout.areas)
    return {region.first + (zone.index(place, sides) or 0): face for place, face in zone.fixed}


@lru_cache(maxsize=16)
def _empty_table(rules: Rules, players: int | None, teams: Teaming, equipped: bool) -> State:
    table = State(rules, rules.players.seat(players, teams), Chance(0))
    table.moves, table.dealt_as_usual = (BEGIN,), True
    for region in table.layout.tallies:
        ground = [region.zone.ground or 0] * region.size
        put_faces(table, region, ground, ~0 if region.zone.seen_by == "all" else 0)
    for side in range(len(table.seats)) if equipped else ():
        _equip_with(table, side, _loadout(rules.loadouts, side))
    return table


def split_evenly(faces: Sequence[int], stacks: int) -> tuple[tuple[int, ...], ...]:
    """Stacks as even as possible, the earlier ones taking the extras."""
    return tuple(tuple(faces[stack::stacks]) for stack in range(stacks))


def _loadout(loadouts: Mapping[str, tuple[str, ...]], side: int) -> list[str]:
    return [choices[side % len(choices)] for choices in loadouts.values()]
