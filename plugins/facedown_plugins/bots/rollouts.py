"""Looks through the other sides' turns. Each of them plays on what it knows, and on no more."""

from collections.abc import Callable, Mapping
from math import sqrt
from statistics import fmean, pstdev

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.search import Search, hangs_on_the_deal

_RIVALS_EFFORT = 16
_MOST_MOVES, _FEWEST_PLAYS, _CONTENDERS = 60, 4, 6
# To displace the search's favourite, a move must lead it by some standard errors: by one for each
# `_GAP` that the search has it behind, up to `_SURE`.
_GAP, _SURE = 0.01, 2.0


class Rollouts:
    """Plays each move in the same imagined games, and drops those that fall behind."""

    def __init__(self, evaluator: Evaluator, imagine: Callable[[], Node], chance: Chance) -> None:
        self._evaluator, self._study, self._imagine, self._chance = (
            evaluator,
            evaluator.study,
            imagine,
            chance,
        )
        self._to_the_end = evaluator.study.turn_stats.is_short or bool(evaluator.study.rules.round)
        self._work = 0

    def best(self, values: Mapping[str, float], work: float) -> str:
        """The best of some moves, given what a search of this turn alone makes of each."""
        favourite, *others = sorted(values, key=values.__getitem__, reverse=True)[:_CONTENDERS]
        leads: dict[str, list[float]] = {move: [] for move in others}
        try:
            while leads and self._work < work:
                world, seed = self._imagine(), self._chance.below(1 << 60)
                self._work += 4 + world.toil
                usual = self._play(world, favourite, seed)
                for move, lead in [*leads.items()]:
                    if self._work >= work and len(lead) + 1 < _FEWEST_PLAYS:
                        return favourite  # there is no room for enough plays to displace it
                    lead.append(self._play(world, move, seed) - usual)
                    if len(lead) > 2 * _FEWEST_PLAYS and _bound(lead, 1) <= 0:
                        del leads[move]
        except RuleError:
            return favourite  # it is for the real game to report
        margins = {
            move: _bound(lead, -self._errors(values[favourite] - values[move]))
            for move, lead in leads.items()
            if len(lead) >= _FEWEST_PLAYS
        }
        margins = {favourite: 0.0, **margins}
        return max(margins, key=margins.__getitem__)

    def _errors(self, gap: float) -> float:
        """A turn or two says less than a whole round, so it has to be surer."""
        return min(gap / _GAP, _SURE) if self._to_the_end else _SURE

    def _play(self, world: Node, move: str, seed: int) -> float:
        """The value after everyone's next turn, or at the end where that is near."""
        start, chance = world.state, Chance(seed)
        last_turn = start.rules.turn_limit if self._to_the_end else start.turn + len(start.seats)
        node = world.after(move)
        for _ in range(_MOST_MOVES):
            state = node.state
            if state.result or state.turn > last_turn or state.rounds_done != start.rounds_done:
                break
            node = node.after(self._reply(node, chance))
            self._work += 1
        return self._evaluator.value(Node(node.state))

    def _reply(self, node: Node, chance: Chance) -> str:
        if len(node.state.moves) == 1:
            return node.state.moves[0]
        node = node.blurred(chance) if hangs_on_the_deal(node) else node
        search = Search(
            Evaluator(self._study, node), node, _RIVALS_EFFORT / self._study.heft, chance
        )
        moves = search.moves()
        if len(moves) == 1:
            return moves[0]
        values = search.values(moves, None)
        self._work += search.lookahead.work
        return max(values, key=values.__getitem__)


def _bound(samples: list[float], errors: float) -> float:
    """The mean, plus so many standard errors."""
    return fmean(samples) + errors * pstdev(samples) / sqrt(len(samples) - 1)
