"""Opens a draft of release 2, which stood beside its mod as a second document."""

import json
from hashlib import sha256
from pathlib import Path, PurePath

from facedown.engine.kit import Json


def record_of_format_1(old: Json, folder: Path, mods: Path) -> tuple[Json, dict[Path, bytes]]:
    """The record, and the files that give the mod its whole photos and their crops.

    A draft stays only if the mod lacks any of it.
    """
    record = {"format": 2, "mod": None, "draft": old["draft"], "begun_from": ""}
    record |= {"revision": old["revision"], "writer": old["writer"]}
    is_saved = old["draft"] == old["stored_draft"]
    for face in _faces(old["draft"]):
        if face.get("file") and not face.get("photo"):  # it read as the file's name meanwhile
            face |= {"text": PurePath(face["file"]).stem[:80], "caption": False}
    name = old["mod"] and f"{old['mod']['id']}.yaml"
    if not name or not (path := mods / old["mod"]["id"] / name).is_file():
        return record, {}
    files: dict[Path, bytes] = {}
    for face in _faces(old["stored_draft"]):
        if (whole := folder / f"photo-{face.get('photo')}.jpg").is_file():
            files |= _originals(whole, face, path.parent)
    return record | {
        "mod": f"{path.parent.name}/{name}",
        "draft": None if is_saved else old["draft"],
        "begun_from": old["mod"]["digests"][name],
    }, files


def _faces(draft: Json) -> list[Json]:
    return [face for pair in draft["pairs"] for face in pair["faces"]]


def _originals(whole: Path, face: Json, mod: Path) -> dict[Path, bytes]:
    files = {}
    crop = tuple(map(float, face["crop"])) if face.get("crop") else None
    mark = sha256(f"{face['photo']} {crop}".encode()).hexdigest()[:10]
    for picture in mod.glob(f"pictures/*{mark}.jpg"):
        note = {"picture": sha256(picture.read_bytes()).hexdigest(), "suffix": ".jpg", "crop": crop}
        files[mod / "originals" / picture.name] = whole.read_bytes()
        files[mod / "originals" / f"{picture.stem}.json"] = json.dumps(note).encode()
    return files
