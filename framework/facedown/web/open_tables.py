"""The open tables. One that nobody sits at is closed, and opened again from its save."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from weakref import WeakValueDictionary

from facedown.engine.errors import SaveError, SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import printable
from facedown.loading.library import Library
from facedown.loading.ruleset import Ruleset
from facedown.table.menu import Order
from facedown.table.saves import SaveInUse, saves_folder
from facedown.table.table import Table
from facedown.web.group import PICTURES, Group
from facedown.web.keys import Keys
from facedown.web.limits import USUAL_LIMITS, Full, Limits
from facedown.web.lobby import Featured, offer
from facedown.web.room import Room
from facedown.web.shared_rulesets import SharedRulesets

_LINGER_SECONDS = 20
_THINKERS = 8  # bots that think at once; the others wait their turn
_IN_USE = "This game is open in a terminal. It goes on here once it has been left there."
_GONE = "This game's save is gone."


class OpenTables:
    """What all requests share."""

    def __init__(self, library: Library, pace: float, limits: Limits = USUAL_LIMITS) -> None:
        self.library, self.keys, self.limits = library, Keys(), limits
        self.sockets = 0
        """How many WebSockets are being served."""
        self._pace = pace
        self._rooms: dict[str, Room] = {}
        self._groups: WeakValueDictionary[str, Group] = WeakValueDictionary()
        self._writing = ThreadPoolExecutor(1, "groups")
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._loading, self._rulesets = asyncio.Lock(), SharedRulesets()
        self._thinking = ThreadPoolExecutor(_THINKERS, "bot")

    async def load(self, order: Order) -> Ruleset:
        """The game of an order. One at a time, as a library is not for several threads."""
        async with self._loading:
            return await asyncio.to_thread(lambda: self._rulesets.share(order.load(self.library)))

    async def offer(self, featured: Featured | None) -> Json:
        """What the lobby shows, read afresh, since mods may have been edited."""
        async with self._loading:
            self.library.forget_files()
            return await asyncio.to_thread(offer, self.library, featured)

    async def forget_files(self) -> None:
        """Mods have been added, changed or deleted."""
        async with self._loading:
            self.library.forget_files()

    def admit(self, table: Table, is_apart: bool = False, pictures: Sequence[str] = ()) -> str:
        """Open a room for a new group's table. Returns the group's id, which links hold."""
        assert table.path is not None
        group = self.group(table.path.stem)
        self._open_new(table, group, group.game)
        group.is_apart = is_apart
        for chair, picture in zip(group.chairs, pictures, strict=False):
            chair.picture = picture if picture in [*PICTURES] else chair.picture
        self.keep(group)
        return group.id

    def group(self, name: str) -> Group:
        """The group with this id."""
        if (saves_folder() / f"{name}.json").parent != saves_folder():
            raise SetupError(_GONE)
        return self._groups.get(name) or self._groups.setdefault(name, Group.read(name))

    def keep(self, group: Group) -> None:
        """Write a group's record soon."""
        with suppress(RuntimeError):  # the server has stopped, and has written it
            group.write(self._writing)

    async def room(self, name: str) -> Room:
        """The room of a group's present game."""
        group = self.group(name)
        return await self._room(group, group.game)

    async def room_for(self, name: str, role: str, seen: str) -> Room:
        """Where a link leads: to the present game, once its people have seen the last one end."""
        group = self.group(name)
        game = max((group.chairs[seat].game for seat in group.seats_of(role)), default=group.game)
        if game < group.game:
            with suppress(SetupError, SaveError):  # that game's save may be gone
                earlier = await self._room(group, game)
                people = earlier.attendance.people_of(role)
                earlier.attendance.note_seen(people, seen)
                if people and not any(group.chairs[seat].saw_result for seat in people):
                    return earlier
        return await self._room(group, group.game)

    async def rematch(self, room: Room) -> None:
        """Begin the group's next game, unless somebody has done so already."""
        group = room.group
        async with room.lock:
            if room.game == group.game:
                game = next(n for n in count(room.game + 1) if not group.save_of(n).exists())
                table = await asyncio.to_thread(room.table.again, save=group.save_of(game))
                self._open_new(table, group, game)
                group.game = game
                self.keep(group)

    async def _room(self, group: Group, game: int) -> Room:
        path = group.save_of(game)
        if path.stem not in self._rooms:
            async with self._opening.setdefault(path.stem, asyncio.Lock()):
                if path.stem not in self._rooms:
                    if not path.is_file():
                        raise SetupError(_GONE)
                    self._refuse_if_full()
                    try:
                        self._open(await asyncio.to_thread(Table.resume, path), group, game)
                    except SaveInUse:
                        raise SaveInUse(_IN_USE) from None
                    self.keep(group)
        return self._rooms[path.stem]

    def _refuse_if_full(self) -> None:
        if len(self._rooms) >= self.limits.tables:
            raise Full(f"This server already has {self.limits.tables} tables open.")

    def _open_new(self, table: Table, group: Group, game: int) -> None:
        """A game that is refused leaves no save behind."""
        try:
            self._refuse_if_full()
        except Full:
            table.close()
            group.save_of(game).unlink(missing_ok=True)
            raise
        self._open(table, group, game)

    def _open(self, table: Table, group: Group, game: int) -> None:
        room = Room(table, group, game, self._pace, self._thinking)
        self._rooms[group.save_of(game).stem] = room
        self.close_when_idle(room)
        if table.warning:
            print(f"Warning: {printable(table.warning)}", file=sys.stderr)

    def close_when_idle(self, room: Room) -> None:
        """Free the save for the terminal soon, unless somebody comes or it could not be written."""

        def close() -> None:
            if not room.screens and room.lock.locked():
                self.close_when_idle(room)
            elif not room.screens and not room.table.warning:
                self._close(room)

        asyncio.get_running_loop().call_later(_LINGER_SECONDS, close)

    def _close(self, room: Room) -> None:
        name = room.group.save_of(room.game).stem
        if self._rooms.get(name) is room:
            del self._rooms[name]
            room.close()
            self.keep(room.group)

    def open_rooms(self) -> dict[str, Room]:
        """By the name of each one's save."""
        return dict(self._rooms)

    async def while_closed(self, save: str, work: Callable[[], None]) -> None:
        """Let go of a save, and `work` on its files once its group's record has been written."""
        async with self._opening.setdefault(save, asyncio.Lock()):
            if room := self._rooms.get(save):
                if room.screens or room.lock.locked():
                    raise SaveInUse("Somebody has this game open. It stays until they have left.")
                self._close(room)
            await asyncio.wrap_future(self._writing.submit(work))

    def close(self) -> None:
        """Let go of every save."""
        self._thinking.shutdown(wait=False, cancel_futures=True)
        for room in list(self._rooms.values()):
            self._close(room)
        self._writing.shutdown()
