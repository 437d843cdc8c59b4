"""How a game began and what has been done since, from which it can be played again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from facedown.engine.course.setup import lay_out
from facedown.engine.errors import FacedownError
from facedown.engine.game import Game, state_of
from facedown.engine.kit import Json
from facedown.engine.seating import Teaming
from facedown.engine.snapshot import is_same_position
from facedown.language.nodes import one_line
from facedown.loading.ruleset import Ruleset
from facedown.table.seats import Seat
from facedown.table.seen_so_far import Progress


@dataclass
class GameRecord:
    """A save holds all of it."""

    ruleset: Ruleset
    players: int
    teams: Teaming
    seed: int
    abilities: Sequence[Sequence[str]] | None
    moves: list[str] = field(default_factory=list)
    seat_changes: list[Json] = field(default_factory=list)

    def as_dealt(self) -> Game:
        """The game before the steps of its set-up."""
        rules = self.ruleset.rules
        return Game(lay_out(rules, self.players, self.teams, self.seed, self.abilities))

    def first_position(self) -> Game:
        """The game before its first move."""
        return self.ruleset.new_game(self.players, self.seed, self.teams, abilities=self.abilities)

    def replayed_to(self, now: Game) -> Game | None:
        """The game with all its events, if the moves still lead to the position of `now`."""
        with suppress(FacedownError):
            game = self.first_position()
            for move in self.moves:
                game.play(move)
            if is_same_position(state_of(game), state_of(now)):
                return game
        return None

    def note_seat_change(self, seat: int, old: Seat, new: Seat, watched: Progress) -> None:
        """`watched` is how far the old player has come."""
        change = {"moves": len(self.moves), "seat": seat, "from": asdict(old), "to": asdict(new)}
        self.seat_changes.append({**change, "watched": watched})

    def where_left(self, seat: int, player: Seat) -> Progress | None:
        """How far this player had watched when they last left the seat, if they ever had it."""
        for change in reversed(self.seat_changes):
            if (change["seat"], change["from"]) == (seat, asdict(player)):
                return Progress.read(change.get("watched", (0, change["moves"] + 1)))
        return None

    def names_over_time(
        self, now: Sequence[Seat]
    ) -> tuple[tuple[Seat, ...], dict[int, tuple[Seat, ...]]]:
        """Who sat where at first, and after so many moves. Bots are there by name alone."""
        people = tuple(Seat(seat.name) for seat in now)
        later: dict[int, tuple[Seat, ...]] = {}
        for change in reversed(self.seat_changes):
            later.setdefault(change["moves"], people)
            earlier = Seat(one_line(change["from"]["name"]))
            people = tuple(earlier if n == change["seat"] else s for n, s in enumerate(people))
        return people, later
