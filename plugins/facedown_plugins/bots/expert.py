"""The bot that also thinks about what the others will do."""

from collections.abc import Mapping
from operator import index
from typing import Any
from zlib import crc32

from facedown.plugin import Rules
from facedown_plugins.bots.players import QUICK, Perfect
from facedown_plugins.bots.rollouts import Rollouts
from facedown_plugins.bots.search import hangs_on_the_deal
from facedown_plugins.bots.solver import Solver, solver_for, table_of
from facedown_plugins.bots.thought import Thought

# How many moves it may try for each unit of effort. A search of its own turn takes the rest.
_SOLVING, _SEARCHING, _ROLLING_OUT, _DEEP = 4, 2, 2, 0.5
_CONTENDERS, _CLOSE, _REPLY = 3, 0.4, 4


class Expert(Perfect):
    """Forgets nothing, and thinks through the other players' turns."""

    name, since_release = "expert", 2
    settings = {**Perfect.settings, "effort": 1000}

    def __init__(self, rules: Rules, seat: int, seed: int, settings: Mapping[str, float]) -> None:
        super().__init__(rules, seat, seed, settings)
        self._solver: Solver | None = None
        self._decisions = 0
        self._turn = self._table = 0
        """The last turn in which it had a choice, and how the table looked at the first."""

    def decide(self, thought: Thought) -> str:
        solver = self._solver = self._solver or solver_for(thought.study)
        quick = min(self.effort, QUICK)
        self._decisions += 1
        is_untouched = self._is_untouched(thought)
        if not solver.is_done_within(self._decisions * self.effort * _SOLVING):
            return thought.route() or thought.best(thought.values(quick), quick)
        if best := solver.best_moves(thought.root, is_untouched):
            return thought.best(thought.values(quick, best), quick)
        if step := thought.route():
            return step
        values = thought.values(self.effort * _SEARCHING)
        ranked = sorted(values, key=values.__getitem__, reverse=True)[:_CONTENDERS]
        if thought.study.rhythm.is_short or hangs_on_the_deal(thought.root):
            rollouts = Rollouts(thought.judge, thought.imagine, self.chance)
            return rollouts.best(values, self.effort * _ROLLING_OUT)
        close = [move for move in ranked if values[move] > values[ranked[0]] - _CLOSE]
        deeper = thought.values(self.effort * _DEEP, close, _REPLY)
        return max(deeper, key=lambda move: deeper[move] + values[move])

    def _is_untouched(self, thought: Thought) -> bool:
        """Whether this turn has changed nothing yet."""
        turn, table = thought.root.state.turn, crc32(table_of(thought.root).encode())
        if turn != self._turn:
            self._turn, self._table = turn, table
        return table == self._table

    def save(self) -> Any:
        return {**super().save(), "expert": [self._decisions, self._turn, self._table]}

    def load(self, saved: Any) -> None:
        super().load(saved)
        self._decisions, self._turn, self._table = map(index, saved["expert"])
