"""How each tile and piece of a ruleset is drawn, with stand-ins where the mod says nothing."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from facedown.engine.kit import Json, Kit
from facedown.engine.tile import VARIANT, Look, Tile

_SYMBOLS = "●▲■◆★♥♣♠✚✿☾♪◐▼✦⬟"
_COLOURS = (
    "#d9663d", "#3d8fd1", "#4c9f50", "#c9a022", "#9a6fc4", "#2a9d8f", "#d9639a", "#a3784f",
    "#6f86d6", "#8aa63a", "#cf4b4b",
)  # fmt: skip
_SIDE_COLOURS = (
    "#e5534b", "#4c9be8", "#e3b341", "#57ab5a", "#b083f0", "#39c5cf", "#f0883e", "#e275ad",
)  # fmt: skip
BACK = "back"
PAPER = "#fff7e3"
NOTE = "♪"
"""Marks the name of a sound that cannot be played."""
_HAN, _KANA = re.compile("[\u3400-\u9fff]"), re.compile("[\u3040-\u30ff]")
_HAN_CHARSETS = {"shift_jis": "", "gb2312": "zh-Hans", "big5": "zh-Hant"}


def side_colour(side: int) -> str:
    """The colour of a side's pawns."""
    return _SIDE_COLOURS[side % len(_SIDE_COLOURS)]


def face_key(tile: Json) -> str:
    """What tells the face of a tile in a view from any that is drawn differently."""
    return " ".join((tile["art"], tile["type"], tile.get(VARIANT, ""), tile["name"]))


def ink_on(paper: str) -> str:
    """Black or white, whichever can be read on this colour."""
    red, green, blue = bytes.fromhex(paper[1:])
    return "#101418" if 0.3 * red + 0.59 * green + 0.11 * blue > 115 else "#ffffff"


class Looks:
    """All of this is printed on the box, so it tells nothing about a game."""

    def __init__(self, kit: Kit) -> None:
        faces = (face for faces in kit.dice.values() for face in faces)
        types = (tile.type for tile in kit.tiles)
        names: Iterable[str] = (*types, *kit.slots, *kit.markers, *kit.tracks, *faces, *kit.looks)
        self.named = {
            name: _over(
                kit.looks.get(name), Look(_SYMBOLS[n % len(_SYMBOLS)], _COLOURS[n % len(_COLOURS)])
            )
            for n, name in enumerate(dict.fromkeys(names))
        }
        self.named[BACK] = _over(kit.looks.get(BACK), Look("", "#33506b"))
        self.faces: dict[str, Tile] = {}
        """One tile for each `face_key`."""
        self.tiles: dict[str, Tile] = {}
        """One tile of each art."""
        for tile in kit.tiles:
            self.faces.setdefault(face_key(tile.to_json()), tile)
            self.tiles.setdefault(tile.art, tile)
        for tile in self.tiles.values():
            if tile.type == tile.art:  # it is its own type, as a die's face shows it
                self.named[tile.type] = _over(tile.look, self.named[tile.type])
        self.is_plain = len(self.faces) > len(self.tiles)
        """Whether an art has several faces, which a made-up colour or symbol would give away."""
        self._written = kit.looks
        self._arts_by_name = Counter(name for name, _ in {(t.name, t.art) for t in kit.tiles})

    def of(self, name: str) -> Look:
        """The look of a type, a die face, a marker or a track."""
        return self.named.get(name) or Look("?", _COLOURS[0])

    def written_for(self, tile: Tile) -> Look:
        """All that the mod says about a face: on the tile, or under `looks` for its art."""
        shared = self._written.get(tile.art) if tile.type == tile.art else None
        return _over(tile.look, shared or Look())

    def nameless(self) -> frozenset[str]:
        """The keys of faces that a page must not name: a picture or a sound, with no symbol."""
        looks = ((key, self.written_for(tile)) for key, tile in self.faces.items())
        return frozenset(
            key
            for key, look in looks
            if look.unlabelled and (look.picture or look.scene or look.sound) and not look.symbol
        )

    def sounding(self) -> frozenset[str]:
        """The keys of faces that have a sound."""
        return frozenset(key for key, tile in self.faces.items() if self.written_for(tile).sound)

    def sounds_alone(self) -> frozenset[str]:
        """The keys of faces that are nothing but a sound."""
        looks = ((key, self.written_for(self.faces[key])) for key in self.sounding())
        return frozenset(key for key, look in looks if is_only_a_sound(look))

    def language_of(self, tile: Tile) -> str:
        """That of its name, if the mod gives it or its Han characters tell it."""
        given = self.written_for(tile).language
        return given or (self._language_of_han if _HAN.search(tile.name) else "")

    @cached_property
    def _language_of_han(self) -> str:
        """Characters that Japanese has too leave it open, and so to the device."""
        names = "".join(tile.name for tile in self.faces.values() if not tile.look.language)
        han = "".join(_HAN.findall(names))
        holding = (
            language
            for charset, language in _HAN_CHARSETS.items()
            if b"?" not in han.encode(charset, "replace")
        )
        return "ja" if _KANA.search(names) else next(holding, "")

    def of_tile(self, tile: Json) -> Look:
        """The symbol and colour of a tile in a view. A plain one may have no symbol."""
        face = self.faces[face_key(tile)]
        is_bare = self.is_plain and face.type == face.art and self._arts_by_name[face.name] == 1
        look = _over(self.written_for(face), Look("", PAPER) if is_bare else self.of(face.type))
        is_a_sound = is_only_a_sound(self.written_for(face)) and face.type == face.art
        return replace(look, symbol=NOTE) if is_a_sound else look


def is_only_a_sound(look: Look) -> bool:
    """Whether a face has a recording, and nothing to show."""
    return bool(look.sound) and look.unlabelled and not (look.picture or look.scene or look.symbol)


def _over(own: Look | None, fallback: Look) -> Look:
    return (
        fallback if own is None else replace(fallback, **{k: v for k, v in vars(own).items() if v})
    )
