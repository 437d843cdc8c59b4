"""The open tables. One that nobody sits at is closed, and opened again from its save."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import printable
from facedown.loading.library import Library
from facedown.loading.ruleset import Ruleset
from facedown.table.menu import Order
from facedown.table.saves import saves_folder
from facedown.table.table import Table
from facedown.web.keys import Keys
from facedown.web.lobby import Featured, offer
from facedown.web.room import Room

MAX_TABLES = 500
_LINGER_SECONDS = 20
_THINKERS = 4


class OpenTables:
    """What all requests share."""

    def __init__(self, library: Library, pace: float) -> None:
        self.library, self.keys = library, Keys()
        self._pace = pace
        self._rooms: dict[str, Room] = {}
        self._opening, self._loading = asyncio.Lock(), asyncio.Lock()
        self._thinking = ThreadPoolExecutor(_THINKERS, "bot")

    async def load(self, order: Order) -> Ruleset:
        """The game of an order. One at a time, as a library is not for several threads."""
        async with self._loading:
            return await asyncio.to_thread(order.load, self.library)

    async def offer(self, featured: Featured | None) -> Json:
        """What the lobby shows, read afresh, since mods may have been edited."""
        async with self._loading:
            self.library.forget_files()
            return await asyncio.to_thread(offer, self.library, featured)

    async def forget_files(self) -> None:
        """Mods have been added, changed or deleted."""
        async with self._loading:
            self.library.forget_files()

    def admit(self, table: Table) -> str:
        """Open a room for a table, and return its id: the name of its save."""
        assert table.path is not None
        if len(self._rooms) >= MAX_TABLES:
            table.close()
            raise SetupError(f"This server already has {MAX_TABLES} tables open.")
        self._rooms[table.path.stem] = Room(table, self._pace, self._thinking)
        self.close_when_idle(table.path.stem)
        if table.warning:
            print(f"Warning: {printable(table.warning)}", file=sys.stderr)
        return table.path.stem

    async def room(self, name: str) -> Room:
        """The room with this id, from its save if it is not open."""
        if name not in self._rooms:
            async with self._opening:
                if name not in self._rooms:
                    path = saves_folder() / f"{name}.json"
                    if path.parent != saves_folder() or not path.is_file():
                        raise SetupError("This game's save is gone.")
                    table = await asyncio.to_thread(Table.resume, path)
                    return self._rooms[self.admit(table)]
        return self._rooms[name]

    def close_when_idle(self, name: str) -> None:
        """Free the save for the terminal soon, unless somebody comes or it could not be written."""

        def close() -> None:
            room = self._rooms.get(name)
            if room and not room.screens and room.lock.locked():
                self.close_when_idle(name)
            elif room and not room.screens and not room.table.warning:
                self._rooms.pop(name).table.close()

        asyncio.get_running_loop().call_later(_LINGER_SECONDS, close)

    def close(self) -> None:
        """Let go of every save."""
        self._thinking.shutdown(cancel_futures=True)
        for room in self._rooms.values():
            room.table.close()
