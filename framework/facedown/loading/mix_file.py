"""Writes a mix as a mod of its own."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from facedown.engine.errors import SetupError
from facedown.language.nodes import plain
from facedown.loading.files.schema import FORMAT
from facedown.loading.files.source import SUFFIXES
from facedown.loading.files.unpacked import PACK
from facedown.loading.library import Library
from facedown.loading.merging.catalog import is_path, mods_folder
from facedown.loading.merging.mix import Mix
from facedown.loading.portable import to_yaml


def mix_file(
    library: Library,
    name: str,
    mix: Mix,
    output: Path | None = None,
    players: int | None = None,
    teams: int | None = None,
    about: Mapping[str, str] | None = None,
) -> str:
    """The YAML text. Files that only a path finds are named from `output`'s folder.

    Without an `output` it holds in any folder, and whatever FACEDOWN_PATH is. `about` holds
    keys such as its name.
    """
    base = library.find(name)
    searched = {
        path.resolve()
        for path, plugin in library.catalog.everything()
        if output or plugin or path.is_relative_to(mods_folder().absolute())
    }

    def reference(written: Any) -> Any:
        if isinstance(written, list):
            return [reference(each) for each in written]
        set_name = written if is_path(written) else written.rpartition("/")[0] or written
        path = library.catalog.find(set_name, beside=base.path).path
        if path is None:
            return written
        if set_name.lower().endswith(PACK):
            path = Path(set_name).expanduser().absolute()
        if path.resolve() in searched and not is_path(written):
            return written
        found = _path_from(output.absolute().parent, path) if output else path.as_posix()
        return found + written.removeprefix(set_name)

    if output is not None and not output.name.lower().endswith(SUFFIXES):
        raise SetupError(f"A mod's file name ends in .yaml, which '{output.name}' does not.")
    data: dict[str, Any] = {"format": FORMAT, **(about or {}), "extends": reference(name)}
    seating = {"default": players, "teams": teams and {"min": teams}}
    if players or teams:
        data["players"] = {key: value for key, value in seating.items() if value}
    for key, value in plain(mix.to_nodes()).items():
        if key == "abilities":
            value = {slot: reference(mix.to_json()[key][slot]) for slot in value}
        data[key] = reference(mix.to_json()[key]) if key in ("tiles", "draft") else value
    return to_yaml(data)


def _path_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # no relative path leads to another Windows drive
        return path.as_posix()
