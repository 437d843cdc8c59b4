"""One open table and the screens that are connected to it."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from facedown.engine.errors import FacedownError, IllegalMove
from facedown.language.nodes import printable
from facedown.presenting.aloud import prompt_aloud
from facedown.presenting.looks import Looks
from facedown.presenting.missed import Unseen, latest_moments, missed_moments
from facedown.presenting.stage import Moment, Stage, hides_a_face
from facedown.table.seats import BotError
from facedown.table.table import Table, up_to_date, watching
from facedown.web.attendance import Attendance
from facedown.web.bot_turns import BotTurns
from facedown.web.group import Group
from facedown.web.limits import Full
from facedown.web.screen import Screen, message

MAX_SCREENS = 32
_BOT_FAILED = "A bot failed. See the server's terminal."


def _lasting_text(moments: list[Moment], now: Moment) -> str:
    """The last sentence stays, unless it may name what can no longer be seen."""
    if not moments or moments[-1].private_to not in (None, now.private_to):
        return ""
    return "" if hides_a_face(moments[-1].view, now.view) else moments[-1].text


class Room:
    """All that touches the table does so under one lock, and off the event loop."""

    def __init__(
        self, table: Table, group: Group, game: int, pace: float, thinking: Executor
    ) -> None:
        self.table, self.group, self.game = table, group, game
        self.attendance = Attendance(group, game, table)
        self.screens = self.attendance.screens
        self.lock = asyncio.Lock()
        self._pace = pace
        self._nameless = Looks(table.ruleset.rules.kit).nameless()
        self._beats = 0.0
        self._bots = BotTurns(
            table,
            self.lock,
            thinking,
            may_move=self._bots_may_move,
            pause=lambda: self._beats * pace,  # bots keep the screens' pace
            play=lambda move: self._change(partial(table.play, move)),
            failed=self._tell_of_failure,
        )

    @property
    def position(self) -> str:
        """Changes with every move and undo, so that a late or repeated move can be told."""
        return f"{len(self.table.moves)}.{len(watching(self.table).undos)}"

    async def join(self, role: str, received: str) -> Screen:
        """Seat a screen. It is sent what its people missed after the mark `received`."""
        async with self.lock:
            self._make_space()
            people = self.attendance.people_of(role)
            self.attendance.arrive(people)
            screen = Screen(role, Stage(self.table, people, self._nameless))
            sent = self.attendance.read(people, received)
            missed = await asyncio.to_thread(missed_moments, screen.stage, sent)
            self.screens.add(screen)
            screen.send(self._state(screen, missed))
        self._bots.wake()
        return screen

    def close(self) -> None:
        """Let go of the save and of the bots."""
        self.table.close()
        self._bots.stop()

    def _make_space(self) -> None:
        if len(self.screens) >= MAX_SCREENS:
            for stalled in [each for each in self.screens if each.is_silent]:
                stalled.outbox.put_nowait(None)
                self.screens.discard(stalled)
        if len(self.screens) >= MAX_SCREENS:
            raise Full(f"This table already has {MAX_SCREENS} screens.")

    async def reseat(self, change: Callable[[], str]) -> None:
        """Carry out a change of who sits where, and tell everyone the sentence that it returns.
        Whoever gets a seat is sent what they have missed."""
        async with self.lock:
            marks = {screen: self._mark_of_now(screen) for screen in self.screens}
            news = await asyncio.to_thread(change)
            for screen in marks:
                people = self.attendance.people_of(screen.role)
                screen.stage = Stage(self.table, people, self._nameless)
                self.attendance.arrive(people)
            for screen, mark in marks.items():
                sent = self.attendance.read(screen.stage.people, mark)
                missed = []
                if len(sent) < len(screen.stage.people):
                    missed = await asyncio.to_thread(missed_moments, screen.stage, sent)
                screen.send(self._state(screen, missed, news))
        self._bots.wake()

    async def play(self, screen: Screen, move: str, position: str) -> None:
        """Make a screen's move, if it is that screen's to make and the table has not moved on."""
        async with self.lock:
            self._refuse_stale(position)
            if not screen.stage.to_move:
                raise IllegalMove(
                    "The game is over." if self.table.result else "It is not your turn."
                )
            watching(self.table).note(screen.stage.people, up_to_date(self.table))
            try:
                await self._change(partial(self.table.play, move))
            except BotError as error:
                self._tell_of_failure(error)
        self._bots.wake()

    async def undo(self, screen: Screen, position: str) -> None:
        """Take back a move that was made at this screen."""
        async with self.lock:
            self._refuse_stale(position)
            if self.table.undo_seat not in screen.stage.people:
                raise IllegalMove("There is no move of yours that can be taken back.")
            await self._change(self.table.undo)

    def _refuse_stale(self, position: str) -> None:
        if position != self.position:
            raise IllegalMove("The table has moved on since that move was chosen.")

    async def _change(self, change: Callable[[], None]) -> None:
        screens = list(self.screens)

        def change_and_tell() -> list[str]:
            change()
            return [self._state(each, latest_moments(each.stage)) for each in screens]

        for screen, text in zip(screens, await asyncio.to_thread(change_and_tell), strict=True):
            screen.send(text)

    def _mark_of_now(self, screen: Screen) -> str:
        return self.attendance.mark(screen.stage.people, up_to_date(self.table))

    def _state(self, screen: Screen, unseen: list[Unseen], news: str = "") -> str:
        stage, table, attendance = screen.stage, self.table, self.attendance
        moments = [each.moment for each in unseen]
        self._beats = sum(moment.beats for moment in moments)
        now, look = stage.now(), stage.look()
        return message(
            "state",
            game=self.game,
            position=self.position,
            mark=self._mark_of_now(screen),
            end_mark=attendance.end_mark(),
            company=attendance.company(screen.role),
            names=stage.narrator.names,
            people=stage.people,
            allowed_to_look={seat: stage.allowed_to_look(seat) for seat in stage.people},
            pace=self._pace,
            moments=[{**vars(moment), "mark": attendance.mark(s, at)} for moment, s, at in unseen],
            now=vars(replace(now, text=news or _lasting_text(moments, now))),
            aloud=prompt_aloud(stage),
            look=look and vars(look),
            can_undo=table.undo_seat in stage.people,
            verdict=table.result and stage.narrator.verdict(now.view),
            warning=table.warning and "This game cannot be saved. The host can see why.",
        )

    def _bots_may_move(self) -> bool:
        """They wait until all have come and somebody looks on."""
        return bool(self.screens) and not self.attendance.awaited()

    def _tell_of_failure(self, error: FacedownError) -> None:
        print(printable(str(error)), file=sys.stderr)  # it names the seed: not for seats
        for screen in self.screens:
            screen.send(message("refused", reason=_BOT_FAILED))
