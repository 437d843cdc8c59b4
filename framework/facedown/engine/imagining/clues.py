"""Mends a deal until it keeps to bounds such as "at least one seven among these"."""

from collections import Counter
from collections.abc import Mapping

from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN

Group = frozenset[int]
Clues = Mapping[tuple[Group, Group], tuple[int, int]]
"""By some cells and some faces: at least and at most how many of those lie there."""

_WORSE_ONE_IN = 20  # so that a dead end can be left


class OpenClue:
    """A clue on the cells that are still open, with its count in the deal at hand."""

    __slots__ = ("cells", "count", "faces", "least", "most")

    def __init__(self, cells: list[int], faces: frozenset[int], least: int, most: int) -> None:
        self.cells, self.faces, self.least, self.most, self.count = cells, faces, least, most, 0

    def miss(self) -> int:
        return max(self.least - self.count, self.count - self.most, 0)


def open_clues(state: State, told: Clues) -> list[OpenClue]:
    """What the clues say of the tiles that are UNKNOWN."""
    clues, faces = [], state._faces
    for (cells, wanted), (least, most) in told.items():
        there = sum(faces[cell] in wanted for cell in cells)
        unknown = sorted(cell for cell in cells if faces[cell] == UNKNOWN)
        if unknown and least - there <= len(unknown) and most >= there:  # else a guess overrules it
            clues.append(OpenClue(unknown, wanted, least - there, most - there))
    return clues


def needed_by(clues: list[OpenClue]) -> list[int]:
    """The faces that must take part, as they lie."""
    needed: Counter[int] = Counter()
    for clue in clues:
        if len(clue.faces) == 1:
            needed |= Counter(dict.fromkeys(clue.faces, clue.least))
    return [*needed.elements()]


def turned_as_needed(state: State, tiles: list[int], clues: list[OpenClue]) -> None:
    """Turn some of the whole `tiles`, where clues ask for tiles that lie turned and face down."""
    poses, covered = state.rules.kit.poses, set[tuple[int, int]]()
    for clue in sorted(clues, key=lambda clue: len(clue.cells)):
        if len(clue.faces) != 1 or clue.least < 1 or (face := min(clue.faces)) < poses.wholes:
            continue
        if covered.isdisjoint(places := {(cell, face) for cell in clue.cells}):
            covered |= places
            spare = [n for n, tile in enumerate(tiles) if tile == poses.pose(face).whole]
            for index in spare[: clue.least]:
                tiles[index] = face


def repair(state: State, cells: list[int], clues: list[OpenClue], patience: int) -> bool:
    """Swap tiles, each time to mend one clue, until all hold."""
    faces, below = state._faces, state.chance.below
    bearing: dict[int, list[OpenClue]] = {cell: [] for cell in cells}
    for clue in clues:
        clue.count = sum(faces[cell] in clue.faces for cell in clue.cells)
        for cell in clue.cells:
            bearing[cell].append(clue)

    def exchange(first: int, second: int) -> int:
        """Returns how much worse that made things."""
        worse = 0
        for cell, old, new in (
            (first, faces[first], faces[second]),
            (second, faces[second], faces[first]),
        ):
            faces[cell] = new
            for clue in bearing[cell]:
                if change := (new in clue.faces) - (old in clue.faces):
                    worse -= clue.miss()
                    clue.count += change
                    worse += clue.miss()
        return worse

    for _ in range(patience + 1):
        broken = [clue for clue in clues if not clue.least <= clue.count <= clue.most]
        if not broken:
            return True
        clue = broken[below(len(broken))]
        has_too_many = clue.count > clue.most
        inside = [cell for cell in clue.cells if (faces[cell] in clue.faces) == has_too_many]
        outside = [
            c for c in cells if (faces[c] in clue.faces) != has_too_many and c not in clue.cells
        ]
        if not (inside and outside):
            return False
        pair = inside[below(len(inside))], outside[below(len(outside))]
        if exchange(*pair) > 0 and below(_WORSE_ONE_IN):
            exchange(*pair)
    return False
