"""How long a learner needs for the words on some tiles."""

from collections.abc import Iterable

from rich.cells import cell_len

from facedown.engine.kit import Tile
from facedown.presenting.looks import Looks

_AT_A_GLANCE, _EACH_BEAT = 12, 8  # letters, of which a Han character counts as two
_MOST_BEATS = 20.0


def beats_to_read(tiles: Iterable[Tile], looks: Looks) -> float:
    """Beyond a glance. A caption needs none where equal pictures make the pairs."""
    letters = 0
    for tile in tiles:
        look = looks.written_for(tile)
        if looks.is_plain or not (look.picture or look.scene or look.symbol):
            letters += cell_len(tile.name)
    return min(max(letters - _AT_A_GLANCE, 0) / _EACH_BEAT, _MOST_BEATS)
