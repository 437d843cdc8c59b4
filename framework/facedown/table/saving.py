"""Turns a table into the text of its save, after each move."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol

from facedown.engine.game import Game
from facedown.engine.kit import Json
from facedown.loading import portable
from facedown.loading.ruleset import Ruleset
from facedown.table import kept_pictures, lost_media
from facedown.table.checkpoints import Checkpoint
from facedown.table.game_record import GameRecord
from facedown.table.save_files import FORMAT
from facedown.table.seats import Seat
from facedown.table.seen_so_far import Watching


class SaveWriter(Protocol):
    """Where one table's save goes. `SaveFile` is the one for a disk."""

    @property
    def path(self) -> Path | None:
        """The file, if it is one."""

    def keep_pictures(self, ruleset: Ruleset) -> dict[str, str]:
        """Copy the game's pictures out of its mod, and return the copies' names by path."""

    def write(self, text: str) -> str | None:
        """Replace the save. Returns a warning if that fails."""

    def close(self) -> None:
        """Let somebody else open the save."""


@dataclass
class Saving:
    """Most of a save is its rules, whose text is made once."""

    writer: SaveWriter | None = None
    lost: list[lost_media.Lost] = field(default_factory=list)
    earlier_copies: set[str] = field(default_factory=set)
    """The pictures that the save named when it was opened."""
    game: Game | None = None
    """The one that was last written or read."""
    _seats: Sequence[Seat] | None = None
    _unchanging: str = ""

    def write(
        self,
        history: GameRecord,
        seats: Sequence[Seat],
        now: Checkpoint,
        undo: Sequence[Checkpoint],
        watching: Watching,
    ) -> str | None:
        """Returns a warning if it fails."""
        if self.writer is None:
            return None
        if seats is not self._seats:
            unchanging = self._rules_and_seats(history, seats, self.writer)
            self._seats, self._unchanging = seats, json.dumps(unchanging).removesuffix("}")
        self.game, watching.is_saved = now.game, True
        changing = {
            "moves": history.moves,
            **now.as_saved,
            "undo": [before.as_saved for before in undo],
            **watching.to_json(),
        }
        warning = self.writer.write(f"{self._unchanging}, {json.dumps(changing)[1:]}\n")
        if self.earlier_copies and not warning:  # release 2 kept photos as they were taken
            kept_pictures.let_go_of(self.earlier_copies)
            self.earlier_copies = set()
        return warning

    def _rules_and_seats(
        self, history: GameRecord, seats: Sequence[Seat], writer: SaveWriter
    ) -> Json:
        save: Json = {
            "format": FORMAT,
            "name": history.ruleset.name,
            "seats": [asdict(seat) for seat in seats],
            "seat_changes": history.seat_changes,
            "teams": history.teams,
            "seed": str(history.seed),
            "abilities": history.abilities,
            **portable.export(history.ruleset),
            "pictures": writer.keep_pictures(history.ruleset),
        }
        lost_media.name_again(save, self.lost)
        self.earlier_copies -= {*save["pictures"].values()}
        return save
