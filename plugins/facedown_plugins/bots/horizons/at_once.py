"""Where the sides choose at once, finds how often to make each move, so as not to be read."""

from collections.abc import Hashable, Sequence
from itertools import chain, islice
from math import fsum
from operator import mul

from facedown.plugin import Chance, Node
from facedown_plugins.bots.ability_moves import own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator

_MOST_CASES, _ROUNDS = 32, 100
_FEW_MOVES, _CHOICES_AHEAD = 4, 4  # which risk is worth taking hangs on the choices that are left

Cases = list[tuple[float, ...]]
"""For each thing that the others may choose: the payoff of each move."""


class Mixer:
    """Finds the mix that does best against the worst that the others may choose."""

    def __init__(self, evaluator: Evaluator, effort: Effort, chance: Chance) -> None:
        self._evaluator, self._effort = evaluator, effort
        self._chance, self._at_once = chance, evaluator.study.turn_stats.at_once
        self._worths: dict[Hashable, float] = {}

    def move(self, work: float) -> str:
        """Each as often as its share."""
        mix, left = self.mix(work), self._chance.below(1 << 30) / (1 << 30)
        return next((move for move in mix if (left := left - mix[move]) < 0), [*mix][-1])

    def mix(self, work: float) -> dict[str, float]:
        """By move: its share."""
        root = self._effort.root
        moves, ends = own_moves(root.state), []
        for world in chain([root], islice(self._effort.worlds(work), _MOST_CASES)):
            luck = self._chance.below(1 << 60)
            ends.append([self._after_all(world, move, Chance(luck)) for move in moves])
        ahead = _CHOICES_AHEAD * (len(moves) <= _FEW_MOVES and len(root.state.seats) == 2)
        cases = {tuple(self._worth(end, ahead) for end in case): None for case in ends}
        return dict(zip(moves, _safest_mix([*cases]), strict=True))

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

    def _worth(self, node: Node, ahead: int) -> float:
        """If both sides go on mixing at their best for so many choices."""
        state, after = node.state, self._effort.after
        if not ahead or state.result or state.at not in self._at_once or self._effort.is_used_up:
            return round(self._evaluator.value(Node(state)), 6)
        mine, theirs = self._evaluator.standings(node)
        tiles = (sorted(node.faces[r.first : r.first + r.size]) for r in state.layout.regions)
        key = ahead, state.turn, state.side, mine - theirs, *chain(*tiles)
        if key not in self._worths:
            firsts = [after(node, move) for move in state.moves]
            if len({each.state.moves for each in firsts}) > 1 or not self._is_waiting(firsts[0]):
                return self._worth(node, 0)
            cases = [
                tuple(self._worth(after(first, move), ahead - 1) for move in first.state.moves)
                for first in firsts
            ]
            cases = [*zip(*cases, strict=True)] if state.side == self._evaluator.side else cases
            mix = _safest_mix(cases)
            self._worths[key] = min(_mean(case, mix) for case in cases)
        return self._worths[key]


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
