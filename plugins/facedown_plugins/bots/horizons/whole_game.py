"""To the end of the game, by every move and every chance, where all sides know the same."""

from collections.abc import Hashable
from typing import NamedTuple

from facedown.plugin import EVERYONE, Chance, Node, State
from facedown_plugins.bots.ability_moves import uses_in
from facedown_plugins.bots.evaluation import Evaluator, share_of
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import Cases, Outcomes
from facedown_plugins.bots.search import Horizon, OutOfReach, Position, Ways, Worth
from facedown_plugins.bots.study.state_keys import Keys
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.tables import table_of

_SOONER = 0.9999  # a win is worth a little less for each move that it takes


class Step(NamedTuple):
    """A position, and the table as its turn found it: None once the turn has changed anything."""

    node: Node
    untouched: str | None


class WholeGame(Horizon[Step]):
    """Each side is a camp, and a position is worth its share of the win.

    It leaves out a turn that changes nothing, and takes a sure gain that keeps the turn.
    """

    def __init__(self, study: Study) -> None:
        self._study, self.keys, self._order = study, Keys(study), MoveOrder(study, Chance(0))

    def key(self, step: Step) -> Hashable:
        if step.node.state.result:
            return self._shares(step.node.state)
        return 2 * self.keys.of(step.node) + (step.untouched is None)

    def position(self, step: Step) -> Position:
        state = step.node.state
        return Position(self._shares(state), None if state.result else state.turn, state.side)

    def _shares(self, state: State) -> Worth:
        together = self._study.goals.together
        return tuple(share_of(state, side, together) for side in range(len(state.seats)))

    def ways(self, step: Step) -> Ways[Step]:
        node, state = step.node, step.node.state
        ways: Ways[Step] = {}
        busy: Ways[Step] = {}
        likeness = self.keys.likeness(node)
        for move in [*self._order.moves(node, False, likeness), *uses_in(state)]:
            outcomes = self._outcomes(node, move, likeness)
            ways[move] = [(_SOONER * odds, _next(step, after)) for odds, after in outcomes]
            if len(outcomes) == 1 and self._is_a_free_gain(node, outcomes[0][1]):
                return {move: ways[move]}
            if not all(_is_idle(step, to) for _, to in ways[move]):
                busy[move] = ways[move]
        return busy or ways

    def _outcomes(self, node: Node, move: str, likeness: list[int]) -> Cases:
        outcomes = Outcomes(self._order).every(node, move, likeness)
        for _, after in outcomes:
            state = after.state
            if (
                after.is_uncertain
                or state.secrets
                or state.peeks
                or any(mark.audience != EVERYONE for mark in state.marks)
                or not after.is_common_knowledge()
            ):
                raise OutOfReach  # one side knows more, or the cases cannot be listed
        return outcomes

    def _is_a_free_gain(self, node: Node, after: Node) -> bool:
        """Whether the mover scores, or can with one more move, and still is to move."""
        side = node.state.side
        if after.found or after.die or after.state.side != side or after.state.result:
            return False
        if after.state.turn == node.state.turn:
            after = after.after([*self._order.moves(after, roughly=False), *after.state.moves][0])
            if after.found or after.die or after.is_uncertain or after.state.side != side:
                return False
        progress = Evaluator(self._study, node).progress
        return after.state.turn != node.state.turn and progress(after) > progress(node)


def _next(step: Step, after: Node) -> Step:
    if after.state.turn != step.node.state.turn:
        return Step(after, table_of(after, after.state.side))
    is_untouched = (
        step.untouched is not None
        and not after.found
        and table_of(after, after.state.side) == step.untouched
    )
    return Step(after, step.untouched if is_untouched else None)


def _is_idle(step: Step, to: Step) -> bool:
    before, after = step.node.state, to.node.state
    is_over = after.turn != before.turn and not after.result
    return is_over and to.untouched == step.untouched and not after.showing & ~before.showing
