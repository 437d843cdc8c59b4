"""Deals a seat's unknown tiles so that they agree with a belief."""

from collections import Counter

from facedown.engine.belief import Assurance, Belief
from facedown.engine.grid import bits
from facedown.engine.kit import UNKNOWN
from facedown.engine.position import REFEREEING
from facedown.engine.sketch import faces_known
from facedown.engine.state import State

_MOST_SWAPS = 100_000
_SWAPS_FOR_A_CLUE = 200
_WORSE_ONE_IN = 20  # so that a dead end can be left


def deal_unknown(state: State, belief: Belief | None) -> None:
    """Give every UNKNOWN tile a face. If no deal is found that fits, the last try stands."""
    faces, deal, occupied = state._faces, state.rules.kit.deal, bits(state.occupied)
    left = [0] * len(state.rules.kit.tiles)
    for face in deal.deck:
        left[face] += 1
    for cell in occupied:
        if faces[cell] >= 0:
            left[faces[cell]] -= 1
    for cell, face in belief.faces.items() if belief else ():
        if faces[cell] == UNKNOWN and left[face] > 0:
            faces[cell] = face
            left[face] -= 1
    cells = [cell for cell in occupied if faces[cell] == UNKNOWN]
    clues, known = _open_clues(state, belief), faces_known(state)
    needed = _needed(clues)
    is_whole = sum(left) == len(cells) and min(left, default=0) >= 0
    swaps_left = _MOST_SWAPS
    while swaps_left > 0:
        if is_whole:
            unseen = state.chance.shuffle([f for f, count in enumerate(left) for _ in range(count)])
        else:  # not all tiles take part, so the deal must bring those that a clue asks for
            unseen = deal.draw(state.chance, [*known, *needed])
            unseen = state.chance.shuffle([*unseen, *needed]) if needed else unseen
        for cell in cells:
            faces[cell] = unseen.pop()
        patience = _SWAPS_FOR_A_CLUE * len(clues)
        if not clues or _repair(state, cells, clues, patience):
            if belief is None or all(_is_kept(state, each) for each in belief.assurances):
                return
            patience = 0
        swaps_left -= patience + len(cells) + 1


class _Clue:
    """A clue on the cells that are still open, with its count in the deal at hand."""

    __slots__ = ("cells", "count", "faces", "least", "most")

    def __init__(self, cells: list[int], faces: frozenset[int], least: int, most: int) -> None:
        self.cells, self.faces, self.least, self.most, self.count = cells, faces, least, most, 0

    def miss(self) -> int:
        return max(self.least - self.count, self.count - self.most, 0)


def _open_clues(state: State, belief: Belief | None) -> list[_Clue]:
    clues, faces = [], state._faces
    for (cells, wanted), (least, most) in belief.clues.items() if belief else ():
        there = sum(faces[cell] in wanted for cell in cells)
        unknown = sorted(cell for cell in cells if faces[cell] == UNKNOWN)
        if unknown and least - there <= len(unknown) and most >= there:  # else a guess overrules it
            clues.append(_Clue(unknown, wanted, least - there, most - there))
    return clues


def _needed(clues: list[_Clue]) -> list[int]:
    needed: Counter[int] = Counter()
    for clue in clues:
        if len(clue.faces) == 1:
            needed |= Counter(dict.fromkeys(clue.faces, clue.least))
    return [*needed.elements()]


def _repair(state: State, cells: list[int], clues: list[_Clue], patience: int) -> bool:
    """Swap tiles, each time to mend one clue, until all hold."""
    faces, below = state._faces, state.chance.below
    bearing: dict[int, list[_Clue]] = {cell: [] for cell in cells}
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


def _is_kept(state: State, assurance: Assurance) -> bool:
    """Whether the tiles, put back where they lay, meet the condition of their deal."""
    then = state.public_part()
    for cell, now in assurance.tiles.items():
        then._faces[cell] = state._faces[now]
    then.occupied = sum(1 << cell for cell in assurance.tiles)
    then.showing = assurance.pieces["showing"] & then.occupied
    then.markers, then._variables = assurance.pieces["markers"], assurance.pieces["variables"]
    then.secrets = {}
    then.side, then.mode = assurance.side, REFEREEING
    is_met: bool = state.rules.instructions[assurance.rule].step.is_met(then)
    return is_met
