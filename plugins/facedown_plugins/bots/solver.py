"""Runs the search to the end of the game, a little at each move, and keeps what it finds."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from math import fsum
from threading import Lock

from facedown.plugin import Node, RuleError
from facedown_plugins.bots.horizons.whole_game import Step, WholeGame
from facedown_plugins.bots.search import SETTLED, OutOfReach, Search, Worth
from facedown_plugins.bots.study.random_games import games_to_study
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.tables import table_of

_MOST_WORK, _MOST_TILES, _MOST_HEFT = 120_000, 80, 4
_MIDDLE = 50  # positions from half-way through each random game
_RECURRING = 0.05  # the share of those that must come up in two games


@lru_cache(maxsize=2)
def solver_for(study: Study) -> "Solver":
    """The one solver of a study."""
    return Solver(study)


class Solver:
    """It succeeds where the states of knowledge are few."""

    def __init__(self, study: Study) -> None:
        self._study, self._work, self._lock = study, 0, Lock()
        self._worths: dict[Hashable, Worth] = {}
        self._task: Iterator[int] | None = self._solve()

    @cached_property
    def _horizon(self) -> WholeGame:
        return WholeGame(self._study)

    def is_done_within(self, work: float) -> bool:
        """Whether it has succeeded or given up, once this much work is spent in all.

        What it has done for other games saves time, but does not change the answer.
        """
        with self._lock:
            while self._task and self._work <= work:
                try:
                    self._work += next(self._task)
                except StopIteration:
                    self._task = None
                except BaseException:  # such as Ctrl-C, after which it must not seem to be done
                    self._task, self._work = self._solve(), 0
                    raise
            return self._task is None and self._work <= work

    def best_moves(self, node: Node, is_untouched: bool) -> list[str]:
        """Those that win most. None are given for a position that best play does not lead to."""
        if not self._worths:
            return []
        side = node.state.side
        step = Step(node, table_of(node, side) if is_untouched else None)
        try:
            worth = {
                move: fsum(odds * self._worths[self._horizon.key(to)][side] for odds, to in way)
                for move, way in self._horizon.ways(step).items()
            }
        except (OutOfReach, RuleError, KeyError):
            return []
        return [move for move in worth if worth[move] > max(worth.values()) - SETTLED]

    def _solve(self) -> Iterator[int]:
        """Yields the work of each bit."""
        start = self._study.start
        if start.state.deal.size > _MOST_TILES or self._study.heft > _MOST_HEFT:
            return
        with suppress(OutOfReach, RuleError):
            if not self._do_positions_recur():
                return
            search = Search(self._horizon)
            search.at(Step(start, table_of(start, start.state.side)))
            while position := search.grow():
                yield sum(map(len, position.ways.values()))
                if self._work > _MOST_WORK:
                    return
            yield from (swept // 10 for swept in search.sweeps())
            self._worths = {key: position.worth for key, position in search.positions.items()}

    def _do_positions_recur(self) -> bool:
        """Where random games never meet half-way, there are too many positions to try."""
        games = games_to_study(self._study.rules, self._study.start.state.seats)
        middles = (game[len(game) // 3 : 2 * len(game) // 3][:_MIDDLE] for game in games)
        keys = Counter(key for middle in middles for key in {*map(self._horizon.keys.of, middle)})
        return sum(count > 1 for count in keys.values()) > _RECURRING * len(keys)
