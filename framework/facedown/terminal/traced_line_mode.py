"""Line mode with a trace between its lines. Such a game is its author's: it keeps no secret."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from facedown.authoring.trace.notes import Note, as_lines
from facedown.authoring.trace.tracer import Tracer
from facedown.engine.game import Game
from facedown.loading.ruleset import Ruleset, new_seed
from facedown.table.seats import read_seats
from facedown.table.table import Table
from facedown.terminal.line_mode import LineMode

_MARGIN = "  | "


def play_traced(
    ruleset: Ruleset, seats: Sequence[str], teams: int | None, seed: int | None, save: Path | None
) -> None:
    """Saved only if a file is named, so that `resume` never offers a game that has been spoilt."""
    seed = new_seed() if seed is None else seed
    tracer = Tracer(ruleset, [seat.name for seat in read_seats(seats)])
    set_up = tracer.set_up(teams, seed)
    print(f"{_MARGIN}Seed {seed}. The trace shows hidden tiles and secret variables.")
    _show(set_up)  # before the table is laid, in which a rule may fail
    with Table(ruleset, seats, teams=teams, seed=seed, save=save or False) as table:
        _TracedLineMode(table, tracer, ruleset.new_game(len(seats), seed, teams)).play()


class _TracedLineMode(LineMode):
    """A table lets nobody at its game, so this keeps one of its own in step with it."""

    def __init__(self, table: Table, tracer: Tracer, first: Game) -> None:
        super().__init__(table, pauses=False)  # the trace needs the scrollback
        self._tracer, self._games = tracer, [first]

    def _present(self) -> Game:
        del self._games[len(self._table.moves) + 1 :]  # after an undo
        return self._games[-1]

    def _make(self, move: str) -> None:
        game = self._present().copy()
        if move in game.legal_moves():
            if self._table.bot_to_move:
                _show(self._tracer.offers(game))
            _show(self._tracer.move(game, move))
        super()._make(move)
        game.play(move)
        self._games.append(game)

    def _ask(self) -> bool:
        _show(self._tracer.offers(self._present()))
        return super()._ask()


def _show(notes: Iterable[Note]) -> None:
    for line in as_lines(notes):
        print(f"{_MARGIN}{line}")
