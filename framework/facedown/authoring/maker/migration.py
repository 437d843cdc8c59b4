"""Opens a draft of release 2, which stood beside its mod as a second document."""

from contextlib import suppress
from hashlib import sha256
from pathlib import PurePath

from facedown.authoring.maker.album import Album
from facedown.authoring.maker.design import read_design
from facedown.authoring.maker.stored_mod import original_of
from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.loading.files.writing import make_folder, write_file
from facedown.loading.merging.catalog import mods_folder


def record_of_format_1(old: Json, album: Album) -> Json:
    """The mod gets the whole photos and their crops. A draft stays if the mod lacks any of it."""
    record = {"format": 2, "mod": None, "draft": old["draft"], "begun_from": ""}
    record |= {"revision": old["revision"], "writer": old["writer"]}
    is_saved = old["mod"] and read_design(old["draft"]) == read_design(old["stored_draft"])
    for face in (face for pair in old["draft"]["pairs"] for face in pair["faces"]):
        if face.get("file") and not face.get("photo"):  # it read as the file's name meanwhile
            face |= {"text": PurePath(face["file"]).stem[:80], "caption": False}
    name = old["mod"] and f"{old['mod']['id']}.yaml"
    if not name or not (path := mods_folder() / old["mod"]["id"] / name).is_file():
        return record
    for face in read_design(old["stored_draft"]).faces:
        mark = sha256(f"{face.photo} {face.crop}".encode()).hexdigest()[:10]
        for picture in path.parent.glob(f"pictures/*{mark}.jpg"):
            with suppress(SetupError):  # the photo is gone
                files = original_of(picture.name, picture.read_bytes(), album.whole(face), face)
                for inside, data in files.items():
                    make_folder((path.parent / inside).parent)
                    write_file(path.parent / inside, data)
    return record | {
        "mod": f"{path.parent.name}/{name}",
        "draft": None if is_saved else old["draft"],
        "begun_from": old["mod"]["digests"][name],
    }
