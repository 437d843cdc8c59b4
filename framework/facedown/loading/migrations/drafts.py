"""Opens a draft of release 2, which stood beside its mod as a second document."""

import json
from hashlib import sha256
from pathlib import Path, PurePath

from facedown.engine.kit import Json
from facedown.loading.files.writing import make_folder, write_file


def record_of_format_1(old: Json, folder: Path, mods: Path) -> Json:
    """The mod gets the whole photos and their crops. A draft stays if the mod lacks any of it."""
    record = {"format": 2, "mod": None, "draft": old["draft"], "begun_from": ""}
    record |= {"revision": old["revision"], "writer": old["writer"]}
    is_saved = old["draft"] == old["stored_draft"]
    for face in _faces(old["draft"]):
        if face.get("file") and not face.get("photo"):  # it read as the file's name meanwhile
            face |= {"text": PurePath(face["file"]).stem[:80], "caption": False}
    name = old["mod"] and f"{old['mod']['id']}.yaml"
    if not name or not (path := mods / old["mod"]["id"] / name).is_file():
        return record
    for face in _faces(old["stored_draft"]):
        if (whole := folder / f"photo-{face.get('photo')}.jpg").is_file():
            _keep_original(whole, face, path.parent)
    return record | {
        "mod": f"{path.parent.name}/{name}",
        "draft": None if is_saved else old["draft"],
        "begun_from": old["mod"]["digests"][name],
    }


def _faces(draft: Json) -> list[Json]:
    return [face for pair in draft["pairs"] for face in pair["faces"]]


def _keep_original(whole: Path, face: Json, mod: Path) -> None:
    crop = tuple(map(float, face["crop"])) if face.get("crop") else None
    mark = sha256(f"{face['photo']} {crop}".encode()).hexdigest()[:10]
    for picture in mod.glob(f"pictures/*{mark}.jpg"):
        note = {"picture": sha256(picture.read_bytes()).hexdigest(), "suffix": ".jpg", "crop": crop}
        make_folder(mod / "originals")
        write_file(mod / "originals" / picture.name, whole.read_bytes())
        write_file(mod / "originals" / f"{picture.stem}.json", json.dumps(note))
