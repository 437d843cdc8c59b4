"""One decision of a bot: the imagined game at hand, and the ways to think about it."""

from collections.abc import Callable, Sequence
from math import ceil

from facedown.plugin import Belief, Chance, Node, RuleError, Sight, bits
from facedown_plugins.bots.drafting import ability_worth
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.move_ordering import pointed_at
from facedown_plugins.bots.routes import route_values
from facedown_plugins.bots.search import Search, hangs_on_the_deal
from facedown_plugins.bots.study import Study

_AS_GOOD, _A_GAIN = 0.01, 0.25
_MOVES_FOR_A_LINE = 8
_OTHERS_SEEN = 2
_HORIZON = 60
_MOST_WORLDS, _MOST_TIED = 16, 64


class Decision:
    """It has a seat's sight and belief to go on, and nothing else."""

    def __init__(self, study: Study, sight: Sight, belief: Belief, chance: Chance) -> None:
        self._sight, self._belief, self.chance = sight, belief, chance
        self.is_wary = False
        """Whether it expects rivals to have chosen their hidden tiles well."""
        self.root, self.study = self.imagine(), study
        self.evaluator = Evaluator(self.study, self.root)
        if not self.root.state.turn:
            self.evaluator.ability_worth = ability_worth(self.study)

    def imagine(self) -> Node:
        """Another game that fits the belief."""
        world = self._sight.node(self.chance.below(1 << 60), self._belief)
        return (
            as_rivals_would_have_it(self.evaluator, world, self.chance) if self.is_wary else world
        )

    def route(self, effort: float) -> str | None:
        """The first move on the way to a distant gain, where it matters which cell is which."""
        if not self.root.state.markers or not pointed_at(self.root) & ~self.study.interchangeable:
            return None
        values = route_values(self.evaluator, self.root, effort, self.chance)
        return max(self.chance.shuffle([*values]), key=lambda m: round(values[m], 6), default=None)

    def values(
        self, effort: float, among: Sequence[str] = (), reply: float = 0
    ) -> dict[str, float]:
        """What a search makes of each move that is worth a look. See `Lookahead` for `reply`."""
        search = Search(self.evaluator, self.root, effort, self.chance, reply)
        search.lookahead.needs_worlds |= bool(self._belief.scenes)
        search.lookahead.tries_faces = not (self._belief.assurances or self._belief.scenes)
        moves = among or search.moves()
        return search.values(moves, self.imagine) if len(moves) > 1 else {moves[0]: 0.0}

    def best(self, values: dict[str, float], effort: float) -> str:
        """The best of them. Where the search sees too little to say, random play decides."""
        best = [move for move in values if values[move] >= max(values.values()) - _AS_GOOD]
        if len(best) == 1 or not (
            self.study.turn_stats.is_short or self._is_in_the_dark(values[best[0]])
        ):
            return max(best, key=values.__getitem__)
        moves = effort * _MOVES_FOR_A_LINE
        best = best[: ceil(_MOST_TIED / self.study.heft)]
        return best_at_random(self.evaluator, best, self.imagine, moves, self.chance)

    def _is_in_the_dark(self, value: float) -> bool:
        """Whether the search seldom sees a gain in this game, and sees none now."""
        if self.study.turn_stats.is_lively or hangs_on_the_deal(self.root):
            return False
        return value < self.evaluator.value(self.root) + _A_GAIN


def as_rivals_would_have_it(evaluator: Evaluator, world: Node, chance: Chance) -> Node:
    """Each tile on a rival's board that only it knows becomes the best for it of a few."""
    state, me = world.state, evaluator.side
    for region in state.layout.regions:
        rival = region.owner
        if rival is None or rival == me or not region.board:
            continue
        for cell in bits(region.cells & state.occupied):
            if world.knows(rival, cell) and not world.knows(me, cell):
                others = world.candidates(cell)
                picks = (others[chance.below(len(others))] for _ in range(_OTHERS_SEEN))
                worlds = [world, *(world.with_faces({cell: c, c: cell}) for c in picks)]
                standings = [evaluator.standings(each)[rival] for each in worlds]
                world = worlds[standings.index(max(standings))]
    return world


def best_at_random(
    evaluator: Evaluator,
    moves: Sequence[str],
    imagine: Callable[[], Node],
    work: float,
    chance: Chance,
) -> str:
    """The move after which random play goes best."""
    totals = dict.fromkeys(moves, 0.0)
    worlds: list[Node] = []
    plays = 0
    while work > 0:
        if len(worlds) < _MOST_WORLDS:
            worlds.append(imagine())
            work -= 4 * worlds[-1].toil
        world, seed = worlds[plays % len(worlds)], chance.below(1 << 60)
        plays += 1
        for move in moves:
            try:
                end, made = world.with_chance(seed).after(move).at_random(Chance(~seed), _HORIZON)
            except RuleError:
                return moves[0]
            totals[move] += evaluator.progress(Node(end))
            work -= made + 4
    return max(totals, key=totals.__getitem__)
