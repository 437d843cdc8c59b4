"""One decision of a bot: a search of the turn, and a longer look at what that leaves open."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from facedown.plugin import Belief, Chance, Node, Sight
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line, pointed_at
from facedown_plugins.bots.comparison import Comparison, hangs_on_the_deal
from facedown_plugins.bots.drafting import ability_worth
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.horizons.alone import Alone
from facedown_plugins.bots.horizons.turn import Turn
from facedown_plugins.bots.inquiry import Inquiry
from facedown_plugins.bots.outlook import Outlook
from facedown_plugins.bots.playouts import Playouts
from facedown_plugins.bots.race import slack_of, tied
from facedown_plugins.bots.search import OutOfReach
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.survey import surveyed, values_of_names
from facedown_plugins.bots.worlds import as_rivals_would_have_it, has_binding_scenes, with_opposites

_MOST_EXITS = 12  # with more ways out of a place, no goal is far


class Decision:
    """It has a seat's sight and belief to go on, and nothing else."""

    def __init__(
        self, study: Study, sight: Sight, belief: Belief, chance: Chance, most_work: float
    ) -> None:
        self._sight, self._belief, self.chance = sight, belief, chance
        worlds = sight.nodes(chance.below(1 << 60), belief)
        if not (belief.assurances or belief.scenes) and any(study.tile_sets.numbers):
            worlds = with_opposites(worlds, study.tile_sets.numbers)
        self._imagine = worlds.__next__
        self.root, self.study = self._imagine(), study
        self.effort = Effort(self.root, most_work, self._imagine)
        self.evaluator = Evaluator(self.study, self.root)
        self.questions: set[str] = set()
        """As `Comparison.questions`, of the last search."""
        self.is_old: Callable[[Node], bool] = lambda _: False
        """Whether the bot has been in a position."""
        self.tails: dict[str, float] = {}
        """As `Lookahead.tails`."""
        if not self.root.state.turn:
            self.evaluator.ability_worth = ability_worth(self.study)

    def be_wary(self) -> None:
        """From now on, expect rivals to have chosen their hidden tiles well."""
        evaluator, chance = self.evaluator, self.chance
        self.effort.imagine_by(lambda: as_rivals_would_have_it(self._imagine(), evaluator, chance))

    def from_afar(self, work: float) -> Line:
        """The next moves, where the gain lies too many choices away for a search of the turn."""
        state, inquiry = self.root.state, Inquiry(self.evaluator, self.effort, self.chance)
        if not state.turn and state.layout.grounded and state.at.asker.is_secret(state):
            return self._any_best(dict.fromkeys(state.moves, 0))  # a habit of hiding could be read
        if self.study.turn_stats.begins_a_question(state):
            return inquiry.best_line(work * weights.FOR_TIES)
        if self.study.turn_stats.is_a_puzzle and not (state.frame or self._belief.scenes):
            with suppress(OutOfReach):
                return self._routes().solution(work * weights.FOR_A_PUZZLE)
            return ()
        if state.markers and pointed_at(self.root) & ~self.study.interchangeable:
            is_a_walk = not state.frame and len(state.moves) <= _MOST_EXITS
            if is_a_walk and self.study.turn_stats.can_be_mapped:
                with suppress(OutOfReach):
                    return self._any_best(self._routes().values(work * weights.FOR_A_ROUTE))
            return ()
        deals = self._deals()
        if (state.marks or state.layout.grounded or self._belief.scenes) and (
            moves := surveyed(self.evaluator, self.effort, deals, work * weights.FOR_A_SURVEY)
        ):
            return (self.best(work, moves),)
        return self._any_best(values_of_names(self.evaluator, self.effort, deals, work))

    def _deals(self) -> Iterator[Node]:
        yield from self._sight.deals(self.chance.below(1 << 60), self._belief)

    def _any_best(self, values: dict[str, float]) -> Line:
        moves = self.chance.shuffle([*values])
        return (max(moves, key=lambda move: round(values[move], 6)),) if moves else ()

    def _routes(self) -> Alone:
        return Alone(self.evaluator, self.effort, self.chance, self.is_old)

    def values(
        self, work: float, among: Sequence[str] = (), horizon: type[Turn] = Turn
    ) -> dict[str, float]:
        """What a search makes of each move that is worth a look."""
        comparison = Comparison(self.evaluator, self.effort, self.chance, self.tails, horizon)
        is_bound = has_binding_scenes(self._belief, self.study)
        comparison.horizon.needs_worlds |= is_bound
        comparison.horizon.tries_faces = not (is_bound or self._belief.assurances)
        moves, self.questions = among or comparison.moves(work), comparison.questions
        return comparison.values(moves, work) if len(moves) > 1 else {moves[0]: 0.0}

    def best(self, work: float, among: Sequence[str] = ()) -> str:
        """The best move, by a search."""
        return self.best_of(self.values(work, among), work)

    def best_of(self, values: dict[str, float], work: float) -> str:
        """Of moves that the search finds equal, the one that teaches most, or that plays best."""
        if move := self.by_the_outlook(values, work):
            return move
        # Moves that have tied in a race already are seldom told apart by much more play.
        slack = slack_of(self.evaluator.stake, work) if hangs_on_the_deal(self.root) else 0
        best, work = tied(values), work * weights.FOR_TIES
        if best[1:] and self.questions.issuperset(best):
            inquiry = Inquiry(self.evaluator, self.effort, self.chance)
            return inquiry.best_question(best, work)
        can_play_on = best[1:] and self.study.heft * weights.FOR_A_PLAYOUT <= work
        if can_play_on and (
            self.study.turn_stats.is_short or self._is_in_the_dark(values[best[0]])
        ):
            playouts = Playouts(self.evaluator, self.effort, self.chance, is_thoughtful=False)
            values = playouts.race(best, work, slack).values()
        return max(values, key=values.__getitem__)

    def by_the_outlook(self, values: dict[str, float], work: float) -> str | None:
        """See `Outlook.best`."""
        return Outlook(self.evaluator, self.effort).best(values, work * weights.FOR_AN_OUTLOOK)

    def _is_in_the_dark(self, value: float) -> bool:
        """Whether the search seldom sees a gain in this game, and sees none now."""
        if self.study.turn_stats.is_lively or hangs_on_the_deal(self.root):
            return False
        return value < self.evaluator.value(self.root) + weights.A_GAIN
