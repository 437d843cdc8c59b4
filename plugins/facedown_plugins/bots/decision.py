"""One decision of a bot: it picks the horizon, and looks again at moves that come out close."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from facedown.plugin import Belief, Chance, Node, Sight
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line
from facedown_plugins.bots.ability_worth import ability_worth
from facedown_plugins.bots.comparison import Comparison, hangs_on_the_deal
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.horizons.alone import route
from facedown_plugins.bots.horizons.from_memory import FromMemory
from facedown_plugins.bots.horizons.turn import NextTurn, Turn
from facedown_plugins.bots.inquiry import Inquiry
from facedown_plugins.bots.outlook import Outlook
from facedown_plugins.bots.playouts import Playouts
from facedown_plugins.bots.race import best_few, slack_of, tied
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.survey import surveyed
from facedown_plugins.bots.worlds import as_rivals_would_have_it, has_binding_scenes, with_opposites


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
        self._questions: set[str] = set()
        self.is_old: Callable[[Node], bool] = lambda _: False
        """Whether the bot has been in a position."""
        self.tails: dict[str, float] = {}
        """See `Turn`."""
        self.evaluator.ability_worth = partial(ability_worth, self.study)

    def line(self, work: float, minds_the_others: bool = False) -> Line:
        """The move, and any that are to follow it."""
        state, evaluator, effort = self.root.state, self.evaluator, self.effort
        if self.study.turn_stats.begins_a_question(state):
            return Inquiry(evaluator, effort, self.chance).best_line(work * weights.FOR_TIES)
        is_hidden = self.study.turn_stats.hides_its_sets
        if is_hidden and (line := FromMemory(evaluator, effort).line(work * weights.FOR_A_SET)):
            return line
        if line := route(evaluator, effort, self.chance, work, self._belief, self.is_old):
            return line
        has_clues = bool(state.marks or state.layout.grounded or self._belief.scenes)
        among = surveyed(evaluator, effort, self._deals(), work, has_clues)
        if among or not minds_the_others or is_hidden:  # a small search finds no such set
            return (self.best(work, among),)
        if self.study.turn_stats.is_short or hangs_on_the_deal(self.root):
            return (self._played_out(work),)
        return (self._with_the_reply(work),)

    def best(self, work: float, among: Sequence[str] = ()) -> str:
        """By a search of the turn, and of the reply where rivals have few, in the open."""
        stats, are_few = self.study.turn_stats, len(self.root.state.moves) <= weights.FEW_REPLIES
        horizon = NextTurn if are_few and stats.is_open and not stats.is_a_puzzle else Turn
        if len(values := self._values(work, among, horizon)) == 1:
            return next(iter(values))
        return self._by_the_outlook(values, work) or self._best_of(values, work)

    def _with_the_reply(self, work: float) -> str:
        """Searches the best few moves of this turn again, through the next one."""
        values = self._values(work * weights.OWN_TURN)
        if move := self._by_the_outlook(values, work):
            return move
        close = best_few(values, weights.CONTENDERS, weights.CLOSE)
        deeper = self._values(work * weights.WITH_THE_REPLY, close, NextTurn)
        return max(deeper, key=lambda move: deeper[move] + values[move])

    def _played_out(self, work: float) -> str:
        """Plays on from the best few moves of this turn. Rivals have hidden their tiles well."""
        evaluator, effort, chance = self.evaluator, self.effort, self.chance
        if not self.study.goals.together:
            effort.imagine_by(lambda: as_rivals_would_have_it(self._imagine(), evaluator, chance))
        before = max(work * weights.BEFORE_PLAYOUTS, min(work, weights.QUICK))
        values = self._values(before)
        if move := self._by_the_outlook(values, before):
            return move
        if len(values) == 1 or self._questions.issuperset(values):
            return self._best_of(values, before)
        playouts = Playouts(evaluator, effort, chance, is_thoughtful=True)
        return playouts.overruling(values, work * weights.PLAYOUTS)

    def _values(
        self, work: float, among: Sequence[str] = (), horizon: type[Turn] = Turn
    ) -> dict[str, float]:
        if len(among) == 1:
            return {among[0]: 0.0}
        comparison = Comparison(self.evaluator, self.effort, self.chance, self.tails, horizon)
        is_bound = has_binding_scenes(self._belief, self.study)
        comparison.horizon.needs_worlds |= is_bound
        comparison.horizon.tries_faces = not (is_bound or self._belief.assurances)
        moves, self._questions = among or comparison.moves(work), comparison.questions
        return comparison.values(moves, work)

    def _best_of(self, values: dict[str, float], work: float) -> str:
        """Of moves that the search finds equal, the one that teaches most, or that plays best."""
        # Moves that have tied in a race already are seldom told apart by much more play.
        slack = slack_of(self.evaluator.stake, work) if hangs_on_the_deal(self.root) else 0
        best, work = tied(values), work * weights.FOR_TIES
        if best[1:] and self._questions.issuperset(best):
            return Inquiry(self.evaluator, self.effort, self.chance).best_question(best, work)
        can_play_on = best[1:] and self.study.heft * weights.FOR_A_PLAYOUT <= work
        if can_play_on and (
            self.study.turn_stats.is_short or self._is_in_the_dark(values[best[0]])
        ):
            playouts = Playouts(self.evaluator, self.effort, self.chance, is_thoughtful=False)
            values = playouts.race(best, work, slack).values()
        return max(values, key=values.__getitem__)

    def _by_the_outlook(self, values: dict[str, float], work: float) -> str | None:
        return Outlook(self.evaluator, self.effort).best(values, work * weights.FOR_AN_OUTLOOK)

    def _is_in_the_dark(self, value: float) -> bool:
        """Whether the search seldom sees a gain in this game, and sees none now."""
        if self.study.turn_stats.is_lively or hangs_on_the_deal(self.root):
            return False
        return value < self.evaluator.value(self.root) + weights.A_GAIN

    def _deals(self) -> Iterator[Node]:
        yield from self._sight.deals(self.chance.below(1 << 60), self._belief)
