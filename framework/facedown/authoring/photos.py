"""Makes tile pictures, and their names, of a folder of photos."""

import re
import unicodedata
from pathlib import Path

from facedown.engine.errors import SetupError
from facedown.engine.grid import MAX_SIDE
from facedown.language.nodes import one_line
from facedown.loading.media.files import prepared
from facedown.loading.media.kinds import Media, MediaError, kind_of

_MOST = MAX_SIDE**2 // 2
_DEVICES_NAME = re.compile(
    r"(img|dsc[a-z]?|pxl|p|image|photo|whatsapp (image|audio)|screenshot|screen shot)[ -]?\d{3}.*"
    r"|image|photo|recording|[\d -]{8,}|[0-9a-f-]{20,}",
    re.IGNORECASE,
)


def prepare_photos(folder: Path) -> tuple[list[tuple[str, Media]], list[str]]:
    """Each photo's name and picture, and a line on each file that was left out."""
    photos, skipped = [], []
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    for path in files:
        try:
            if kind_of(path.name) == "sound":
                raise MediaError("it is a sound, which a sheet of --pairs can name.")
            photos.append((name_of(path.name), prepared(path)))
        except MediaError as error:
            skipped.append(f"Left out {one_line(path.name)}: {error}")
    if not 2 <= len(photos) <= _MOST:
        count = (
            f"A game needs 2 to {_MOST} photos, and {folder} has {len(photos)} that can be used."
        )
        raise SetupError("\n".join([*skipped, count]))
    return photos, skipped


def name_of(file_name: str) -> str:
    """What to call a photo or a sound. A camera's serial number is no name."""
    name = one_line(unicodedata.normalize("NFC", Path(file_name).stem.replace("_", " ")))
    return "" if _DEVICES_NAME.fullmatch(name) else name[:40].strip()
