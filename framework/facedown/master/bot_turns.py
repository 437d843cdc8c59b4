"""Makes the bots' moves at one table. While a bot thinks, the table is free for others."""

from collections.abc import Callable
from functools import partial

from facedown.engine.errors import FacedownError
from facedown.master.messages import Answer
from facedown.master.surroundings import Surroundings, Task
from facedown.table.bots import Thought
from facedown.table.table import Table


class BotTurns:
    """A bot's move takes three steps: a pause, a thought, and then the move itself."""

    def __init__(
        self,
        table: Table,
        lane: str,
        surroundings: Surroundings,
        *,
        may_move: Callable[[], bool],
        play: Callable[[str], list[Answer]],
        failed: Callable[[FacedownError], list[Answer]],
    ) -> None:
        self._table, self._lane, self._surroundings = table, lane, surroundings
        self._may_move, self._play, self._failed = may_move, play, failed
        self._is_pausing = False
        self._thought: Thought | None = None
        self._has_ended = False

    def wake(self, pause: float) -> None:
        """Something has changed, so a bot may be to move, or no longer be."""
        if self._thought and self._thought.is_void:
            self._thought = None
        is_thinking = self._thought and not self._has_ended
        if self._table.bot_to_move and not (self._is_pausing or is_thinking):
            self._is_pausing = True
            self._surroundings.clock.after(pause, Task(self._after_pause, self._lane))

    def _after_pause(self) -> list[Answer]:
        self._is_pausing = False
        return self._step()

    def _after_thought(self, thought: Thought) -> list[Answer]:
        if thought.is_void:
            return []
        self._has_ended = True
        return self._step()

    def _step(self) -> list[Answer]:
        """A move that is ready when the bots have to wait is kept until they may go on."""
        if not (self._table.bot_to_move and self._may_move()):
            return []
        if self._thought is None or self._thought.is_void:
            self._thought, self._has_ended = self._table.begin_thought(), False
            then = Task(partial(self._after_thought, self._thought), self._lane)
            self._surroundings.thinking.start(self._thought.think, then)
            return []
        thought, self._thought = self._thought, None
        try:
            return self._play(thought.outcome())
        except FacedownError as error:
            return self._failed(error)
