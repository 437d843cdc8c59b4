"""What somebody has put together: a title, pairs of faces, and the game to play them in."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from facedown.engine.errors import SetupError
from facedown.engine.grid import MAX_SIDE
from facedown.engine.kit import Json
from facedown.language.nodes import one_line
from facedown.loading.merging.likeness import numbered

MIN_PAIRS, MAX_PAIRS = 2, MAX_SIDE**2 // 2
MAX_TEXT = 80
PHOTO_ID = "[0-9a-f]{16}"
_UNTITLED, _UNNAMED = "My game", "Picture"


@dataclass(frozen=True)
class Face:
    """Words, or a photo with its name."""

    text: str = ""
    photo: str = ""
    crop: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom, as shares of the photo."""
    caption: bool = True
    """Whether a photo's name is put on its tile."""

    @property
    def shows_text(self) -> bool:
        """Whether there is anything to read on the tile."""
        return bool(self.text) and (self.caption or not self.photo)

    @property
    def picture(self) -> str:
        """An id of the cropped photo."""
        return sha256(f"{self.photo} {self.crop}".encode()).hexdigest()[:10]


Pair = tuple[Face, ...]
"""One face, which both tiles show, or one for each."""


@dataclass(frozen=True)
class Design:
    """It may be unfinished: `faults` says what keeps it from being a game."""

    title: str = _UNTITLED
    game: str = ""
    pairs: tuple[Pair, ...] = ()
    most_players: int | None = None
    """Where the tiles make either a small game for many or a larger one for few."""

    @property
    def photos(self) -> list[Face]:
        """The faces that show a photo."""
        return [face for pair in self.pairs for face in pair if face.photo]

    @property
    def is_plain(self) -> bool:
        """Whether each pair is two equal tiles, which no other pair has."""
        return all(len(pair) == 1 for pair in self.pairs) and not self.joined()

    def names(self) -> list[tuple[str, ...]]:
        """What each face is called. A terminal shows only names, so no two photos share one."""
        taken = {face.text.casefold() for pair in self.pairs for face in pair if not face.photo}

        def name(face: Face, pair: Pair) -> str:
            is_partners = any(not each.photo and each.text == face.text for each in pair)
            if face.text and (is_partners or not face.photo):
                return face.text
            unused = numbered(face.text or _UNNAMED, taken)
            taken.add(unused.casefold())
            return unused

        return [tuple(name(face, pair) for face in pair) for pair in self.pairs]

    def faults(self) -> Iterator[str]:
        """Why it cannot be played yet."""
        if len(self.pairs) < MIN_PAIRS:
            yield f"A game needs at least {MIN_PAIRS} pairs."
        for number, pair in enumerate(self.pairs, 1):
            if not all(face.text or face.photo for face in pair):
                yield f"Pair {number} has a blank tile. Write on it, or remove it."

    def joined(self) -> dict[int, int]:
        """For a pair that shares a face with others, the first of them, all by their indexes.

        Nobody can tell the 7 of 2 + 5 from the 7 of 3 + 4, so each must match both sums.
        """
        groups: list[tuple[set[str], list[int]]] = []
        for index, pair in enumerate(self.pairs):
            looks = {face.picture if face.photo else face.text for face in pair} - {""}
            members = [index]
            for group in [group for group in groups if group[0] & looks]:
                groups.remove(group)
                looks, members = looks | group[0], members + group[1]
            groups.append((looks, members))
        return {i: min(members) for _, members in groups for i in members if i != min(members)}


def read_design(data: Any) -> Design:
    """The design in `data`, which may hold more for the page's own use."""
    for error in _validator().iter_errors(data):
        raise SetupError(f"This is not a game's design: {error.message[-150:]}.")
    pairs = tuple(_pair(pair["faces"]) for pair in data["pairs"])
    title = tidy(data.get("title", "")) or _UNTITLED
    return Design(title, data.get("game", ""), pairs, data.get("most_players"))


def read_face(data: Any) -> Face:
    """One face, as it stands in a design."""
    return read_design({"pairs": [{"faces": [data]}]}).pairs[0][0]


def tidy(text: str) -> str:
    """`text` as it comes back from a mod's file."""
    return one_line(unicodedata.normalize("NFC", text.replace("\ufeff", "")))[:MAX_TEXT]


def _pair(faces: list[Json]) -> Pair:
    return tuple(
        Face(
            tidy(face.get("text", "")),
            _photo_id(face.get("photo", "")),
            _crop(face["crop"]) if face.get("crop") else None,
            face.get("caption", True),
        )
        for face in faces
    )


def _photo_id(written: str) -> str:
    if written and not re.fullmatch(PHOTO_ID, written):
        raise SetupError("This is not the id of a photo.")
    return written


def _crop(edges: list[float]) -> tuple[float, float, float, float]:
    left, top, right, bottom = map(float, edges)
    if not (left < right and top < bottom):
        raise SetupError("A crop must leave something of the photo.")
    return left, top, right, bottom


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    def record(*required: str, **properties: Json) -> Json:
        return {"type": "object", "required": required, "properties": properties}

    def list_of(items: Json, fewest: int, most: int) -> Json:
        return {"type": "array", "items": items, "minItems": fewest, "maxItems": most}

    text = {"type": "string", "maxLength": MAX_TEXT}
    share = {"type": "number", "minimum": 0, "maximum": 1}
    face = record(text=text, photo=text, crop=list_of(share, 4, 4), caption={"type": "boolean"})
    pairs = list_of(record("faces", faces=list_of(face, 1, 2)), 0, MAX_PAIRS)
    game, players = {"type": "string"}, {"type": "integer"}
    return Draft202012Validator(
        record("pairs", title=text, game=game, pairs=pairs, most_players=players)
    )
