"""Moves the cursor among the legal moves with the arrow keys."""

from facedown.engine.kit import Json

_DIRECTIONS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
ARROWS = tuple(_DIRECTIONS)
Places = dict[str, tuple[int, int]]
"""The row and the column of each legal move."""


def places(view: Json) -> Places:
    """Each legal move's row and column: the grid, then the stacks, then the buttons."""
    cells = {name: divmod(cell, view["columns"]) for cell, name in enumerate(view["grid"])}
    found, buttons = {}, 0
    for number, entry in enumerate(view["moves"]):
        target = entry["target"] or {}
        if "cell" in target:
            found[entry["move"]] = cells[target["cell"]]
        elif "stack" in target:
            found[entry["move"]] = (view["rows"], target["stack"])
        elif "text" in target:
            found[entry["move"]] = (number, 0)
        else:
            found[entry["move"]] = (view["rows"] + 1, buttons)
            buttons += 1
    return found


def moved(at: Places, cursor: str, arrow: str) -> str:
    """The nearest move in the arrow's direction, if there is one."""
    if cursor not in at:
        return cursor
    (row, column), (down, right) = at[cursor], _DIRECTIONS[arrow]
    distances = {}
    for move, (other_row, other_column) in at.items():
        ahead = (other_row - row) * down + (other_column - column) * right
        aside = abs((other_row - row) * right + (other_column - column) * down)
        if ahead > 0:
            distances[move] = (aside > 0, ahead + aside)
    return min(distances, key=distances.__getitem__, default=cursor)


def moved_freely(at: Places, cursor: str, arrow: str) -> str:
    """Like `moved`, for places in no grid: left and right go through them all, row by row."""
    if cursor not in at or arrow in ("up", "down"):
        return moved(at, cursor, arrow)
    in_order = sorted(at, key=at.__getitem__)
    return in_order[(in_order.index(cursor) + _DIRECTIONS[arrow][1]) % len(in_order)]


def closest(at: Places, place: tuple[int, int]) -> str:
    """The move that is nearest to `place`, and no ability if there is another."""
    own = [move for move in at if not move.startswith("use ")] or list(at)
    return min(own, key=lambda m: abs(at[m][0] - place[0]) + abs(at[m][1] - place[1]), default="")


def nearest(view: Json, place: tuple[int, int]) -> str:
    """Where the cursor starts: on the step's own move that is nearest to where it last was."""
    at = places(view)
    own = [move for move in at if not move.startswith("use ")] or list(at)
    in_grid = [move for move in own if at[move][0] <= view["rows"] and view["turn"]]
    distances = {
        move: abs(at[move][0] - place[0]) + abs(at[move][1] - place[1]) for move in in_grid
    }
    return min(distances, key=distances.__getitem__, default=own[0] if own else "")
