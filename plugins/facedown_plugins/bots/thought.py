"""One decision of a bot: the imagined game at hand, and the ways to think about it."""

from collections.abc import Sequence

from facedown.plugin import Belief, Chance, Node, Sight
from facedown_plugins.bots.drafting import ability_worth
from facedown_plugins.bots.judge import Judge
from facedown_plugins.bots.move_ordering import pointed_at
from facedown_plugins.bots.playouts import best_at_random
from facedown_plugins.bots.routes import route_values
from facedown_plugins.bots.search import Search, hangs_on_the_deal
from facedown_plugins.bots.study import Study
from facedown_plugins.bots.suspicion import as_rivals_would_have_it

_AS_GOOD, _A_GAIN = 0.01, 0.25
_MOVES_FOR_A_LINE = 8


class Thought:
    """It has a seat's sight and belief to go on, and nothing else."""

    def __init__(self, study: Study, sight: Sight, belief: Belief, chance: Chance) -> None:
        self._sight, self._belief, self.chance = sight, belief, chance
        self.is_wary = False
        """Whether it expects rivals to have chosen their hidden tiles well."""
        self.root, self.study = self.imagine(), study
        self.judge = Judge(self.study, self.root)
        if not self.root.state.turn:
            self.judge.ability_worth = ability_worth(self.study)

    def imagine(self) -> Node:
        """Another game that fits the belief."""
        world = self._sight.node(self.chance.below(1 << 60), self._belief)
        return as_rivals_would_have_it(self.judge, world, self.chance) if self.is_wary else world

    def route(self, effort: float) -> str | None:
        """The first move on the way to a distant gain, where it matters which cell is which."""
        if not self.root.state.markers or not pointed_at(self.root) & ~self.study.interchangeable:
            return None
        values = route_values(self.judge, self.root, effort, self.chance)
        return max(self.chance.shuffle([*values]), key=lambda m: round(values[m], 6), default=None)

    def values(
        self, effort: float, among: Sequence[str] = (), reply: float = 0
    ) -> dict[str, float]:
        """What a search makes of each move that is worth a look. See `Lookahead` for `reply`."""
        search = Search(self.judge, self.root, effort, self.chance, reply)
        search.lookahead.needs_worlds |= bool(self._belief.scenes)
        search.lookahead.tries_faces = not (self._belief.assurances or self._belief.scenes)
        moves = among or search.moves()
        return search.values(moves, self.imagine) if len(moves) > 1 else {moves[0]: 0.0}

    def best(self, values: dict[str, float], effort: float) -> str:
        """The best of them. Where the search sees too little to say, random play decides."""
        best = [move for move in values if values[move] >= max(values.values()) - _AS_GOOD]
        if len(best) == 1 or not (
            self.study.rhythm.is_short or self._is_in_the_dark(values[best[0]])
        ):
            return max(best, key=values.__getitem__)
        moves = effort * _MOVES_FOR_A_LINE
        return best_at_random(self.judge, best, self.imagine, moves, self.chance)

    def _is_in_the_dark(self, value: float) -> bool:
        """Whether the search seldom sees a gain in this game, and sees none now."""
        if self.study.rhythm.is_lively or hangs_on_the_deal(self.root):
            return False
        return value < self.judge.value(self.root) + _A_GAIN
