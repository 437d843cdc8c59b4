"""One open table and the screens that are connected to it."""

import asyncio
import json
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial

from facedown.engine.errors import FacedownError, IllegalMove
from facedown.language.nodes import printable
from facedown.presenting.stage import Moment, Stage, hides_a_face
from facedown.table.table import Table
from facedown.web.keys import EVERYONE, SPECTATOR

MAX_SCREENS = 32
_MAX_BACKLOG = 500


@dataclass(eq=False)
class Screen:
    """One connection. None in its outbox closes it."""

    role: str
    stage: Stage
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)

    def send(self, text: str) -> None:
        """Queue a message. A screen that has stopped reading is dropped, and can reconnect."""
        if self.outbox.qsize() <= _MAX_BACKLOG:
            self.outbox.put_nowait(text if self.outbox.qsize() < _MAX_BACKLOG else None)


def message(kind: str, **fields: object) -> str:
    """A message to a screen."""
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


def _lasting_text(moments: list[Moment], now: Moment) -> str:
    """The last sentence stays, unless it may name what can no longer be seen."""
    if not moments or moments[-1].private_to not in (None, now.private_to):
        return ""
    return "" if hides_a_face(moments[-1].view, now.view) else moments[-1].text


class Room:
    """All that touches the table does so under one lock, and off the event loop."""

    def __init__(self, table: Table, pace: float, thinking: Executor) -> None:
        self.table = table
        self.screens: set[Screen] = set()
        self.lock = asyncio.Lock()
        self.successor: str | None = None
        """The table of the rematch."""
        self._pace, self._thinking = pace, thinking
        self._undos = 0
        self._greeted: set[str] = set()
        self._bots: asyncio.Task[None] | None = None
        self._beats = 0.0

    @property
    def position(self) -> str:
        """Changes with every move and undo, so that a late or repeated move can be told."""
        return f"{len(self.table.moves)}.{self._undos}"

    async def join(self, role: str) -> Screen:
        """Seat a screen. It is sent the table as it is now, and nothing of the past."""
        async with self.lock:
            if len(self.screens) >= MAX_SCREENS:
                raise FacedownError(f"This table already has {MAX_SCREENS} screens.")
            people = {EVERYONE: None, SPECTATOR: ()}.get(
                role, [int(role)] if role.isdigit() else ()
            )
            screen = Screen(role, Stage(self.table, people))
            self.screens.add(screen)
            first_visit = not self.table.moves and role not in self._greeted
            self._greeted.add(role)
            opening = screen.stage.latest() if first_visit else []  # what the set-up showed
            screen.send(self._state(screen, opening))
        self._wake_bots()
        return screen

    async def play(self, screen: Screen, move: str, position: str) -> None:
        """Make a screen's move, if it is that screen's to make and the table has not moved on."""
        async with self.lock:
            self._refuse_stale(position)
            if not screen.stage.to_move:
                raise IllegalMove(
                    "The game is over." if self.table.result else "It is not your turn."
                )
            await self._change(lambda: self.table.play(move))
        self._wake_bots()

    async def undo(self, screen: Screen, position: str) -> None:
        """Take back a move that was made at this screen."""
        async with self.lock:
            self._refuse_stale(position)
            if self.table.undo_seat not in screen.stage.people:
                raise IllegalMove("There is no move of yours that can be taken back.")
            self._undos += 1
            await self._change(self.table.undo)

    def _refuse_stale(self, position: str) -> None:
        if position != self.position:
            raise IllegalMove("The table has moved on since that move was chosen.")

    async def _change(self, change: Callable[[], None]) -> None:
        screens = list(self.screens)

        def change_and_tell() -> list[str]:
            change()
            return [self._state(screen, screen.stage.latest()) for screen in screens]

        for screen, text in zip(screens, await asyncio.to_thread(change_and_tell), strict=True):
            screen.send(text)

    def _state(self, screen: Screen, moments: list[Moment]) -> str:
        stage, table = screen.stage, self.table
        self._beats = sum(moment.beats for moment in moments)
        now, look = stage.now(), stage.look()
        return message(
            "state",
            position=self.position,
            names=stage.narrator.names,
            people=stage.people,
            pace=self._pace,
            moments=[vars(moment) for moment in moments],
            now=vars(replace(now, text=_lasting_text(moments, now))),
            look=look and vars(look),
            can_undo=table.undo_seat in stage.people,
            verdict=table.result and stage.narrator.verdict(now.view),
            warning=table.warning and "This game cannot be saved. See the server's terminal.",
        )

    def _wake_bots(self) -> None:
        if self.table.bot_to_move and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        """Bots keep the screens' pace, and wait while nobody is there to see what they flip."""
        while True:
            await asyncio.sleep(self._beats * self._pace)
            async with self.lock:
                if not (self.screens and self.table.bot_to_move):
                    return
                try:
                    thinking = asyncio.get_running_loop().run_in_executor
                    move = await thinking(self._thinking, self.table.bot_move)
                    await self._change(partial(self.table.play, move))
                except FacedownError as error:
                    print(
                        printable(str(error)), file=sys.stderr
                    )  # it names the seed: not for seats
                    for screen in self.screens:
                        screen.send(
                            message("refused", reason="A bot failed. See the server's terminal.")
                        )
                    return
