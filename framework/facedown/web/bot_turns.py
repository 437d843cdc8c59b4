"""Makes the bots' moves at one table. While a bot thinks, the table is free for others."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor

from facedown.engine.errors import FacedownError
from facedown.table.bench import Thought
from facedown.table.table import Table, begin_thought


class BotTurns:
    """Its callbacks are the room's, and are called under the room's lock, but for `pause`."""

    def __init__(
        self,
        table: Table,
        lock: asyncio.Lock,
        thinking: Executor,
        *,
        may_move: Callable[[], bool],
        pause: Callable[[], float],
        play: Callable[[str], Awaitable[None]],
        failed: Callable[[FacedownError], None],
    ) -> None:
        self._table, self._lock, self._thinking = table, lock, thinking
        self._may_move, self._pause, self._play, self._failed = may_move, pause, play, failed
        self._task: asyncio.Task[None] | None = None
        self._begun: tuple[Thought, asyncio.Future[str]] | None = None

    def wake(self) -> None:
        """Something has changed, so a bot may be to move, or no longer be."""
        self._drop_void_thought()
        if self._table.bot_to_move and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run())

    def stop(self) -> None:
        """The table has been closed, which fails whatever its bots were doing."""
        if self._task:
            self._task.cancel()
        self._drop_void_thought()

    def _drop_void_thought(self) -> None:
        if self._begun and self._begun[0].is_void:
            answer, self._begun = self._begun[1], None
            if not answer.cancel():
                answer.exception()  # or asyncio would report it

    async def _run(self) -> None:
        """A move that is ready when the bots have to wait is kept until they may go on."""
        while True:
            if self._begun:
                await asyncio.wait([self._begun[1]])
            else:
                await asyncio.sleep(self._pause())
            async with self._lock:
                self._drop_void_thought()
                if not (self._table.bot_to_move and self._may_move()):
                    return None
                try:
                    await self._step()
                except FacedownError as error:
                    return self._failed(error)

    async def _step(self) -> None:
        if self._begun:
            answer, self._begun = self._begun[1], None
            await self._play(answer.result())
        else:
            thought, loop = begin_thought(self._table), asyncio.get_running_loop()
            self._begun = thought, loop.run_in_executor(self._thinking, thought.move)
