"""The people behind one set of links, from one game to the next. It outlives a restart."""

import json
import re
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from facedown.engine.kit import Json
from facedown.loading.files.writing import WriteError, write_file
from facedown.table.saves import saves_folder
from facedown.web.keys import EVERYONE

PICTURES = "🦊🐸🐼🦁🐙🦉🐰🐢🐝🦄🐬🦖🚀🌈🍓⚽"
"""What a player can be known by, without reading."""
_LATER_GAME = re.compile(r"(.+)-game-(\d{1,6})")


@dataclass
class Chair:
    """One seat, and which game its player has come to."""

    picture: str
    holder: int = 0
    """Whose link opens it: 0 is its first player's."""
    needs_a_name: bool = False
    lent_by: list[Json] = field(default_factory=list)
    """The earlier players who can be given it back, the latest last."""
    game: int = 1
    saw_result: bool = False
    has_arrived: bool = False

    def go_to(self, game: int) -> None:
        """Begin to watch a game."""
        self.game, self.saw_result, self.has_arrived = game, False, False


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

    @classmethod
    def read(cls, name: str) -> "Group":
        """The group with this id. It has no chairs if it is new, or its record is damaged."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads(record_of(name).read_bytes())
            chairs = [Chair(**_fields_of(Chair, chair)) for chair in data["chairs"]]
            return cls(**{**_fields_of(cls, data), "id": name, "chairs": chairs})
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

    def set_chairs(self, count: int) -> None:
        """Make a chair for each seat."""
        pictures = (PICTURES[seat % len(PICTURES)] for seat in range(count))
        self.chairs = [Chair(picture, game=self.game) for picture in pictures]

    def role_of(self, seat: int) -> str:
        """The role in the link of a seat's present player."""
        holder = self.chairs[seat].holder
        return f"{seat}.{holder}" if holder else str(seat)

    def seats_of(self, role: str) -> list[int]:
        """The seats that a link opens now."""
        return [seat for seat in range(len(self.chairs)) if role in (EVERYONE, self.role_of(seat))]


def _fields_of(kind: type, record: Json) -> Json:
    """Another release may have kept more."""
    return {each.name: record[each.name] for each in fields(kind) if each.name in record}


def record_of(group: str) -> Path:
    """The file that a group is kept in."""
    return saves_folder() / f".{group}.group"


def group_id_of(save: str) -> str:
    """The id of the group that played the save with this name."""
    later = _LATER_GAME.fullmatch(save)
    return later[1] if later and Group.read(later[1]).game >= int(later[2]) else save
