"""A project's photos. They are kept whole, outside the mod, so that a crop can be changed."""

from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import time

from facedown.authoring.maker.design import Face
from facedown.engine.errors import SetupError
from facedown.loading.files.writing import make_folder, write_file
from facedown.loading.media.pictures import picture_to_crop, tile_picture

MAX_PHOTOS = 1000
GRACE_SECONDS = 7 * 24 * 3600  # a page that is asleep may not have told of its photo yet


class Album:
    """Whole photos by their ids, and the crops that have been cut from them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, data: bytes) -> str:
        """Keep a photo, and return its id. Raises MediaError, which says why not."""
        if len(list(self._folder.glob("photo-*"))) >= MAX_PHOTOS:
            raise SetupError(f"this game has had {MAX_PHOTOS:,} photos, which is the limit.")
        photo = picture_to_crop(data).data
        name = sha256(photo).hexdigest()[:16]
        self._keep(self._whole_path(name), photo)
        return name

    def whole(self, face: Face) -> bytes:
        """The face's photo before it was cropped."""
        try:
            return self._whole_path(face.photo).read_bytes()
        except OSError:
            name = f" of '{face.text}'" if face.text else ""
            raise SetupError(f"The photo{name} is gone. Remove it, and add it again.") from None

    def cropped(self, face: Face) -> bytes:
        """The face's picture."""
        with suppress(OSError):
            return self._cropped_path(face).read_bytes()
        picture = tile_picture(self.whole(face), face.crop).data
        self._keep(self._cropped_path(face), picture)
        return picture

    def sweep(self, used: Collection[Face]) -> None:
        """Delete what has been lying here unused."""
        kept = {*map(self._cropped_path, used), *(self._whole_path(face.photo) for face in used)}
        for path in set(self._folder.glob("*.jpg")) - kept:
            with suppress(OSError):
                if time() - path.stat().st_mtime > GRACE_SECONDS:
                    path.unlink()

    def _keep(self, path: Path, data: bytes) -> None:
        make_folder(self._folder)
        write_file(path, data)

    def _whole_path(self, photo: str) -> Path:
        return self._folder / f"photo-{photo}.jpg"

    def _cropped_path(self, face: Face) -> Path:
        return self._folder / f"crop-{face.picture}.jpg"
