"""Makes tile pictures, and their names, of a folder of photos."""

from pathlib import Path

from facedown.engine.errors import SetupError
from facedown.engine.grid import MAX_SIDE
from facedown.language.nodes import one_line
from facedown.loading.media.files import prepared
from facedown.loading.media.kinds import Media, MediaError, kind_of

_MOST = MAX_SIDE**2 // 2


def prepare_photos(folder: Path) -> tuple[list[tuple[str, Media]], list[str]]:
    """Each photo's name and picture, and a line on each file that was left out."""
    photos, skipped = [], []
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    for path in files:
        try:
            if kind_of(path.name) == "sound":
                raise MediaError("it is a sound, which a sheet of --pairs can name.")
            photos.append((photo_name(path.name), prepared(path)))
        except MediaError as error:
            skipped.append(f"Left out {one_line(path.name)}: {error}")
    if not 2 <= len(photos) <= _MOST:
        count = (
            f"A game needs 2 to {_MOST} photos, and {folder} has {len(photos)} that can be used."
        )
        raise SetupError("\n".join([*skipped, count]))
    return photos, skipped


def photo_name(file_name: str) -> str:
    return one_line(Path(file_name).stem.replace("_", " "))[:40].strip() or "Photo"
