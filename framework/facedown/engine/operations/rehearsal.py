"""Notes what the rules ask about secrets, while a scene is run again on an imagined deal."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from facedown.engine.grid import bits
from facedown.engine.history import Clue
from facedown.engine.position import ACTING, ASKING, Position
from facedown.engine.tile import Concealed

TRACKS = "hidden tracks"
"""Stands for all of them, beside the names of variables."""
_NO_TILES = frozenset[int]()


class Bounds(NamedTuple):
    """From `least` to `most` of some tiles have one of some faces."""

    tiles: frozenset[int]
    faces: frozenset[int]
    least: int
    most: int


class Question(NamedTuple):
    """One look at a secret. Tiles are named by the cells in which they began the scene."""

    events: int
    """How many came before it."""
    tiles: frozenset[int]
    answer: tuple[Bounds, ...] = ()
    is_answered_in_full: bool = False
    """Whether the rules took nothing from the tiles but `answer`."""
    secret: str = ""
    """In place of tiles: a variable or a track."""
    lists_moves: bool = False
    beyond: frozenset[int] = _NO_TILES
    """Where the answer is that no tile beats some others: those."""

    @property
    def found_none(self) -> bool:
        """Whether all that it learnt is that some faces are not there."""
        return self.is_answered_in_full and not any(bounds.most for bounds in self.answer)


class Rehearsal:
    """Stands in `Position.scene` meanwhile."""

    def __init__(self, unknown: Container[str]) -> None:
        """`unknown` are the variables and tracks whose values were guessed."""
        self.questions: list[Question] = []
        self.glances: list[Question] = []
        """Looks that only list moves or check an ending, which seldom tell anything."""
        self.has_begun = False
        """Whether a step has acted on a secret yet."""
        self._unknown = unknown

    def read(self, state: Position, secret: str) -> None:
        """The rules use a variable or a track."""
        if secret in self._unknown:
            self.questions.append(Question(len(state.log), frozenset(), secret=secret))

    def look(self, state: Position, cells: int) -> None:
        """The rules look at some tiles."""
        if tiles := _guessed(_faces_in(state, cells)):
            looks = self.questions if state.mode == ACTING else self.glances
            looks.append(Question(len(state.log), tiles))

    def answer(
        self, state: Position, clues: Iterable[Clue], is_in_full: bool, beyond: int = 0
    ) -> None:
        """What that look has found. See `Question` for `beyond`."""
        answer: tuple[Bounds, ...] = ()
        tiles = _NO_TILES
        for cells, groups, least, most in clues:
            if groups and (guessed := _guessed(faces := _faces_in(state, cells))):
                is_all = len(guessed) == len(faces)
                seen = () if is_all else tuple([f for f in faces if type(f) is not Concealed])
                answer += _bounds(guessed, seen, groups, least, most)
                tiles = tiles | guessed if tiles else guessed
        if not tiles:
            return
        for look in self.questions[-1:] if state.mode == ACTING else ():
            if look.events == len(state.log) and tiles <= look.tiles and not look.answer:
                tiles = self.questions.pop().tiles
        best = _guessed(_faces_in(state, beyond)) if beyond else _NO_TILES
        self.questions.append(
            Question(len(state.log), tiles, answer, is_in_full, "", state.mode == ASKING, best)
        )


def _faces_in(state: Position, cells: int) -> list[int]:
    end = cells.bit_length()
    start = end - cells.bit_count()
    if cells >> start << start == cells:  # a whole pile, or one tile
        return state._faces[start:end]
    return [state._faces[cell] for cell in bits(cells)]


def _guessed(faces: list[int]) -> frozenset[int]:
    return frozenset([tile.cell for tile in faces if type(tile) is Concealed])


@lru_cache(maxsize=256)  # each replay of a scene gets much the same answers
def _bounds(
    tiles: frozenset[int],
    seen: tuple[int, ...],
    groups: tuple[tuple[int, ...], ...],
    least: int,
    most: int,
) -> tuple[Bounds, ...]:
    """What a clue says of the guessed `tiles`, where its other cells hold the faces `seen`."""
    bounds, size = [], len(tiles)
    for faces in _as_sets(groups):
        count = 0 if faces.isdisjoint(seen) else sum(map(faces.__contains__, seen))
        bounds.append(Bounds(tiles, faces, max(least - count, 0), min(most - count, size)))
    return tuple(bounds)


@lru_cache(maxsize=256)
def _as_sets(groups: tuple[tuple[int, ...], ...]) -> list[frozenset[int]]:
    return [*map(frozenset, groups)]
