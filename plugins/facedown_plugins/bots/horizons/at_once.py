"""Through choices that the sides make at once, where a move must be mixed so as not to be read."""

from collections.abc import Hashable, Sequence
from itertools import chain, islice
from math import fsum
from operator import mul
from typing import NamedTuple

from facedown.plugin import Chance, Node
from facedown_plugins.bots.ability_moves import own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.search import Horizon, Position, Search, Ways, Worth

_MOST_CASES, _ROUNDS = 32, 100
_FEW_MOVES, _CHOICES_AHEAD = 4, 4  # which risk is worth taking hangs on the choices that are left

Cases = list[tuple[float, ...]]
"""For each thing that the others may choose: the payoff of each move."""


class Step(NamedTuple):
    """Both sides go on mixing at their best for so many choices."""

    node: Node
    ahead: int


class AtOnce(Horizon[Step]):
    """A way lists what the others may choose, and they choose the worst for the side's mix."""

    def __init__(self, evaluator: Evaluator, effort: Effort, chance: Chance) -> None:
        self._evaluator, self._effort = evaluator, effort
        self._chance, self._at_once = chance, evaluator.study.turn_stats.at_once

    def move(self, work: float) -> str:
        """Each as often as its share."""
        mix, left = self.mix(work), self._chance.below(1 << 30) / (1 << 30)
        return next((move for move in mix if (left := left - mix[move]) < 0), [*mix][-1])

    def mix(self, work: float) -> dict[str, float]:
        """By move: its share."""
        root = self._effort.root
        ways: Ways[Step] = {move: [] for move in own_moves(root.state)}
        ahead = _CHOICES_AHEAD * (len(ways) <= _FEW_MOVES and len(root.state.seats) == 2)
        for world in chain([root], islice(self._effort.worlds(work), _MOST_CASES)):
            luck = self._chance.below(1 << 60)
            for move, way in ways.items():
                way.append((1.0, Step(self._after_all(world, move, Chance(luck)), ahead)))
        return dict(zip(ways, _safest_mix(_cases(Search(self).settled(ways))), strict=True))

    def key(self, step: Step) -> Hashable:
        node, state = step.node, step.node.state
        if not self._goes_on(step):
            return step
        mine, theirs = self._evaluator.standings(node)
        tiles = (sorted(node.faces[r.first : r.first + r.size]) for r in state.layout.regions)
        return step.ahead, state.turn, state.side, mine - theirs, *chain(*tiles)

    def position(self, step: Step) -> Position:
        value = round(self._evaluator.value(Node(step.node.state)), 6)
        return Position((value,), step.ahead if self._goes_on(step) else None)

    def ways(self, step: Step) -> Ways[Step]:
        node, after = step.node, self._effort.after
        firsts = {move: after(node, move) for move in node.state.moves if self._goes_on(step)}
        replies = {first.state.moves for first in firsts.values()}
        if len(replies) != 1 or not all(map(self._is_waiting, firsts.values())):
            return {}
        ways: Ways[Step] = {}
        for move, first in firsts.items():
            for reply in first.state.moves:
                own = move if node.state.side == self._evaluator.side else reply
                ways.setdefault(own, []).append((1.0, Step(after(first, reply), step.ahead - 1)))
        return ways

    def worth(self, position: Position) -> Worth:
        cases = _cases(position.ways)
        mix = _safest_mix(cases)
        return (min(_mean(case, mix) for case in cases),)

    def _goes_on(self, step: Step) -> bool:
        state = step.node.state
        is_left = step.ahead > 0 and not (state.result or self._effort.is_used_up)
        return is_left and state.at in self._at_once

    def _after_all(self, world: Node, move: str, luck: Chance) -> Node:
        """Those who have yet to choose do so by `luck`, which does not know the move."""
        node = self._effort.after(world, move)
        for _ in world.state.seats[1:]:
            if self._is_waiting(node):
                moves = node.state.moves
                node = self._effort.after(node, moves[luck.below(len(moves))])
        return node

    def _is_waiting(self, node: Node) -> bool:
        state = node.state
        return not (node.found or node.is_answer or state.result) and state.at in self._at_once


def _cases(ways: Ways[Position]) -> Cases:
    by_move = [[to.worth[0] for _, to in way] for way in ways.values()]
    return [*dict.fromkeys(zip(*by_move, strict=True))]


def _safest_mix(cases: Cases) -> list[float]:
    """Both sides learn from their regrets, in turn."""
    by_move = [*zip(*cases, strict=True)]
    mine, theirs, total = [0.0] * len(by_move), [0.0] * len(cases), [0.0] * len(by_move)
    for weight in range(_ROUNDS):
        odds = _shares(theirs)
        mine = _regrets(mine, [_mean(row, odds) for row in by_move])
        mix = _shares(mine)
        theirs = _regrets(theirs, [-_mean(case, mix) for case in cases])
        total = [so_far + weight * share for so_far, share in zip(total, mix, strict=True)]
    return _shares(total)


def _regrets(regrets: list[float], payoffs: list[float]) -> list[float]:
    got = _mean(payoffs, _shares(regrets))
    return [max(regret + each - got, 0.0) for regret, each in zip(regrets, payoffs, strict=True)]


def _shares(amounts: list[float]) -> list[float]:
    whole = fsum(amounts)
    return [amount / whole if whole else 1 / len(amounts) for amount in amounts]


def _mean(values: Sequence[float], shares: list[float]) -> float:
    return fsum(map(mul, values, shares))
