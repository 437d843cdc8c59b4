"""To the end of the turn, by every way on which nothing unknown turns up."""

from contextlib import suppress
from typing import NamedTuple

from facedown.plugin import Node, RuleError
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line, own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.search import Horizon, Position, Search, Ways, worth_of


class Step(NamedTuple):
    """`has_shown` says that a tile turned up on the way. Any other gain is for the usual search."""

    node: Node
    depth: int = 0
    has_shown: bool = False


class FromMemory(Horizon[Step]):
    """For a set that the order of the moves does not hint at. See `hides_its_sets`."""

    def __init__(self, evaluator: Evaluator, effort: Effort) -> None:
        self._evaluator, self._effort, self._root = evaluator, effort, effort.root
        self._progress = evaluator.progress(self._root)
        self._nodes: dict[Position, Node] = {}

    def line(self, work: float) -> Line:
        """Toward the best gain, up to a move that another deal might answer otherwise."""
        search, has_room = Search(self), self._effort.allowance(work)
        position, moves = search.at(Step(self._root)), list[str]()
        while has_room() and search.grow():
            pass
        search.settle()
        while position.ways and position.worth[0] > weights.A_GAIN:
            values = {move: worth_of(way) for move, way in position.ways.items()}
            moves.append(max(values, key=values.__getitem__))
            [(_, position)] = position.ways[moves[-1]]
            if self._nodes[position].is_uncertain:
                break
        return (*moves,)

    def position(self, step: Step) -> Position:
        state, start = step.node.state, self._root.state
        if state.result or (state.turn, state.side) != (start.turn, start.side):
            gain = self._evaluator.progress(step.node) - self._progress if step.has_shown else 0
            position = Position((gain,))
        else:
            position = Position((0.0,), step.depth)
        self._nodes[position] = step.node
        return position

    def ways(self, step: Step) -> Ways[Step]:
        ways = {}
        for move in own_moves(step.node.state):
            with suppress(RuleError):  # it is for the real game to report
                after = self._effort.after(step.node, move)
                if not (after.found or after.die):
                    has_shown = step.has_shown or any(r[0] == "revealed" for r in after.records)
                    ways[move] = [(1.0, Step(after, step.depth + 1, has_shown))]
        return ways
