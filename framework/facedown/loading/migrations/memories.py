"""Brings what the built-in bots of release 1 remembered up to date."""

from facedown.engine.imagining.belief import SHOWING
from facedown.engine.kit import Json, Kit
from facedown.engine.tile import UNKNOWN

_KEYS_OF_FORMAT_1 = {"layouts", "open", "piles", "recent"}


def upgraded_memories(bots: Json, kit: Kit, sides: tuple[tuple[int, ...], ...]) -> Json:
    """By seat. A damaged one raises ValueError, TypeError or LookupError."""
    upgraded = {**bots}
    for side, seats in enumerate(sides):
        for seat in map(str, seats):
            old = bots[seat].get("memory") if isinstance(bots.get(seat), dict) else None
            if isinstance(old, dict) and old.keys() >= _KEYS_OF_FORMAT_1:
                belief = _belief(old, kit, len(sides))
                unread = old.get("unread", [])  # release 2 added to one until the bot next moved
                memory = {"belief": belief, "unread": unread, "sides": len(sides), "side": side}
                upgraded[seat] = {**bots[seat], "memory": memory}
    return upgraded


def _belief(saved: Json, kit: Kit, sides: int) -> Json:
    """From weighted layouts of the grid, and lists for piles."""
    layout, piles = kit.layout(sides), saved["piles"]
    grids = [dict(grid) for _, grid in saved["layouts"]]
    faces = {cell: grids[0][cell] for cell in saved["open"]}
    doubtful = []
    for zone, number, index in saved["recent"]:
        if zone != "cell":
            pile = piles[f"{zone} {number}"]
            region = (layout.stacks if zone == "stack" else layout.areas)[number]
            place = len(pile) - 1 - index if zone == "stack" else index
            faces[region.first + place] = pile[index]
        elif len({grid.get(number, UNKNOWN) for grid in grids}) == 1:
            faces[number] = grids[0].get(number, UNKNOWN)
        else:
            doubtful.append(number)
    clues = []
    for face in sorted({grids[0].get(cell, UNKNOWN) for cell in doubtful} - {UNKNOWN}):
        cells = [cell for cell in doubtful if any(grid.get(cell) == face for grid in grids)]
        least = min(sum(grid.get(cell) == face for cell in cells) for grid in grids)
        clues.append([cells, [face], least, len(cells)])
    return {
        "faces": [item for item in faces.items() if item[1] != UNKNOWN],
        "clues": clues,
        "assurances": [],
        "heights": [len(piles[f"stack {stack}"]) for stack in range(kit.stacks)],
        "witnesses": [[cell, SHOWING] for cell in saved["open"]],
    }
