"""The bot that also thinks about what the others will do."""

from collections.abc import Mapping
from contextlib import suppress
from operator import index
from typing import Any
from zlib import crc32

from facedown.plugin import RuleError, Rules
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line
from facedown_plugins.bots.decision import Decision
from facedown_plugins.bots.horizons.at_once import AtOnce
from facedown_plugins.bots.players import Perfect
from facedown_plugins.bots.solver import Solver, solver_for
from facedown_plugins.bots.tables import table_of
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
            return decision.line(quick)
        if best := solver.best_moves(decision.root, is_untouched):
            return (decision.best(quick, best),)
        return decision.line(effort, minds_the_others=True)

    def _is_untouched(self, decision: Decision) -> bool:
        """Whether this turn has changed nothing yet."""
        root = decision.root
        turn, table = root.state.turn, crc32(table_of(root, root.state.side).encode())
        if turn != self._turn:
            self._turn, self._table = turn, table
        return table == self._table

    def save(self) -> Any:
        return {**super().save(), "expert": [self._decisions, self._turn, self._table]}

    def load(self, saved: Any) -> None:
        super().load(saved)
        self._decisions, self._turn, self._table = map(index, saved["expert"])
