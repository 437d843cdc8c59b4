"""The bot that also thinks about what the others will do."""

from collections.abc import Mapping
from contextlib import suppress
from math import inf
from operator import index
from typing import Any
from zlib import crc32

from facedown.plugin import RuleError, Rules
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line
from facedown_plugins.bots.comparison import hangs_on_the_deal
from facedown_plugins.bots.decision import Decision
from facedown_plugins.bots.horizons.at_once import AtOnce
from facedown_plugins.bots.horizons.turn import NextTurn
from facedown_plugins.bots.horizons.whole_game import table_of
from facedown_plugins.bots.players import Perfect
from facedown_plugins.bots.playouts import Playouts
from facedown_plugins.bots.solver import Solver, solver_for
from facedown_plugins.text import tr


class Expert(Perfect):
    """Forgets nothing, and thinks through the other players' turns."""

    name = "expert"
    title = tr("Expert bot")
    settings = {**Perfect.settings, "effort": weights.THOROUGH}

    def __init__(self, rules: Rules, seat: int, seed: int, settings: Mapping[str, float]) -> None:
        super().__init__(rules, seat, seed, settings)
        self._solver: Solver | None = None
        self._decisions = 0
        self._turn = self._table = 0
        """The last turn in which it had a choice, and how the table looked at the first."""

    def decide(self, decision: Decision) -> Line:
        solver = self._solver = self._solver or solver_for(decision.study)
        study, effort, quick = decision.study, self.effort, min(self.effort, weights.QUICK)
        self._decisions += 1
        is_untouched = self._is_untouched(decision)
        if decision.root.state.at in study.turn_stats.at_once and not study.goals.together:
            with suppress(RuleError):  # it is for the real game to report
                return (AtOnce(decision.evaluator, decision.effort, self.chance).move(effort),)
        if not solver.is_done_within(self._decisions * effort * weights.SOLVING / study.heft):
            return decision.from_afar(quick) or (decision.best(quick),)
        if best := solver.best_moves(decision.root, is_untouched):
            return (decision.best(quick, best),)
        if line := decision.from_afar(effort):
            return line
        if study.turn_stats.is_short or hangs_on_the_deal(decision.root):
            return (self._played_out(decision, max(effort * weights.BEFORE_PLAYOUTS, quick)),)
        return (self._with_the_reply(decision),)

    def _played_out(self, decision: Decision, work: float) -> str:
        """Plays on from the best few moves of this turn."""
        if not decision.study.goals.together:
            decision.be_wary()
        values = decision.values(work)
        if move := decision.by_the_outlook(values, work):
            return move
        favourite, *others = sorted(values, key=values.__getitem__, reverse=True)[
            : weights.PLAYED_OUT
        ]
        if not others or decision.questions.issuperset(values):
            return decision.best_of(values, work)
        playouts = Playouts(decision.evaluator, decision.effort, self.chance, is_thoughtful=True)
        race = playouts.race([favourite, *others], self.effort * weights.PLAYOUTS)
        later = race.values()
        for move in later.keys() & others:
            # The further the search has it behind, the more standard errors it must lead by.
            # A turn or two says less than a whole round, so there it takes the most.
            gap = values[favourite] - values[move] if playouts.go_to_the_end else inf
            later[move] -= min(gap / weights.AS_GOOD, weights.SURE) * race.error(move, favourite)
        is_sure = race.worlds >= weights.FEWEST_WORLDS
        return max(later, key=later.__getitem__) if is_sure else favourite

    def _with_the_reply(self, decision: Decision) -> str:
        """Searches the best few moves of this turn again, through the next one."""
        values = decision.values(self.effort * weights.OWN_TURN)
        if move := decision.by_the_outlook(values, self.effort):
            return move
        ranked = sorted(values, key=values.__getitem__, reverse=True)[: weights.CONTENDERS]
        close = [move for move in ranked if values[move] >= values[ranked[0]] - weights.CLOSE]
        deeper = decision.values(self.effort * weights.WITH_THE_REPLY, close, NextTurn)
        return max(deeper, key=lambda move: deeper[move] + values[move])

    def _is_untouched(self, decision: Decision) -> bool:
        """Whether this turn has changed nothing yet."""
        turn, table = decision.root.state.turn, crc32(table_of(decision.root).encode())
        if turn != self._turn:
            self._turn, self._table = turn, table
        return table == self._table

    def save(self) -> Any:
        return {**super().save(), "expert": [self._decisions, self._turn, self._table]}

    def load(self, saved: Any) -> None:
        super().load(saved)
        self._decisions, self._turn, self._table = map(index, saved["expert"])
