"""Traces a move by making it once more, on a copy of the game under a copy of the rules.

So a trace cannot change how the game goes, and a game that is not traced pays nothing for it.
"""

from collections.abc import Sequence
from dataclasses import replace

from facedown.authoring.trace.as_yaml import spelt
from facedown.authoring.trace.notes import Note
from facedown.authoring.trace.taps import Taps
from facedown.authoring.trace.wording import Wording, some
from facedown.engine import snapshot
from facedown.engine.course.setup import lay_out
from facedown.engine.errors import FacedownError, RuleError
from facedown.engine.game import Game, state_of
from facedown.engine.program import BEGIN
from facedown.engine.scheduler import failure
from facedown.engine.state import State
from facedown.language.values import Problems
from facedown.loading.building.compiler import compile_rules
from facedown.loading.ruleset import Ruleset, document_of, registry_of


class Tracer:
    """Explains the games of one ruleset among these players."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str]) -> None:
        vocabulary = registry_of(ruleset).vocabulary
        self._players, self.wording = len(names), Wording(names)
        self._taps = Taps(compile_rules(document_of(ruleset), vocabulary, Problems()), self.wording)

    def set_up(self, teams: int | None, seed: int) -> list[Note]:
        """What runs before the first choice."""
        return self._run(lay_out(self._taps.rules, self._players, teams, seed), BEGIN)

    def move(self, before: Game, move: str) -> list[Note]:
        """What a legal move sets off, up to the next choice, the end, or a rule's error."""
        try:
            return self._run(self._twin(before), move)
        except Exception as error:
            return [_untraceable(before, error)]

    def offers(self, game: Game) -> list[Note]:
        """The choice that the game waits for, and all that is not on offer there."""
        if game.result is not None:
            return []
        try:
            return self._offers(self._taps.recorder.tap_state(self._twin(game)))
        except Exception as error:
            return [_untraceable(game, error)]

    def _offers(self, state: State) -> list[Note]:
        at, who, offers = state.at, self.wording.side(state, state.side), self._taps.offers
        rule, details = (spelt(at.step), offers.of_step(state, at.step)) if at.step else ("", [])
        text = f"asks {who} for one of: {some(state.moves)}"
        return [
            Note("choice", rule, text, at.place, None, details),
            *offers.of_abilities(state, at),
        ]

    def _twin(self, game: Game) -> State:
        state = state_of(game)
        twin = snapshot.restore(self._taps.rules, snapshot.dump(state, events=False))
        twin.changed = state.changed  # a trigger that did not run leaves some, and no save has them
        return twin

    def _run(self, state: State, move: str) -> list[Note]:
        game, last = Game(self._taps.recorder.tap_state(state)), []
        self._taps.take_notes()
        try:
            game.play(move)
        except FacedownError as error:
            last = [_failed(error)]
        if game.result and game.result.unfinished:
            last = [Note("error", "", f"The game is stopped. {game.result.reason}", None, False)]
        return self._taps.take_notes() + last


def _failed(error: FacedownError) -> Note:
    if isinstance(error, RuleError):
        return Note("error", "", f"{error.reason} {error.hint}".strip(), error.place, False)
    return Note("error", "", str(error), None, False)


def _untraceable(game: Game, error: Exception) -> Note:
    """A word may keep what no save can hold, or fail on a question that play never puts to it."""
    if not isinstance(error, FacedownError):
        error = failure(state_of(game).at.place, error)
    note = _failed(error)
    return replace(note, text=f"This cannot be traced. {note.text}")
