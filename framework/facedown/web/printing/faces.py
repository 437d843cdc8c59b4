"""What goes where on the face of a printed tile."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

from facedown.engine.kit import Json, Kit, Tile
from facedown.engine.program import Rules
from facedown.presenting.looks import Looks
from facedown.presenting.tile_list import has_many_numbers, numbers_on, numbers_shown
from facedown.web.art import tile_picture
from facedown.web.printing.choices import Choices
from facedown.web.printing.lengths import Size

_MARGIN = 1.5  # between a cut and anything that must not be cut off
_EMBLEM_SHARE, _INK_SAVING_SHARE = 0.9, 0.7
_CAPTION_LINE, _CAPTION_PADDING, _TALLEST_CAPTION = 0.135, 0.04, 0.42


@dataclass(frozen=True)
class Face:
    """One tile, as `art.tile_picture` gives it, and fitted to the chosen size."""

    art: Json
    frame: tuple[float, float] | None
    """The side of the picture, and how far above the middle. With none, it fills the tile."""
    shows_picture: bool
    colour: str
    badge: str | None
    """The name of its type's picture."""
    numbers: str
    index: str
    """For two corners of a card, where it can be read in a fanned hand."""


def faces_of(rules: Rules, choices: Choices) -> list[Face]:
    """One for each tile in the box."""
    kit, looks = rules.kit, Looks(rules.kit)
    shown, are_many = numbers_shown(rules), has_many_numbers(kit)
    faces = []
    for face, copies in Counter(kit.deal.deck).items():
        tile = kit.tiles[face]
        # A picture with no label stays clear, but for what players must reckon with.
        traits = shown.intersection(rules.traits) if looks.written_for(tile).unlabelled else shown
        numbers = [f"{k} {v}" if are_many else str(v) for k, v in numbers_on(tile, traits).items()]
        faces += [_face(tile, looks, " \u00b7 ".join(numbers), choices)] * copies
    return faces


def tiles_on_dice(kit: Kit, looks: Looks) -> dict[str, Json]:
    """The faces of dice that mean a tile which has no picture, and so must look like that tile."""
    rolled = (looks.tiles.get(face) for faces in kit.dice.values() for face in faces)
    return {
        tile.art: tile_picture(tile, looks)
        for tile in rolled
        if tile and tile.type == tile.art and not looks.of(tile.art).picture
    }


def safe_size(choices: Choices) -> Size:
    """The part of a tile that no cut comes near."""
    safe = choices.size.grown(-2 * _MARGIN)
    return Size(safe.width / sqrt(2), safe.height / sqrt(2)) if choices.is_round else safe


def _face(tile: Tile, looks: Looks, numbers: str, choices: Choices) -> Face:
    safe, look = safe_size(choices), looks.written_for(tile)
    art = tile_picture(tile, looks, safe.width / safe.height)
    is_words = bool(art["words"]) and art["words"]["place"] == "middle"
    fills = is_words or not (choices.save_ink or _must_be_whole(art, choices))
    is_tall = safe.height > 1.3 * safe.width
    return Face(
        art={**art, "ink": "#000"} if choices.save_ink else art,
        frame=None if fills else _frame(art, safe, choices.save_ink),
        shows_picture=not (is_words and choices.save_ink),
        colour=look.colour,
        badge=tile.type if art["labelled"] and tile.type != tile.art else None,
        numbers=numbers,
        index=look.symbol if is_tall and not (art["labelled"] or art["stand_in"]) else "",
    )


def _must_be_whole(art: Json, choices: Choices) -> bool:
    """A photo may lose its edges to the tile's shape. A drawing may have signs there."""
    is_drawing = art["picture"].startswith("data:image/svg") and not art["stand_in"]
    if art["emblem"] or (art["labelled"] and not choices.size.is_square):
        return True
    return is_drawing and not art["labelled"] and (choices.is_round or not choices.size.is_square)


def _frame(art: Json, safe: Size, save_ink: bool) -> tuple[float, float]:
    """As large as there is room for above the caption."""
    lines = len(art["words"]["lines"]) if art["words"] else 0
    caption = (_CAPTION_PADDING + _CAPTION_LINE * lines) * safe.width if lines else 0
    caption = min(caption, _TALLEST_CAPTION * safe.height)
    side = min(safe.width, safe.height - caption) * (_EMBLEM_SHARE if art["emblem"] else 1)
    return min(side, _INK_SAVING_SHARE * min(safe)) if save_ink else side, caption / 2
