"""Makes a zip of a folder or a lone mod, so that it meets the checks and limits of any pack."""

import io
import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from facedown.engine.errors import Place
from facedown.language.nodes import printable
from facedown.language.problems import fault
from facedown.loading.packs.archive import MAX_FILES, limit_faults, read_zip, refuse
from facedown.loading.packs.file_names import is_litter, name_faults

_COPY_MARK = re.compile(r"(?<=\S) ?\(\d+\)$")
_MOD_NAME = re.compile(r"(.+?)(\.ya?ml)( ?\(\d+\))?(\.txt)?", re.IGNORECASE)


def as_sent(stem: str) -> str:
    """A file's stem without the "(1)" that a browser adds to a second download."""
    return _COPY_MARK.sub("", stem)


def lone_mod_name(name: str) -> str:
    """What a downloaded YAML file was called when it was sent. Nothing, for any other file."""
    found = _MOD_NAME.fullmatch(name)
    return as_sent(found[1]) + found[2] if found else ""


def zip_of_download(data: bytes, name: str) -> bytes:
    """A zip stays as it is, whatever it is called."""
    mod = lone_mod_name(name)
    return zip_of({mod: data}, name) if mod and not data.startswith(b"PK\3\4") else data


def zip_of_folder(folder: Path, label: str) -> bytes:
    """Hidden files and links are left out."""
    paths = [*islice(_files_in(folder), MAX_FILES + 1)]
    if len(paths) > MAX_FILES:
        raise fault(Place(label), f"It holds more files than the limit of {MAX_FILES:,}.")
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    refuse(label, limit_faults({name: path.stat().st_size for name, path in named.items()}))
    return zip_of({name: read_zip(path, f"{label}/{name}") for name, path in named.items()}, label)


def zip_of(files: Mapping[str, bytes], label: str) -> bytes:
    """These files, by their paths."""
    wanted = {printable(name): content for name, content in files.items() if not is_litter(name)}
    refuse(label, name_faults(wanted))
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in wanted.items():
            archive.writestr(name, content)
    return data.getvalue()


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())
