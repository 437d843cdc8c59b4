"""Deletes a save so that its group's links go on working, or say that the game is gone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from facedown.table.save_folder import delete_save
from facedown.web.group import Group, record_of


def delete_game(save: Path, group: Group) -> None:
    """A group that loses its present game goes back to the one before, from where it can play
    again. Its record goes with its last save."""
    delete_save(save)
    left = [game for game in range(1, group.game + 1) if group.save_of(game).is_file()]
    if not left:
        with suppress(OSError):
            record_of(group.id).unlink()
    elif left[-1] != group.game:
        group.game = left[-1]
        for chair in group.chairs:
            if chair.game > group.game:
                chair.go_to(group.game)
        with ThreadPoolExecutor(1) as writer:
            group.write(writer)
