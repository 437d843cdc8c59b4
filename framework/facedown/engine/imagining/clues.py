"""Mends a deal until it keeps to bounds such as "at least one seven among these"."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from facedown.engine.chance import Chance
from facedown.engine.grid import bits
from facedown.engine.poses import Poses

Group = frozenset[int]
Clues = Mapping[tuple[Group, Group], tuple[int, int]]
"""By some cells and some faces: at least and at most how many of those lie there."""

_WORSE_ONE_IN = 20  # so that a dead end can be left
_SWAPS_FOR_A_CLUE = 200


class _Clue(NamedTuple):
    cells: Group
    faces: Group
    least: int
    most: int


class OpenClues:
    """What clues say of the cells that are still to be dealt.

    Each clue has a field of a few bits in one number, so that a sum counts for them all at once.
    """

    def __init__(self, told: Clues, faces: Sequence[int], cells: list[int], kinds: int) -> None:
        """`faces` has those of the other cells, and there are `kinds` of them."""
        self._cells, self._clues, unknown = cells, list[_Clue](), frozenset(cells)
        self._of_cell, self._of_face = dict.fromkeys(cells, 0), [0] * kinds
        self._width = width = len(cells).bit_length() + 1
        self._ones = self._below_least = self._above_most = 0
        top = 1 << width - 1
        for (among, wanted), (least, most) in told.items():
            if not among <= unknown:
                there = sum(faces[cell] in wanted for cell in among - unknown)
                among, least, most = among & unknown, least - there, most - there
            if not among or least > len(among) or most < 0:  # a guess overrules it
                continue
            one = 1 << width * len(self._clues)
            self._clues.append(_Clue(among, wanted, least, most))
            self._ones |= one
            self._below_least += (top - 1 + max(least, 0)) * one
            self._above_most += (top - 1 - min(most, len(among))) * one
            for cell in among:
                self._of_cell[cell] |= one
            for face in wanted:
                self._of_face[face] |= one
        self.patience = _SWAPS_FOR_A_CLUE * len(self._clues)

    def needed(self) -> list[int]:
        """The faces that must take part, as they lie."""
        needed: Counter[int] = Counter()
        for clue in self._clues:
            if len(clue.faces) == 1:
                needed |= Counter(dict.fromkeys(clue.faces, clue.least))
        return [*needed.elements()]

    def turn_as_needed(self, poses: Poses, tiles: list[int]) -> None:
        """Turn some of the whole `tiles`, where clues ask for ones that lie turned face down."""
        covered = set[tuple[int, int]]()
        for clue in sorted(self._clues, key=lambda clue: len(clue.cells)):
            if len(clue.faces) != 1 or clue.least < 1 or (face := min(clue.faces)) < poses.wholes:
                continue
            if covered.isdisjoint(places := {(cell, face) for cell in clue.cells}):
                covered |= places
                spare = [n for n, tile in enumerate(tiles) if tile == poses.pose(face).whole]
                for index in spare[: clue.least]:
                    tiles[index] = face

    def repair(self, faces: list[int], chance: Chance) -> bool:
        """Swap tiles, each time to mend one clue, until all hold."""
        of_cell, of_face, below = self._of_cell, self._of_face, chance.below
        counts = sum([clues & of_face[faces[cell]] for cell, clues in of_cell.items()])
        few, many = self._broken(counts)
        for _ in range(self.patience):
            if not few | many:
                break
            field = bits(few | many)[below((few | many).bit_count())]
            among, wanted, _, _ = self._clues[field // self._width]
            has_too_many = many >> field & 1
            inside = [c for c in sorted(among) if (faces[c] in wanted) == has_too_many]
            outside = [
                c for c in self._cells if (faces[c] in wanted) != has_too_many and c not in among
            ]
            if not (inside and outside):
                break
            one, other = inside[below(len(inside))], outside[below(len(outside))]
            goes, comes = of_face[faces[one]], of_face[faces[other]]
            changed = (of_cell[one] ^ of_cell[other]) & (goes ^ comes)
            up = changed & (of_cell[one] & comes | of_cell[other] & goes)
            down = changed ^ up
            few_then, many_then = self._broken(counts + up - down)
            worse, better = up & many_then | down & few_then, up & few | down & many
            if worse.bit_count() <= better.bit_count() or not below(_WORSE_ONE_IN):
                faces[one], faces[other] = faces[other], faces[one]
                counts, few, many = counts + up - down, few_then, many_then
        return not few | many

    def _broken(self, counts: int) -> tuple[int, int]:
        """The clues with too few, and those with too many: a sum carries into a field's top bit."""
        few, many, top = self._below_least - counts, self._above_most + counts, self._width - 1
        return few >> top & self._ones, many >> top & self._ones
