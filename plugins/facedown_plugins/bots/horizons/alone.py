"""As far as a gain that lies several turns away, as if the rivals let their turns pass."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from facedown.plugin import Belief, Chance, Node, RuleError
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line, own_moves, pointed_at
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import FEW_FACES, Outcomes
from facedown_plugins.bots.search import (
    Horizon,
    OutOfReach,
    Position,
    Search,
    Ways,
    Worth,
    worth_of,
)
from facedown_plugins.bots.tables import look_of

_MOST_FORCED = 4
_MOST_EXITS = 12  # with more ways out of a place, no goal is far


def route(
    evaluator: Evaluator,
    effort: Effort,
    chance: Chance,
    work: float,
    belief: Belief,
    is_old: Callable[[Node], bool],
) -> Line:
    """The next moves in a puzzle, or on a marker's way to a gain. Anywhere else there are none."""
    study, state = evaluator.study, effort.root.state
    with suppress(OutOfReach):
        if state.frame:
            return ()
        if study.turn_stats.is_a_puzzle and not belief.scenes:
            return Alone(evaluator, effort, chance, is_old).solution(work * weights.FOR_A_PUZZLE)
        is_a_walk = state.markers and len(state.moves) <= _MOST_EXITS
        if (
            is_a_walk
            and study.turn_stats.can_be_mapped
            and pointed_at(effort.root) & ~study.interchangeable
        ):
            values = Alone(evaluator, effort, chance, is_old).values(work * weights.FOR_A_ROUTE)
            moves = chance.shuffle([*values])
            return (max(moves, key=lambda move: round(values[move], 6)),) if moves else ()
    return ()


class Step(NamedTuple):
    """The first that is found stands for all in which the table looks the same."""

    node: Node
    line: Line
    look: Hashable
    key: Hashable


class Alone(Horizon[Step]):
    """The positions that the side can bring about, the most advanced ones first."""

    def __init__(
        self, evaluator: Evaluator, effort: Effort, chance: Chance, is_old: Callable[[Node], bool]
    ) -> None:
        """To come back to a position that `is_old` is no gain."""
        self._evaluator, self._effort, self._root = evaluator, effort, effort.root
        self._is_old, self._is_open = is_old, evaluator.study.turn_stats.is_open
        self._outcomes = Outcomes(MoveOrder(evaluator.study, chance), effort.after)
        self._headway, self._search = evaluator.headway(self._root), Search(self)
        self._steps: dict[Position, Step] = {}
        self._gains: dict[Position, float] = {}
        self._win: Position | None = None

    def solution(self, work: float) -> Line:
        """Where nothing else has a say: the moves to a win, to a gain, or off the map."""
        place, gains, moves = self._mapped(work), self._gains, list[str]()
        goal = self._win or max(gains, key=gains.__getitem__)
        if gains[goal] <= 0 and (edge := [each for each in gains if each.urgency is not None]):
            goal = max(edge, key=lambda each: each.urgency or 0)
        for move in self._steps[goal].line:  # after the first gain it is worth looking again
            is_ours = self._steps[place].node.state.side == self._evaluator.side
            if not is_ours or (gains[place] > 0 and not self._win):
                break
            moves.append(move)
            place = place.ways[move][0][1]
        return (*moves,)

    def values(self, work: float) -> dict[str, float]:
        """Of the moves, by how soon they lead to a gain. Empty unless one lies further on."""
        start = self._mapped(work)
        self._search.settle()
        values = {move: worth_of(way) for move, way in start.ways.items()}
        further = (each for each in self._gains if each.ways and each is not start)
        return values if any(each.worth[0] > 0 for each in further) else {}

    def _mapped(self, work: float) -> Position:
        has_room, look = self._effort.allowance(work), look_of(self._root, self._evaluator.side)
        start = self._search.at(Step(self._root, (), look, (look, self._root.state.at)))
        while has_room() and not self._win and self._search.grow():
            pass
        return start

    def key(self, step: Step) -> Hashable:
        return step.key

    def position(self, step: Step) -> Position:
        evaluator, node, state = self._evaluator, step.node, step.node.state
        gain = evaluator.headway(node) - self._headway
        counted = 0 if gain > 0 and not state.result and self._is_old(node) else gain
        if not (self._is_open or counted) and state.occupied != self._root.state.occupied:
            raise OutOfReach  # where hidden tiles move, a look at the table tells no position
        is_ours = state.side == evaluator.side or evaluator.study.goals.together
        goes_on = state.moves and is_ours and (self._is_open or gain <= 0)
        position = Position((counted,), gain - weights.DETOUR * len(step.line) if goes_on else None)
        self._steps[position], self._gains[position] = step, counted
        if self._is_open and evaluator.has_won(node):
            self._win = self._win or position
        return position

    def ways(self, step: Step) -> Ways[Step]:
        node, ways = alone(self._evaluator, step.node), {}
        for move in own_moves(node.state):
            with suppress(RuleError):  # it is for the real game to report
                after = self._effort.after(node, move)
                if self._is_open and (after.found or after.die or after.is_uncertain):
                    raise OutOfReach  # the study met no luck, but here is some
                cases = self._outcomes.main_cases(node, move, after, FEW_FACES)
                ways[move] = [(weights.DISCOUNT * p, self._next(step, move, to)) for p, to in cases]
        places = {(*to.node.state.markers.values(),) for way in ways.values() for _, to in way}
        if not (self._is_open or step.line or len(places) > 1):
            raise OutOfReach  # there is no way to choose
        return ways

    def worth(self, position: Position) -> Worth:
        return max((self._gains[position],), super().worth(position))

    def _next(self, origin: Step, move: str, node: Node) -> Step:
        evaluator, is_open = self._evaluator, self._is_open
        for _ in range(0 if is_open else _MOST_FORCED):  # such as a roll, which changes no table
            if len(node.state.moves) == 1 and evaluator.headway(node) <= self._headway:
                node = self._effort.after(alone(evaluator, node), node.state.moves[0])
        look = look_of(node, evaluator.side)
        key: Hashable = look, node.state.at
        if is_open and look == origin.look and node.state.turn == origin.node.state.turn:
            key = node  # a choice that is yet to show
        return Step(node, (*origin.line, move), look, key)


def alone(evaluator: Evaluator, node: Node) -> Node:
    """The same position, but that no rival will have the next turn."""
    if evaluator.study.goals.together or node.state.extra_turn:
        return node
    state = node.state.copy()
    state.play_again()
    return Node(state)
