"""The people behind one set of links, from one game to the next. It outlives a restart."""

import json
import re
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from facedown.engine.kit import Json
from facedown.loading.files.writing import WriteError, write_file
from facedown.presenting.missed import Progress
from facedown.table.saves import saves_folder
from facedown.web.keys import EVERYONE

PICTURES = "🦊🐸🐼🦁🐙🦉🐰🐢🐝🦄🐬🦖🚀🌈🍓⚽"
"""What a player can be known by, without reading."""
_LATER_GAME = re.compile(r"(.+)-game-(\d{1,6})")


@dataclass
class Chair:
    """One seat, and how far its player has come."""

    picture: str
    holder: int = 0
    """Whose link opens it: 0 is its first player's."""
    needs_a_name: bool = False
    lent_by: list[Json] = field(default_factory=list)
    """The earlier players who can be given it back, the latest last."""
    game: int = 1
    seen: Progress = field(default_factory=lambda: Progress(0))
    saw_result: bool = False
    has_arrived: bool = False

    def go_to(self, game: int, seen: Progress) -> None:
        """Begin to watch a game from this point on."""
        self.game, self.seen, self.saw_result, self.has_arrived = game, seen, False, False


@dataclass
class Group:
    """Its `id` is the name of its first game's save. Games are numbered from 1."""

    id: str
    chairs: list[Chair] = field(default_factory=list)
    game: int = 1
    is_apart: bool = False
    """Whether each plays on a device of their own."""
    holders: int = 0
    """How many links have been made beyond the first ones."""
    left_at: int | None = None
    """The moves of its game when the server let go of it. Any more were played elsewhere."""

    @classmethod
    def read(cls, name: str) -> "Group":
        """The group with this id. It has no chairs if it is new, or its record is damaged."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads(record_of(name).read_bytes())
            chairs = [Chair(**{**c, "seen": Progress(*c["seen"])}) for c in data["chairs"]]
            return cls(**{**data, "id": name, "chairs": chairs})
        return cls(name)

    def write(self, writer: Executor) -> None:
        """`writer` has one thread, so that records land in order."""
        writer.submit(self._write, json.dumps(asdict(self)))

    def _write(self, text: str) -> None:
        with suppress(OSError, WriteError):  # then the group lasts for this run
            write_file(record_of(self.id), text, private=True)

    def save_of(self, game: int) -> Path:
        """Where one of its games is saved."""
        return saves_folder() / (f"{self.id}.json" if game == 1 else f"{self.id}-game-{game}.json")

    def set_chairs(self, count: int, seen: Progress) -> None:
        """Make a chair for each seat."""
        pictures = (PICTURES[seat % len(PICTURES)] for seat in range(count))
        self.chairs = [Chair(picture, game=self.game, seen=seen) for picture in pictures]

    def role_of(self, seat: int) -> str:
        """The role in the link of a seat's present player."""
        holder = self.chairs[seat].holder
        return f"{seat}.{holder}" if holder else str(seat)

    def seats_of(self, role: str) -> list[int]:
        """The seats that a link opens now."""
        return [seat for seat in range(len(self.chairs)) if role in (EVERYONE, self.role_of(seat))]


def record_of(group: str) -> Path:
    """The file that a group is kept in."""
    return saves_folder() / f".{group}.group"


def group_id_of(save: str) -> str:
    """The id of the group that played the save with this name."""
    later = _LATER_GAME.fullmatch(save)
    return later[1] if later and Group.read(later[1]).game >= int(later[2]) else save
