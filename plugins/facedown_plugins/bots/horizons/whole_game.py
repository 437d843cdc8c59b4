"""Best play, worked out for a whole game whose states of knowledge are few."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from math import fsum
from threading import Lock
from typing import NamedTuple

from facedown.plugin import EVERYONE, Chance, Node, RuleError, fingerprint
from facedown_plugins.bots.ability_moves import uses_in
from facedown_plugins.bots.evaluation import Evaluator, share_of
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import Cases, Outcomes
from facedown_plugins.bots.study.random_games import games_to_study
from facedown_plugins.bots.study.state_keys import Keys
from facedown_plugins.bots.study.study import Study

_MOST_WORK, _MOST_TILES, _MOST_HEFT = 120_000, 80, 4
_SOONER = 0.9999  # a win is worth a little less for each move that it takes
_SETTLED, _MOST_SWEEPS = 1e-6, 300
_MIDDLE = 50  # positions from half-way through each random game
_RECURRING = 0.05  # the share of those that must come up in two games


class TooHard(Exception):
    """Some side knows what another does not, or a move has more outcomes than can be listed."""


class Step(NamedTuple):
    """A position, and the table as its turn found it: None once the turn has changed anything."""

    node: Node
    untouched: str | None


Options = dict[str, list[tuple[float, Step]]]


class Expansion:
    """It leaves out a turn that changes nothing, and takes a sure gain that keeps the turn."""

    def __init__(self, study: Study) -> None:
        self._study, self.keys, self._order = study, Keys(study), MoveOrder(study, Chance(0))

    def options(self, step: Step) -> Options:
        """By move. Raises TooHard where the outcomes cannot be listed."""
        node, state = step.node, step.node.state
        options: Options = {}
        busy: Options = {}
        likeness = self.keys.likeness(node)
        for move in [*self._order.moves(node, False, likeness), *uses_in(state)]:
            outcomes = self._outcomes(node, move, likeness)
            if len(outcomes) == 1 and self._is_a_free_gain(node, outcomes[0][1]):
                return {move: [(1.0, _next(step, outcomes[0][1]))]}
            options[move] = [(odds, _next(step, after)) for odds, after in outcomes]
            if not all(_is_idle(step, to) for _, to in options[move]):
                busy[move] = options[move]
        return busy or options

    def _outcomes(self, node: Node, move: str, likeness: list[int]) -> Cases:
        outcomes = Outcomes(self._order).every(node, move, likeness)
        for _, after in outcomes:
            state = after.state
            if (
                after.is_uncertain
                or state.secrets
                or state.peeks
                or any(mark.audience != EVERYONE for mark in state.marks)
                or not after.is_common_knowledge()
            ):
                raise TooHard
        return outcomes

    def _is_a_free_gain(self, node: Node, after: Node) -> bool:
        """Whether the mover scores, or can with one more move, and still is to move."""
        side = node.state.side
        if after.found or after.die or after.state.side != side or after.state.result:
            return False
        if after.state.turn == node.state.turn:
            after = after.after([*self._order.moves(after, roughly=False), *after.state.moves][0])
            if after.found or after.die or after.is_uncertain or after.state.side != side:
                return False
        evaluator = Evaluator(self._study, node)
        return after.state.turn != node.state.turn and evaluator.progress(
            after
        ) > evaluator.progress(node)


def table_of(node: Node) -> str:
    """What a turn must change, other than which tiles lie open, so as not to be idle."""
    state = node.state
    pieces: tuple[object, ...]
    pieces = state.markers, state.tracks, state.side_tracks, state.order, state.rounds_done
    pieces += state.marks
    return fingerprint((node.known(state.side, -1), pieces, [*map(sorted, state.active)]))


def _next(step: Step, after: Node) -> Step:
    if after.state.turn != step.node.state.turn:
        return Step(after, table_of(after))
    is_untouched = (
        step.untouched is not None and not after.found and table_of(after) == step.untouched
    )
    return Step(after, step.untouched if is_untouched else None)


def _is_idle(step: Step, to: Step) -> bool:
    before, after = step.node.state, to.node.state
    is_over = after.turn != before.turn and not after.result
    return is_over and to.untouched == step.untouched and not after.showing & ~before.showing


Shares = tuple[float, ...]
"""By side: its share of the win."""


@lru_cache(maxsize=2)
def solver_for(study: Study) -> "Solver":
    """The one solver of a study."""
    return Solver(study)


class Solver:
    """Lists every position that follows from a deal, then finds each side's share of the win."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._moves: dict[int, tuple[int, list[list[tuple[float, int]]]]] = {}
        """By key: the side to move, and each move's outcomes."""
        self._shares: dict[int, Shares] = {}
        self._work, self._is_solved = 0, False
        self._task: Iterator[None] | None = self._solve()
        self._lock = Lock()

    @cached_property
    def _expansion(self) -> Expansion:
        return Expansion(self._study)

    def is_done_within(self, work: float) -> bool:
        """Whether it has succeeded or given up, once this much work is spent in all.

        What it has done for other games saves time, but does not change the answer.
        """
        with self._lock:
            while self._task and self._work <= work:
                try:
                    if next(self._task, True):
                        self._task = None
                except BaseException:  # such as Ctrl-C, after which it must not seem to be done
                    self._task, self._work = self._solve(), 0
                    raise
            return self._task is None and self._work <= work

    def best_moves(self, node: Node, is_untouched: bool) -> list[str]:
        """Those that win most. None are given for a position that best play does not lead to."""
        if not self._is_solved:
            return []
        side, step = node.state.side, Step(node, table_of(node) if is_untouched else None)
        try:
            worth = {
                move: fsum(odds * self._shares[self._key(to)][side] for odds, to in outcomes)
                for move, outcomes in self._expansion.options(step).items()
            }
        except (TooHard, RuleError, KeyError):
            return []
        return [move for move in worth if worth[move] > max(worth.values()) - _SETTLED]

    def _solve(self) -> Iterator[None]:
        self._moves.clear()
        with suppress(TooHard, RuleError):
            is_small = self._study.start.state.deal.size <= _MOST_TILES
            if is_small and self._study.heft <= _MOST_HEFT and self._do_positions_recur():
                yield from self._list_positions()
                yield from self._settle()
                self._is_solved = True
        self._moves.clear()
        if not self._is_solved:
            self._shares.clear()

    def _do_positions_recur(self) -> bool:
        """Where random games never meet half-way, there are too many positions to try."""
        games = games_to_study(self._study.rules, self._study.start.state.seats)
        middles = (game[len(game) // 3 : 2 * len(game) // 3][:_MIDDLE] for game in games)
        keys = Counter(key for middle in middles for key in {*map(self._expansion.keys.of, middle)})
        return sum(count > 1 for count in keys.values()) > _RECURRING * len(keys)

    def _list_positions(self) -> Iterator[None]:
        start = Step(self._study.start, table_of(self._study.start))
        waiting, met = [(self._key(start), start)], set[int]()
        while waiting:
            key, step = waiting.pop()
            moves = []
            for outcomes in self._expansion.options(step).values():
                odds: dict[int, float] = {}
                for chance, after in outcomes:
                    to, self._work = self._key(after), self._work + 1
                    odds[to] = odds.get(to, 0) + chance
                    if to not in met and not after.node.state.result:
                        met.add(to)
                        waiting.append((to, after))
                moves.append([(chance, to) for to, chance in odds.items()])
            self._moves[key] = step.node.state.side, moves
            if self._work > _MOST_WORK:
                raise TooHard
            yield

    def _settle(self) -> Iterator[None]:
        """Value iteration. With later positions first, a game without circles needs one sweep."""
        shares, order = self._shares, self._later_first()
        nothing = (0.0,) * len(self._study.start.state.seats)
        shares.update(dict.fromkeys(order, nothing))
        for _ in range(_MOST_SWEEPS):
            change = 0.0
            for key in order:
                side, moves = self._moves[key]
                best = max(moves, key=lambda move: fsum([p * shares[to][side] for p, to in move]))
                new = [
                    _SOONER * fsum([p * shares[to][s] for p, to in best])
                    for s in range(len(nothing))
                ]
                change = max(change, abs(new[side] - shares[key][side]))
                shares[key] = tuple(new)
            self._work += len(order) // 10
            yield
            if change < _SETTLED:
                return

    def _later_first(self) -> list[int]:
        first = next(iter(self._moves))
        order, met, path = [], {first}, [(first, self._following(first))]
        while path:
            to = next((key for key in path[-1][1] if key not in met), None)
            if to is None:
                order.append(path.pop()[0])
            else:
                met.add(to)
                path.append((to, self._following(to)))
        return order

    def _following(self, key: int) -> Iterator[int]:
        return (to for move in self._moves[key][1] for _, to in move if to in self._moves)

    def _key(self, step: Step) -> int:
        state = step.node.state
        if state.result is None:
            return 2 * self._expansion.keys.of(step.node) + (step.untouched is None)
        together = self._study.goals.together
        shares = tuple(share_of(state, side, together) for side in range(len(state.seats)))
        self._shares[hash(shares)] = shares
        return hash(shares)
