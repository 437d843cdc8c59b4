"""How far each person has watched a game. It is saved with the game, for any screen to go on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from facedown.engine.game import Game
from facedown.engine.kit import Json


class Progress(NamedTuple):
    """All before `move`, and some `moments` of it. 0 is the set-up. A move's number is used again
    once it has been taken back, so it counts as the game stood after so many `undos`."""

    undos: int = 0
    move: int = 0
    moments: int = 0

    @classmethod
    def read(cls, saved: Iterable[int]) -> "Progress":
        """From the list that a save holds."""
        return cls(*(max(int(number), 0) for number in saved))


class Undo(NamedTuple):
    """The number of a move that was taken back, and whose it was."""

    move: int
    seat: int


@dataclass
class Watching:
    """`seen` is by seat, and is that of the seat's present player."""

    seen: list[Progress]
    undos: list[Undo] = field(default_factory=list)
    is_saved: bool = True

    @classmethod
    def read(cls, save: Json) -> "Watching":
        """Where a save does not say, everybody has seen every move."""
        moves, seats = len(save["moves"]), range(len(save["seats"]))
        watched = save.get("watched") or [(0, moves + 1 if moves else 0) for _ in seats]
        undos = [Undo(int(move), seats[seat]) for move, seat in save.get("undone", [])]
        return cls([Progress.read(watched[seat]) for seat in seats], undos)

    def to_json(self) -> Json:
        """Its keys in a save."""
        return {"watched": self.seen, "undone": self.undos}

    def at(self, move: int, moments: int = 0) -> Progress:
        """A point of the game as it stands."""
        return Progress(len(self.undos), move, moments)

    def note(self, seats: Iterable[int], progress: Progress) -> None:
        """These people have been shown all up to here."""
        for seat in seats:
            if progress > self.seen[seat]:
                self.seen[seat], self.is_saved = progress, False

    def still_true(self, seen: Progress) -> Progress:
        """The part of what was seen that has not been taken back since."""
        undone = (self.at(undo.move) for undo in self.undos[seen.undos :])
        return min([self.at(seen.move, seen.moments), *undone])


def first_look(game: Game, moves: Sequence[str], seat: int) -> int:
    """The move of the seat's first secret look, in the last round in which it had one; or else the
    move to come. `game` is at its start, and is played on."""
    first, is_new_round, told = len(moves) + 1, True, 0
    for number in range(len(moves) + 1):
        if number:
            game.play(moves[number - 1])
        for event in game.events(seat, told):
            told += 1
            is_new_round |= event["kind"] == "round_began"
            if is_new_round and event["kind"] == "peeked" and event["tile"]:
                first, is_new_round = number, False
    return first
