"""How each tile and piece of a ruleset is drawn, with stand-ins where the mod says nothing."""

from collections.abc import Iterable
from dataclasses import replace

from facedown.engine.kit import Json, Kit, Look, Tile

_SYMBOLS = "●▲■◆★♥♣♠✚✿☾♪◐▼✦⬟"
_COLOURS = (
    "#d9663d", "#3d8fd1", "#4c9f50", "#c9a022", "#9a6fc4", "#2a9d8f", "#d9639a", "#a3784f",
    "#6f86d6", "#8aa63a", "#cf4b4b",
)  # fmt: skip
_SIDE_COLOURS = (
    "#e5534b", "#4c9be8", "#e3b341", "#57ab5a", "#b083f0", "#39c5cf", "#f0883e", "#e275ad",
)  # fmt: skip
BACK = "back"


def side_colour(side: int) -> str:
    """The colour of a side's pawns."""
    return _SIDE_COLOURS[side % len(_SIDE_COLOURS)]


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
        self.tiles: dict[str, Tile] = {}
        """One tile of each art."""
        for tile in kit.tiles:
            self.tiles.setdefault(tile.art, tile)
            if tile.type == tile.art:  # it is its own type, as a die's face shows it
                self.named[tile.type] = _over(tile.look, self.named[tile.type])

    def of(self, name: str) -> Look:
        """The look of a type, a die face, a marker or a track."""
        return self.named.get(name) or Look("?", _COLOURS[0])

    def of_tile(self, tile: Json) -> Look:
        """The symbol and colour of a tile in a view."""
        return _over(self.tiles[tile["art"]].look, self.of(tile["type"]))


def _over(own: Look | None, fallback: Look) -> Look:
    return (
        fallback if own is None else replace(fallback, **{k: v for k, v in vars(own).items() if v})
    )
