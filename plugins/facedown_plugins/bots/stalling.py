"""Keeps a bot from stalling, also where that would be the best play."""

from operator import index
from zlib import crc32

from facedown.plugin import Json, State
from facedown_plugins.bots.study import Study

_TURNS_KEPT, _HARMLESS_REPEATS, _HOPELESS_REPEATS = 128, 6, 24
_LONGEST_TURN = 200


class StallGuard:
    """Remembers how the table looked at the start of the bot's last turns."""

    def __init__(self) -> None:
        self._tables: list[int] = []
        self._turn = self._most_known = 0

    def notice(self, state: State, known: int) -> None:
        """Take note of a position in which the bot is to move, and knows so many tiles."""
        if known > self._most_known:  # exploring is no stalling
            self._most_known, self._tables = known, []
        if state.turn != self._turn:
            self._turn, self._tables = state.turn, [*self._tables[-_TURNS_KEPT:], _look(state)]

    @property
    def is_wearing_thin(self) -> bool:
        """Whether this turn began as many others did."""
        return bool(self._tables) and self._tables.count(self._tables[-1]) > _HARMLESS_REPEATS

    def reluctance(self, state: State) -> float:
        """What is held against leaving the table so. It soon outweighs losing the game."""
        repeats = min(self._tables.count(_look(state)), _HOPELESS_REPEATS)
        return 2.0 ** (repeats - _HARMLESS_REPEATS) if repeats > _HARMLESS_REPEATS else 0.0

    def has_run_out(self, study: Study, state: State) -> bool:
        """Whether thought has not helped: play still repeats, or far outlasts random play."""
        limit = state.rules.turn_limit / 2
        turns = (
            min(limit, max(10 * study.turn_stats.longest, 100))
            if study.turn_stats.longest
            else limit
        )
        is_stuck = bool(self._tables) and self._tables.count(self._tables[-1]) > _HOPELESS_REPEATS
        return is_stuck or state.turn > turns or state.played > _LONGEST_TURN

    def save(self) -> Json:
        """Everything, as JSON."""
        return {"tables": self._tables[:], "turn": self._turn, "known": self._most_known}

    def load(self, saved: Json) -> None:
        """Take back what `save` returned."""
        self._tables, self._turn = [*map(index, saved["tables"])], index(saved["turn"])
        self._most_known = index(saved["known"])


def _look(state: State) -> int:
    pieces = repr((state.markers, state.tracks, state.side_tracks, state.order.dropped))
    return crc32(f"{state.occupied:x} {state.showing:x} {pieces}".encode())
