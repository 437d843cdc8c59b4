"""Picks the moves that a search begins with."""

from facedown.plugin import Node
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import is_a_blind_choice, uses_in
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.study.looks import ability_at_work
from facedown_plugins.bots.study.study import Study

_MOST_USES = 10  # of one ability in a turn: one that is free and pays must not stall the game


def shortlist(node: Node, study: Study, order: MoveOrder, work: float) -> list[str]:
    """One move of each promise, the rest, and then the abilities.

    With little `work` for a choice that only shows a tile, it trusts the order of the moves.
    """
    state, is_cramped = node.state, work < weights.CRAMPED
    if not state.turn and state.layout.grounded and state.at.asker.is_secret(state):
        return [state.moves[order.salt // 2 % len(state.moves)]]  # a habit of hiding could be read
    is_trusting = is_cramped and study.turn_stats.only_shows(state)
    promises, held = order.moves(node, is_trusting), state.abilities[state.side]
    if is_cramped and ability_at_work(state) in study.looks:
        return [*promises][:1]
    uses = [use for use in uses_in(state) if state.used.count((state.side, use[4:])) < _MOST_USES]
    looks = [use for use in uses if held[use[4:]].id in study.looks]
    others = [use for use in uses if use not in looks]
    if is_trusting and weights.CURIOSITY in promises.values():
        if due := [use for use in looks if not held[use[4:]].token or _seeks(node, order)]:
            return due[:1]
        promises = {move: p for move, p in promises.items() if p > 0}
    if is_trusting and (top := max(promises.values())) > weights.CURIOSITY:
        promises = {move: p for move, p in promises.items() if p == top}
    if looks and (is_trusting or not is_a_blind_choice(node)):
        looks = []
    unlike = {promise: move for move, promise in reversed(promises.items())}
    return [*dict.fromkeys([*reversed(unlike.values()), *promises, *looks, *others])]


def _seeks(node: Node, order: MoveOrder) -> bool:
    hints = order.hints(node)
    return bool(hints.finds) and not hints.has_found()
