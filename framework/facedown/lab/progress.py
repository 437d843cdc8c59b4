"""Tells a game that is only long from one that is going nowhere."""

from contextlib import suppress

from facedown.engine.game import Game, state_of
from facedown.engine.knowledge.redaction import known_to
from facedown.engine.standings import Aim
from facedown.engine.state import State


class ProgressWatch:
    """Follows one game. Looks are costly, so the caller says how many moves lie between them."""

    def __init__(self, every: int) -> None:
        self._every = every
        self._nearest: dict[tuple[int, int], float] = {}
        self._layouts: set[str] = set()
        self.moves = 0
        self._nearer_at = self._changed_at = 0

    @property
    def nearing(self) -> bool:
        """Whether an ending came nearer than ever in the later half of the game so far."""
        return self._nearer_at * 2 > self.moves

    def stalled(self, patience: int) -> bool:
        """Whether the later half, and at least `patience` moves, brought nothing new."""
        idle = self.moves - max(self._nearer_at, self._changed_at)
        return idle >= max(patience, self.moves // 2)

    def before_move(self, game: Game) -> None:
        """Count a move, and now and then take a look."""
        if self.moves % self._every == 0:
            self._measure_endings(state_of(game))
            self._note_layout(state_of(game))
        self.moves += 1

    def _measure_endings(self, state: State) -> None:
        for side, seats in enumerate(state.seats):
            known = known_to(state, seats[0])
            for number, ending in enumerate(state.rules.endings):
                with suppress(Exception):  # only bots need a plugin's `distance` to work
                    near = Aim(ending, known).nearness.of(known, side)
                    if near > self._nearest.setdefault((number, side), near):
                        self._nearest[number, side], self._nearer_at = near, self.moves

    def _note_layout(self, state: State) -> None:
        """Some endings only say yes or no, so pieces that pile up anywhere count as well."""
        face_up = (state.showing & state.layout.boards).bit_count()
        zones = [(state.occupied & region.cells).bit_count() for region in state.layout.regions]
        shown = [name for name, track in state.rules.kit.tracks.items() if not track.hidden]
        tracks = [[*map(own.get, shown)] for own in (state.tracks, *state.side_tracks)]
        if (layout := repr((face_up, zones, tracks))) not in self._layouts:
            self._layouts.add(layout)
            self._changed_at = self.moves
