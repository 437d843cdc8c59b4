"""The sizes at which one game's cards can be drawn, given what its faces need."""

from rich.cells import cell_len

from facedown.presenting.looks import Looks
from facedown.terminal.blocks import Size
from facedown.terminal.names import width_for

_NARROWEST, _WIDEST, _SHORT_NAME = 4, 30, 10
_UPRIGHT = ((11, 7), (9, 6), (8, 5), (7, 4), (6, 3))


def are_unlabelled(looks: Looks) -> bool:
    """Whether no tile is meant to show its name."""
    return all(tile.look.unlabelled for tile in looks.faces.values())


def goes_by_symbol(looks: Looks) -> bool:
    """Whether names are long, and every face has a symbol of its own to stand for it.

    Where the two faces of a pair differ, their names are what the game is about.
    """
    tiles = looks.faces.values()
    if looks.is_plain and not are_unlabelled(looks):
        return False
    symbols = {tile.look.symbol for tile in tiles} - {""}
    return len(symbols) == len(tiles) and any(len(tile.name) > _SHORT_NAME for tile in tiles)


def card_sizes(looks: Looks) -> tuple[list[Size], list[Size]]:
    """From large to small: the sizes at which every face can be read, then some that cut names."""
    if goes_by_symbol(looks):
        width = max(cell_len(tile.look.symbol) for tile in looks.faces.values())
        framed = [Size(max(least, width + 2), height) for least, height in _UPRIGHT]
        return [*framed, Size(max(width + 1, 4), 1)], []
    names = [tile.name for tile in looks.faces.values()]
    framed = [Size(max(_width_for(names, n) + 2, 2 * n + 5), n + 2) for n in (5, 4, 3, 2, 1)]
    width = _width_for(names, 1)
    cut = [Size(less, height) for less in (18, 12, 9, 7, 5, 4) for height in (2, 1) if less < width]
    return [*framed, Size(width, 2), Size(width, 1)], cut


def _width_for(names: list[str], lines: int) -> int:
    """The least width at which every name fits on so many lines."""
    return min(max([_NARROWEST, *(width_for(name, lines) for name in names)]), _WIDEST)
