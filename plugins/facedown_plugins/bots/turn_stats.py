"""How a game's turns go: how long they are, and where in them things happen."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from facedown.plugin import Node, State
from facedown_plugins.bots.goals import Goals
from facedown_plugins.bots.random_games import Line, turns_of
from facedown_plugins.bots.wants import Wants

_FEWEST_VISITS, _FEW_MOVES = 10, 60


@dataclass
class _Visits:
    """What followed on one question, in the rest of the turn and without any ability."""

    count: int = 0
    lines: int = 0
    moves_left: int = 0
    after_a_tile_moved: int = 0
    before_a_score: int = 0


class TurnStats:
    """Counted in random games. It decides how wide and how deep a search goes."""

    def __init__(self, games: list[Line], goals: Goals, wants: Wants) -> None:
        self._goals, self._wants, turns = goals, wants, turns_of(games)
        self._visits: dict[Hashable, _Visits] = defaultdict(_Visits)
        self.is_lively = sum(map(self._tally, turns)) > len(turns) / 2
        """Whether most turns change what a position is seen to be worth."""
        for turn in turns:
            self._count_moves(turn)
        last = [game[-1].state for game in games]
        ends = sum(state.rounds_done or bool(state.result) for state in last)
        self.is_short = ends * _FEW_MOVES >= sum(map(len, games))
        """Whether a round, or a game without rounds, takes few moves."""
        self.longest = max(s.turn for s in last) if any(s.result for s in last) else None
        """The turns of the longest game, if any ended."""
        choices = sum(len(node.state.moves) > 1 for turn in turns for node in turn[:-1])
        self.choices = max(choices / len(turns), 1)
        """How many choices a turn has."""

    def moves_left(self, state: State) -> float:
        """How many moves there are, as a rule, until the turn is over or quiet."""
        visits = self._visits.get(_question(state))
        return visits.moves_left / visits.lines if visits else 2.0

    def is_quiet(self, state: State) -> bool:
        """Whether the turn's business is done: a tile has moved, and no score follows."""
        visits = self._visits.get(_question(state))
        return (
            visits is not None
            and not visits.before_a_score
            and visits.after_a_tile_moved > max(0.8 * visits.count, _FEWEST_VISITS)
            and not state.frames
        )

    def _tally(self, turn: Line) -> bool:
        """Returns whether the turn changed a score or a want."""
        collected = [self._goals.collected(node) for node in turn]
        scores = [self._scores(node, held) for node, held in zip(turn, collected, strict=True)]
        has_scored = False
        for index in reversed(range(len(turn) - 1)):
            state, after = turn[index].state, turn[index + 1].state
            if state.frame is None and (after.frame or len(after.used) > len(state.used)):
                has_scored = False  # it was an ability that led on from here
                continue
            has_scored |= scores[index] != scores[index + 1] and not (after.result or state.frame)
            visits = self._visits[_question(state)]
            visits.count += 1
            visits.before_a_score += has_scored
            visits.after_a_tile_moved += state.occupied != turn[0].state.occupied
        return scores[0] != scores[-1] or self._wants.of(collected[0]) != self._wants.of(
            collected[-1]
        )

    def _count_moves(self, turn: Line) -> None:
        left = 0
        for node in reversed(turn[:-1]):
            state = node.state
            if visits := self._visits.get(_question(state)):
                visits.lines += 1
                visits.moves_left += left + 1
            left = 0 if self.is_quiet(state) else left + (state.frame is None)

    def _scores(self, node: Node, collected: tuple[int, ...]) -> object:
        state = node.state
        if state.rules.round and not state.result:  # the score may hang on any tile
            return tuple(node.faces)
        return self._goals.standings(state, collected), state.active, state.order.dropped


def _question(state: State) -> Hashable:
    return state.at, state.memo is None
