"""Which folders stand in for packs, so that messages name `game.zip/game.yaml` and no stand-in."""

from pathlib import Path

PACK = ".zip"

folders: dict[Path, Path] = {}
"""By the folder that a pack is unpacked in: that pack's path."""


def folder_of(path: Path | None) -> Path | None:
    """The unpacked pack that a file lies in."""
    return next((each for each in [*folders] if path and path.is_relative_to(each)), None)


def in_pack(path: Path) -> Path:
    """A file's path through its pack, if it has one. A mod that came alone is its own pack."""
    if (folder := folder_of(path)) is None:
        return path
    pack, inside = folders[folder], path.relative_to(folder)
    return pack if inside == Path(pack.name) else pack / inside


def on_disk(path: Path) -> Path:
    """The reverse of `in_pack`."""
    for folder, pack in reversed([*folders.items()]):
        if pack in path.absolute().parents:
            return folder / path.absolute().relative_to(pack)
    return path
