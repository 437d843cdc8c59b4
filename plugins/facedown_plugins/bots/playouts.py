"""Looks beyond the turn by playing on. Each side plays on what it knows, and on no more."""

from collections.abc import Sequence
from math import inf

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots import weights
from facedown_plugins.bots.comparison import Comparison, hangs_on_the_deal
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.race import Plans, Race, best_few

_MOST_MOVES = 60


class Playouts:
    """Races some moves through the same imagined games, with the same luck."""

    def __init__(
        self, evaluator: Evaluator, effort: Effort, chance: Chance, is_thoughtful: bool
    ) -> None:
        """The sides play at random, unless it `is_thoughtful`: then each by a small search."""
        self._evaluator, self._effort, self._chance = evaluator, effort, chance
        self._is_thoughtful, self._study = is_thoughtful, evaluator.study
        self._seeds: dict[Node, int] = {}
        self._go_to_the_end = self._study.turn_stats.is_short or bool(self._study.rules.round)

    def race(self, moves: Sequence[str], work: float, slack: float = 0) -> Race[str]:
        """Of as many as can be played a few times. See `Race.run` for `slack`."""
        worlds = self._effort.worlds(work, first=0)
        has_room = self._effort.allowance(work / weights.FEWEST_WORLDS)
        first, results = next(worlds, self._effort.root), dict[str, Plans]()
        for move in moves:
            if len(results) < 2 or has_room():
                results[move] = self._play(first, move)
        race = Race(results)
        race.run(worlds, self._play, slack)
        return race

    def overruling(self, values: dict[str, float], work: float) -> str:
        """The best move by these values of a search, unless another clearly plays better."""
        favourite, *others = best_few(values, weights.PLAYED_OUT)
        race = self.race([favourite, *others], work)
        later = race.values()
        for move in later.keys() & others:
            # The further the search has it behind, the more standard errors it must lead by.
            # A turn or two says less than a whole round, so there it takes the most.
            gap = values[favourite] - values[move] if self._go_to_the_end else inf
            later[move] -= min(gap / weights.AS_GOOD, weights.SURE) * race.error(move, favourite)
        is_sure = race.worlds >= weights.FEWEST_WORLDS
        return max(later, key=later.__getitem__) if is_sure else favourite

    def _play(self, world: Node, move: str) -> Plans:
        seed = self._seeds.setdefault(world, self._chance.below(1 << 60))
        try:
            node = self._effort.after(world, move)
            if self._is_thoughtful:
                return {"": self._evaluator.value(self._played_on(world, node, Chance(seed)))}
            end, made = node.at_random(Chance(seed), _MOST_MOVES)
        except RuleError:
            return {"": -self._evaluator.stake}  # it is for the real game to report
        self._effort.spent += round(made * self._study.heft * 0.6)  # none is copied or judged
        return {"": self._evaluator.progress(Node(end))}

    def _played_on(self, world: Node, node: Node, chance: Chance) -> Node:
        """After everyone's next turn, or at the end where that is near."""
        start = world.state
        last_turn = start.rules.turn_limit if self._go_to_the_end else start.turn + len(start.seats)
        for _ in range(_MOST_MOVES):
            state = node.state
            if state.result or state.turn > last_turn or state.rounds_done != start.rounds_done:
                break
            node = self._effort.after(node, self._reply(node, chance))
        return Node(node.state)

    def _reply(self, node: Node, chance: Chance) -> str:
        if len(node.state.moves) == 1 or self._effort.is_used_up:
            return node.state.moves[0]
        node = node.blurred(chance) if hangs_on_the_deal(node) else node
        effort = Effort(node, weights.RIVALS_EFFORT * weights.FOR_LAST_MOVES)
        comparison = Comparison(Evaluator(self._study, node), effort, chance)
        values = comparison.values(comparison.moves(), weights.RIVALS_EFFORT)
        self._effort.spent += effort.spent
        return max(values, key=values.__getitem__)
