"""Reads a bot's memory as release 1 saved it: weighted layouts of the grid, and lists for piles."""

from facedown.plugin import SHOWING, UNKNOWN, Belief, Json, Rules


def as_belief(saved: Json, rules: Rules, sides: int) -> Belief:
    """The same knowledge. Raises ValueError, TypeError or LookupError if `saved` is damaged."""
    layout, piles = rules.kit.layout(sides), saved["piles"]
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
    belief = Belief(rules, sides)
    belief.load(
        {
            "faces": [item for item in faces.items() if item[1] != UNKNOWN],
            "clues": clues,
            "assurances": [],
            "heights": [len(piles[f"stack {stack}"]) for stack in range(rules.kit.stacks)],
            "witnesses": [[cell, SHOWING] for cell in saved["open"]],
        }
    )
    return belief
