"""Keeps a bot from stalling, also where that would be the best play."""

from operator import index
from zlib import crc32

from facedown.plugin import Json, Node, State, fingerprint
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.tables import look_of

_TURNS_KEPT, _HARMLESS_REPEATS, _HOPELESS_REPEATS = 128, 6, 24
_LONGEST_TURN = 200


class StallGuard:
    """Remembers how the table looked at the start of the bot's last turns."""

    def __init__(self) -> None:
        self._tables: list[int] = []
        self._turn = self._most_known = self._side = 0

    def notice(self, node: Node, known: int) -> None:
        """Take note of a position in which the bot is to move, and knows so many tiles."""
        turn, self._side = node.state.turn, node.state.side
        if known > self._most_known:  # exploring is no stalling
            self._most_known, self._tables = known, []
        if turn != self._turn:
            self._turn, self._tables = turn, [*self._tables[-_TURNS_KEPT:], self._look(node)]

    @property
    def is_wearing_thin(self) -> bool:
        """Whether this turn began as many others did."""
        return bool(self._tables) and self._tables.count(self._tables[-1]) > _HARMLESS_REPEATS

    def has_been_at(self, node: Node) -> bool:
        """Whether one of its last turns began so."""
        return self._look(node) in self._tables

    def reluctance(self, node: Node) -> float:
        """What is held against leaving the table so. It soon outweighs losing the game."""
        repeats = min(self._tables.count(self._look(node)), _HOPELESS_REPEATS)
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

    def _look(self, node: Node) -> int:
        return crc32(fingerprint(look_of(node, self._side)).encode())
