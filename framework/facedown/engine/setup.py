"""Lays out a new game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from facedown.engine.chance import Chance
from facedown.engine.errors import SetupError, suggest
from facedown.engine.piece_operations import equip
from facedown.engine.program import Rules
from facedown.engine.spots import put_faces
from facedown.engine.state import State


def lay_out(
    rules: Rules,
    players: int | None,
    teams: int | None,
    seed: int,
    abilities: Sequence[Sequence[str]] | None = None,
) -> State:
    """A dealt game on which no step has run yet."""
    state, kit = _empty_table(rules, players, teams).copy(), rules.kit
    state.chance.seed = seed
    faces = kit.deal.draw(state.chance)
    size = kit.grid.size
    state._faces[:size], state.occupied = faces[:size], kit.grid.everywhere
    if kit.stacks:
        for stack, pile in zip(
            state.layout.stacks, split_evenly(faces[size:], kit.stacks), strict=True
        ):
            put_faces(state, stack, pile[::-1])
    if rules.abilities or abilities:
        for side in range(len(state.seats)):
            usual = _loadout(rules.loadouts, side)
            for name in abilities[side % len(abilities)] if abilities else usual:
                if name not in rules.abilities:
                    hint = suggest(name, rules.abilities)
                    raise SetupError(f"This game has no ability '{name}'.{hint}")
                equip(state, side, rules.abilities[name])
    return state


@lru_cache(maxsize=16)
def _empty_table(rules: Rules, players: int | None, teams: int | None) -> State:
    return State(rules, rules.players.seat(players, teams), Chance(0))


def split_evenly(faces: Sequence[int], stacks: int) -> tuple[tuple[int, ...], ...]:
    """Stacks as even as possible, the earlier ones taking the extras."""
    return tuple(tuple(faces[stack::stacks]) for stack in range(stacks))


def _loadout(loadouts: Mapping[str, tuple[str, ...]], side: int) -> list[str]:
    return [choices[side % len(choices)] for choices in loadouts.values()]
