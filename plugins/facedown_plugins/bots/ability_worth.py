"""Rates abilities, by trying each in a few imagined positions."""

from contextlib import suppress

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import own_moves
from facedown_plugins.bots.comparison import Comparison
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.study.study import Study

_EFFORT, _MOST_MOVES, _EVERY = 30, 50, 2


def ability_worth(study: Study, name: str) -> float:
    """The mean advantage of using an ability where it can be used."""
    if name not in study.ability_worths:
        chance, positions, total = Chance(0), study.samples[::_EVERY], weights.ANY_USE
        for position in positions:
            with suppress(RuleError):
                total += min(_trial(study, position, name, chance), 2) / len(positions)
        study.ability_worths[name] = total
    return study.ability_worths[name]


def _trial(study: Study, position: Node, name: str, chance: Chance) -> float:
    state, ability = position.state.copy(), study.rules.abilities[name]
    state.grant(state.side, ability)
    state.set_active(state.side, ability.slot, True)
    node, use = Node(state).with_markers(state.markers), f"use {ability.slot}"
    for _ in range(_MOST_MOVES):
        if node.state.result or node.state.turn != state.turn:
            break
        own = own_moves(node.state)
        if use in node.state.moves:
            comparison = Comparison(Evaluator(study, node), Effort(node, weights.MOST_WORK), chance)
            values = comparison.values([use, *(m for m in comparison.moves() if m in own)], _EFFORT)
            return max(values.pop(use) - max(values.values()), 0)
        node = node.after(own[chance.below(len(own))])
    return 0.0
