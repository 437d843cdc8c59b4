"""Who led half-way through a game, and the score at its end."""

from contextlib import suppress
from statistics import fmean

from facedown.engine.errors import RuleError
from facedown.engine.game import Game, state_of
from facedown.engine.position import REFEREEING
from facedown.engine.program import Rules, Score
from facedown.engine.standings import Aim
from facedown.engine.state import State

_MOST_KEPT = 64


def ranked_by(rules: Rules) -> tuple[Score, int] | None:
    """The first measure that an ending ranks by, with 1 where more is better, else -1."""
    return next((ranked for e in rules.endings for ranked in e.verdict.ranking()), None)


def final_score(game: Game) -> float | None:
    """The mean of that measure, over the sides that have it."""
    state = _seen_whole(game)
    ranked, scores = ranked_by(state.rules), []
    for side in range(len(state.seats)):
        with suppress(RuleError):  # such as an average of nothing
            scores += [float(ranked[0].value(state, side))] if ranked else []
    return fmean(scores) if scores else None


def _seen_whole(game: Game) -> State:
    """A tile counts towards a lead whether or not anybody can see it yet."""
    state = state_of(game).copy()
    state.mode = REFEREEING
    return state


class _Spaced:
    """Evenly spaced positions, however many are added."""

    def __init__(self) -> None:
        self._kept: list[Game] = []
        self._every, self._added = 1, 0

    def add(self, game: Game) -> None:
        if self._added % self._every == 0:
            self._kept.append(game.copy())
            if len(self._kept) > _MOST_KEPT:
                self._kept, self._every = self._kept[::2], self._every * 2
        self._added += 1

    def nearest(self, turns_done: float) -> Game | None:
        return min(self._kept, key=lambda game: abs(game.turn - 1 - turns_done), default=None)


class HalfWay:
    """Keeps positions of a game, as its middle is known only at its end."""

    def __init__(self) -> None:
        self._turns, self._laps = _Spaced(), _Spaced()
        self._turn = self._lap = 0

    def note(self, game: Game) -> None:
        """Call it before each move."""
        if game.turn != self._turn:
            self._turns.add(game)
            if (lap := state_of(game).laps) != self._lap:
                self._laps.add(game)
            self._turn, self._lap = game.turn, lap

    def leader(self, ending_id: str) -> int | None:
        """The side that was ahead alone when about half the turns were over."""
        middle = self._laps.nearest(self._turn / 2)  # where no side has had a turn more
        if middle is None or not 1 / 3 <= (middle.turn - 1) / self._turn <= 2 / 3:
            middle = self._turns.nearest(self._turn / 2)
        if middle is None:
            return None
        state = _seen_whole(middle)
        for ending in sorted(state.rules.endings, key=lambda ending: ending.id != ending_id):
            with suppress(Exception):  # only bots need a plugin's `distance` to work
                standings = Aim(ending, state).standings(state)
                if standings and standings.count(best := max(standings)) == 1:
                    return standings.index(best)
                if standings:
                    return None
        return None
