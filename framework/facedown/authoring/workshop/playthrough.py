"""One seed and a list of moves, played under one version of the rules as far as they go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from facedown.authoring.scenarios.rolls import with_rolls
from facedown.authoring.trace.notes import Note
from facedown.authoring.trace.tracer import Tracer
from facedown.engine.errors import IllegalMove, Place, RuleError, suggest
from facedown.engine.game import Game, state_of
from facedown.loading.ruleset import Ruleset


@dataclass(frozen=True)
class Move:
    """A move, and how the author has set the dice that it rolls."""

    text: str
    rolls: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Stop:
    """Why the next move cannot be made."""

    move: Move
    reason: str
    place: Place | None
    trace: list[Note]
    """For a rule that failed: what the move had set off until then."""


class SetUpFailed(RuleError):
    """A rule failed before the first choice."""

    trace: list[Note]


def player_names(players: int) -> list[str]:
    """What the author's seats are called."""
    return [f"Player {seat + 1}" for seat in range(players)]


class Playthrough:
    """Keeps the game after each move. Those are real games, under rules that nothing has tapped."""

    def __init__(self, ruleset: Ruleset, players: int | None, teams: int | None, seed: int) -> None:
        self.ruleset, self.teams, self.seed = ruleset, teams, seed
        self.names = player_names(sum(map(len, ruleset.rules.players.seat(players, teams))))
        self.tracer = Tracer(ruleset, self.names)
        try:
            self.games = [ruleset.new_game(players, seed, teams)]
        except RuleError as error:
            failure = SetUpFailed(error.reason, error.place, error.hint)
            failure.trace = self.tracer.set_up(teams, seed)
            raise failure from error
        self.moves: list[Move] = []
        """Those that were made, with the set rolls that they used."""
        self.stop: Stop | None = None
        self._traces: dict[int, list[Note]] = {}

    def follow(self, moves: Sequence[Move]) -> None:
        """Make moves until one does not go."""
        for move in moves:
            if self.stop is None:
                self.stop = self._make(move)

    def go_back(self, position: int) -> None:
        """Forget all that came after so many moves."""
        del self.games[position + 1 :], self.moves[position:]
        self._traces = {at: trace for at, trace in self._traces.items() if at <= position}
        self.stop = None

    def trace(self, position: int) -> list[Note]:
        """What led to a position: the move before it, or the set-up."""
        if position not in self._traces:
            if position:
                trace = self._trace_of(self.games[position - 1], self.moves[position - 1])
            else:
                trace = self.tracer.set_up(self.teams, self.seed)
            self._traces[position] = trace
        return self._traces[position]

    def _trace_of(self, game: Game, move: Move) -> list[Note]:
        return self.tracer.move(with_rolls(game, move.text, move.rolls)[0], move.text)

    def _make(self, move: Move) -> Stop | None:
        before = self.games[-1]
        asked_at = None if before.result else state_of(before).at.place
        for die, face in move.rolls.items():
            if reason := fault_in_roll(self.ruleset, die, face):
                return Stop(move, f"Its roll was set. {reason}", asked_at, [])
        loaded, rolls = with_rolls(before, move.text, move.rolls)
        game = loaded.copy()
        try:
            game.play(move.text)
        except IllegalMove as refusal:
            return Stop(move, str(refusal), asked_at, [])
        except RuleError as error:
            reason = f"{error.reason} {error.hint}".strip()
            return Stop(move, reason, error.place, self._trace_of(before, move))
        self.games.append(game)
        self.moves.append(Move(move.text, rolls))
        return None


def fault_in_roll(ruleset: Ruleset, die: str, face: str) -> str:
    """Why a die cannot be set to a face, if it cannot."""
    dice = ruleset.rules.kit.dice
    if die not in dice:
        return f"This game has no die '{die[:60]}'.{suggest(die, dice)}"
    if face not in dice[die]:
        return f"The {die} has no face '{face[:60]}'.{suggest(face, dice[die])}"
    return ""
