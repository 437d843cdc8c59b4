"""What players call the tile that a rule, a die or a move names by its art."""

from facedown.engine.kit import Kit


def tile_names(kit: Kit) -> dict[str, str]:
    """The name on the first tile of each art: `der-hund` is "der Hund".

    A type that other tiles share, or that has a look, is a word of the game, and is left out.
    """
    words = {tile.type for tile in kit.tiles if tile.type != tile.art}.union(kit.looks)
    called = (tile for tile in reversed(kit.tiles) if tile.art not in words)
    return {tile.art: tile.name.replace("\n", " / ") for tile in called}
