"""Who is at one game, and what each of them has seen of it."""

import re
from collections.abc import Sequence

from facedown.engine.kit import Json
from facedown.presenting.missed import Progress
from facedown.presenting.places import sides_by_seat
from facedown.table.table import Table
from facedown.web.group import Chair, Group
from facedown.web.screen import Screen

_MARK = re.compile(r"(\d{1,6})\.(?:(\d{1,6})\.(\d{1,9})\.(\d{1,9})|end)")
_BOT_PICTURE = "🤖"


class Attendance:
    """Whatever a screen is sent has a mark, which the screen sends back once it has shown it."""

    def __init__(self, group: Group, game: int, table: Table) -> None:
        self.group, self.game, self._table = group, game, table
        self._side_of = sides_by_seat(table.view(None))
        self.screens: set[Screen] = set()
        self.undos: list[Progress] = []
        """Where each undo went back to."""
        so_far = Progress.up_to_date(table) if table.moves else Progress(0)
        if len(group.chairs) != len(table.seats):
            group.set_chairs(len(table.seats), so_far)
        if game == group.game:
            if group.left_at not in (None, len(table.moves)):
                for chair in self._chairs(range(len(table.seats))):
                    chair.seen = so_far
            group.left_at = None

    def people_of(self, role: str) -> list[int]:
        """The people for whom a link's holder plays."""
        return [seat for seat in self.group.seats_of(role) if not self._table.seats[seat].bot]

    def arrive(self, people: Sequence[int]) -> None:
        """These people have come, from an earlier game or for the first time."""
        for seat in people:
            if (chair := self.group.chairs[seat]).game < self.game:
                chair.go_to(self.game, Progress(0))
            chair.has_arrived = True

    def awaited(self) -> list[int]:
        """The people who have not been to this game yet."""
        chairs = enumerate(self.group.chairs)
        absent = (n for n, chair in chairs if chair.game < self.game or not chair.has_arrived)
        return [seat for seat in absent if not self._table.seats[seat].bot]

    def needs_a_name(self, seat: int) -> bool:
        """A newcomer who comes after the end is asked in the next game."""
        return self.group.chairs[seat].needs_a_name and self._table.result is None

    def mark(self, progress: Progress) -> str:
        """The mark of a moment."""
        return f"{self.game}.{len(self.undos)}.{progress.move}.{progress.moments}"

    def end_mark(self) -> str:
        """The mark of the result."""
        return f"{self.game}.end"

    def progress(self, people: Sequence[int], claimed: str) -> Progress:
        """How far any of these people has come. For onlookers, nothing is played again."""
        known = [chair.seen for chair in self._chairs(people)]
        return max([*known, self._read(claimed)]) if known else Progress.up_to_date(self._table)

    def note_seen(self, people: Sequence[int], mark: str) -> None:
        """These people have been shown all up to `mark`."""
        for chair in self._chairs(people):
            chair.seen = max(chair.seen, self._read(mark))
            chair.saw_result |= mark == self.end_mark() and self._table.result is not None

    def note_undo(self) -> None:
        """The next move is new to everyone, although its number is not."""
        self.undos.append(Progress.up_to_date(self._table))
        for chair in self._chairs(range(len(self._table.seats))):
            chair.seen = min(chair.seen, self.undos[-1])

    def company(self, role: str) -> Json:
        """What a screen shows of the people at the table."""
        screens = list(self.screens)  # one may leave while another thread asks
        here = {seat for each in screens if each.is_here for seat in each.stage.people}
        seats = [
            {
                "name": seat.name,
                "side": self._side_of[number],
                "is_bot": bool(seat.bot),
                "picture": _BOT_PICTURE if seat.bot else chair.picture,
                "is_here": bool(seat.bot) or number in here,
                "needs_a_name": self.needs_a_name(number),
                "lent_by": chair.lent_by[-1]["name"] if chair.lent_by else None,
            }
            for number, (seat, chair) in enumerate(
                zip(self._table.seats, self.group.chairs, strict=True)
            )
        ]
        had = role.partition(".")[0]
        return {
            "seats": seats,
            "awaited": self.awaited(),
            "onlookers": sum(each.is_here and not each.stage.people for each in screens),
            "lost_seat": int(had) if had.isdigit() and not self.people_of(role) else None,
            "has_moved_on": self.group.game > self.game,
        }

    def _chairs(self, seats: Sequence[int]) -> list[Chair]:
        return [chair for seat in seats if (chair := self.group.chairs[seat]).game == self.game]

    def _read(self, mark: str) -> Progress:
        found, latest = _MARK.fullmatch(mark), Progress.up_to_date(self._table)
        if not found or int(found[1]) != self.game:
            return Progress(0)
        if found[2] is None:
            return latest
        return min(Progress(int(found[3]), int(found[4])), latest, *self.undos[int(found[2]) :])
