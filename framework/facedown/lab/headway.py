"""Tells a game that is only long from one that is going nowhere."""

from contextlib import suppress

from facedown.engine.game import Game, state_of
from facedown.engine.knowledge import known_to
from facedown.engine.program import Rules


class Headway:
    """Follows one game. Looks are costly, so the caller says how many moves lie between them."""

    def __init__(self, rules: Rules, every: int) -> None:
        self._rules, self._every = rules, every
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
            self._measure_endings(game)
            self._note_layout(game)
        self.moves += 1

    def _measure_endings(self, game: Game) -> None:
        for side, seats in enumerate(game.sides):
            known = known_to(state_of(game), seats[0])
            for number, ending in enumerate(self._rules.endings):
                with suppress(Exception):  # only bots need a plugin's `distance` to work
                    distance = ending.when.distance(known, side)
                    if distance < self._nearest.setdefault((number, side), distance):
                        self._nearest[number, side], self._nearer_at = distance, self.moves

    def _note_layout(self, game: Game) -> None:
        """Some endings only say yes or no, so pieces that pile up anywhere count as well."""
        view = game.view(None)
        face_up = sum(bool(cell and cell["face_up"]) for cell in view["grid"].values())
        sides = [(len(side["area"]), side["tracks"]) for side in view["sides"]]
        zones = [sum(map(bool, zone["places"])) for zone in view["zones"]]
        layout = repr((face_up, view["stacks"], len(view["out"]), view["tracks"], sides, zones))
        if layout not in self._layouts:
            self._layouts.add(layout)
            self._changed_at = self.moves
