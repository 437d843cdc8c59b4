"""Tells moves apart by playing on after each, in the same imagined games."""

from collections.abc import Callable, Sequence

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots.judge import Judge

_HORIZON = 60
_MOST_WORLDS = 16


def best_at_random(
    judge: Judge, moves: Sequence[str], imagine: Callable[[], Node], work: float, chance: Chance
) -> str:
    """The move after which random play goes best."""
    totals = dict.fromkeys(moves, 0.0)
    worlds: list[Node] = []
    plays = 0
    while work > 0:
        if len(worlds) < _MOST_WORLDS:
            worlds.append(imagine())
            work -= 4 * worlds[-1].state.chance.counter
        world, seed = worlds[plays % len(worlds)], chance.below(1 << 60)
        plays += 1
        for move in moves:
            try:
                end, made = world.with_chance(seed).after(move).at_random(Chance(~seed), _HORIZON)
            except RuleError:
                return moves[0]
            totals[move] += judge.progress(Node(end))
            work -= made + 4
    return max(totals, key=totals.__getitem__)
