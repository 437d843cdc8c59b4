"""The moves that a solver tries in a position, each with all that it may lead to."""

from typing import NamedTuple

from facedown.plugin import Chance, Node
from facedown_plugins.bots.ability_moves import uses_in
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import Cases, Outcomes
from facedown_plugins.bots.state_keys import Keys
from facedown_plugins.bots.study import Study


class TooHard(Exception):
    """Some side knows what another does not, or a move has more outcomes than can be listed."""


class Step(NamedTuple):
    """A position, and the table as its turn found it: None once the turn has changed anything."""

    node: Node
    untouched: str | None


Options = dict[str, list[tuple[float, Step]]]


class Expansion:
    """It leaves out a turn that changes nothing, and takes a sure gain that keeps the turn."""

    def __init__(self, study: Study) -> None:
        self._study, self.keys, self._order = study, Keys(study), MoveOrder(study, Chance(0))

    def options(self, step: Step) -> Options:
        """By move. Raises TooHard where the outcomes cannot be listed."""
        node, state = step.node, step.node.state
        options: Options = {}
        busy: Options = {}
        likeness = self.keys.likeness(node)
        for move in [*self._order.moves(node, False, likeness), *uses_in(state)]:
            outcomes = self._outcomes(node, move, likeness)
            if len(outcomes) == 1 and self._is_a_free_gain(node, outcomes[0][1]):
                return {move: [(1.0, _next(step, outcomes[0][1]))]}
            options[move] = [(odds, _next(step, after)) for odds, after in outcomes]
            if not all(_is_idle(step, to) for _, to in options[move]):
                busy[move] = options[move]
        return busy or options

    def _outcomes(self, node: Node, move: str, likeness: list[int]) -> Cases:
        outcomes = Outcomes(self._order).every(node, move, likeness)
        for _, after in outcomes:
            state = after.state
            if (
                after.is_uncertain
                or state.secrets
                or state.peeks
                or not after.is_common_knowledge()
            ):
                raise TooHard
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
        evaluator = Evaluator(self._study, node)
        return after.state.turn != node.state.turn and evaluator.progress(
            after
        ) > evaluator.progress(node)


def table_of(node: Node) -> str:
    """What a turn must change, other than which tiles lie open, so as not to be idle."""
    state = node.state
    pieces = state.markers, state.tracks, state.side_tracks, state.order, state.rounds_done
    return repr((node.known(state.side, -1), pieces, [*map(sorted, state.active)]))


def _next(step: Step, after: Node) -> Step:
    if after.state.turn != step.node.state.turn:
        return Step(after, table_of(after))
    is_untouched = (
        step.untouched is not None and not after.found and table_of(after) == step.untouched
    )
    return Step(after, step.untouched if is_untouched else None)


def _is_idle(step: Step, to: Step) -> bool:
    before, after = step.node.state, to.node.state
    is_over = after.turn != before.turn and not after.result
    return is_over and to.untouched == step.untouched and not after.showing & ~before.showing
