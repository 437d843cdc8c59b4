"""Imagines how tiles lie on a board whose ground hides them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from facedown.engine.grid import bits
from facedown.engine.imagining.clues import Clues
from facedown.engine.operations.posing import cells_of_tile
from facedown.engine.poses import Pose
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN
from facedown.engine.zones import Region

_MOST_TRIES = 2000


def clues_on_tiles(state: State, clues: Clues) -> Clues:
    """Those that are not about a ground; and that its tally holds each tile that is known there."""
    faces, poses, grounded = state._faces, state.rules.kit.poses, state.layout.grounded
    kept = {key: n for key, n in clues.items() if not any(grounded >> c & 1 for c in key[0])}
    for board, tally in state.layout.tallies.items():
        parts = (c for c in bits(board.cells) if faces[c] not in (UNKNOWN, board.zone.ground))
        laid = {cells_of_tile(state, c, faces[c]): poses.pose(faces[c]).whole for c in parts}
        cells = frozenset(bits(tally.cells & state.occupied))
        for whole, count in Counter(laid.values()).items():
            least, most = kept.get(key := (cells, frozenset([whole])), (0, len(cells)))
            kept[key] = max(least, count), most
    return kept


def narrow_down(state: State, variables: Iterable[str]) -> None:
    """One that is only known to hold tiles of a board with a ground gets one of them, or all."""
    faces = state._faces
    for board, name in product(state.layout.tallies, variables):
        if state._variables.get(name) == board.cells:
            parts = (cell for cell in bits(board.cells) if faces[cell] != board.zone.ground)
            tiles = sorted({cells_of_tile(state, cell, faces[cell]) for cell in parts})
            state._variables[name] = [*tiles, sum(tiles)][state.chance.below(len(tiles) + 1)]


class HiddenBoard:
    """One such board, and all that a seat knows of its cells."""

    def __init__(self, state: State, board: Region, clues: Clues) -> None:
        self._state, self._board, self._ground = state, board, board.zone.ground or 0
        self._clues = [each for each in clues.items() if board.cells >> min(each[0][0]) & 1]
        every_face = frozenset(range(len(state.rules.kit.tiles)))
        self._may_show = {
            cell: every_face if (face := state._faces[cell]) == UNKNOWN else frozenset([face])
            for cell in bits(board.cells)
        }
        for (cells, faces), (least, most) in self._clues:
            for cell in cells & self._may_show.keys() if least == len(cells) or not most else ():
                self._may_show[cell] &= faces if most else every_face - faces
        may_show = self._may_show.items()
        self._covered = sum(1 << cell for cell, faces in may_show if self._ground not in faces)
        self._known = state._faces[board.first : board.first + board.size]
        self.unknown = sum(1 << c for c in bits(board.cells) if state._faces[c] == UNKNOWN)
        self.tries = 0

    def lay_out(self) -> bool:
        """Lay the tiles of its tally at random. Returns whether that fits what is known."""
        state, board = self._state, self._board
        tally = bits(state.layout.tallies[board].cells & state.occupied)
        self.tries = 0
        return self._show(self._laid(state.chance.shuffle([state._faces[c] for c in tally]), 0))

    def move_a_tile(self, near: int) -> bool:
        """Like `lay_out`, for one tile: often from among these cells, or else onto one of them."""
        state, faces, chance = self._state, self._state._faces, self._state.chance
        laid = {
            cell: faces[cell] for cell in bits(self._board.cells) if faces[cell] != self._ground
        }
        movable = [cell for cell in laid if self.unknown >> cell & 1]
        inside = [cell for cell in movable if near >> cell & 1] if chance.below(2) else []
        if not (starts := inside or movable):
            return False
        start = starts[chance.below(len(starts))]
        leaving, whole = (
            cells_of_tile(state, start, laid[start]),
            state.rules.kit.poses.pose(laid[start]).whole,
        )
        staying = {cell: face for cell, face in laid.items() if not leaving >> cell & 1}
        taken, goal = sum(1 << cell for cell in staying), bits(near)[chance.below(near.bit_count())]
        self.tries = 0
        moved = self._laid([whole], taken, 0 if inside or not chance.below(3) else 1 << goal)
        return moved is not None and self._show({**staying, **moved})

    def _show(self, laid: Mapping[int, int] | None) -> bool:
        state, board = self._state, self._board
        for cell, face in enumerate(self._known, board.first):
            state._faces[cell] = (laid or {}).get(cell, self._ground) if face == UNKNOWN else face
        return laid is not None and all(
            least <= sum(state._faces[cell] in faces for cell in cells) <= most
            for (cells, faces), (least, most) in self._clues
        )

    def _laid(self, tiles: list[int], taken: int, wanted: int = 0) -> Mapping[int, int] | None:
        """By cell: the faces of `tiles`, beside those that are `taken`. Sure cells come first."""
        uncovered = (self._covered | wanted) & ~taken
        if not tiles:
            return None if uncovered else {}
        for index, anchor, pose in self._placements(tiles, uncovered):
            self.tries += 1
            if self.tries > _MOST_TRIES:
                break
            cells = self._board.covered(anchor, pose.offsets)
            parts = dict(zip(bits(cells), pose.faces, strict=False))
            if (
                cells
                and not cells & taken
                and all(f in self._may_show[c] for c, f in parts.items())
            ):
                others = self._laid(tiles[:index] + tiles[index + 1 :], taken | cells)
                if others is not None:
                    return {**parts, **others}
        return None

    def _placements(self, tiles: list[int], uncovered: int) -> Iterator[tuple[int, int, Pose]]:
        """Of any tile over a cell that needs one, or else of the first tile anywhere."""
        poses, board, chance = self._state.rules.kit.poses.of, self._board, self._state.chance
        if not uncovered:
            ways = poses[tiles[0]]
            for _ in range(4 * board.size * len(ways)):
                anchor, way = divmod(chance.below(board.size * len(ways)), len(ways))
                yield 0, board.first + anchor, ways[way]
            return
        cell = uncovered.bit_length() - 1
        over_it = [
            (index, start, pose)
            for index, tile in enumerate(tiles)
            for pose in poses[tile]
            for face, (across, down) in zip(pose.faces, pose.offsets, strict=True)
            if face in self._may_show[cell]
            if (start := board.step(cell, (-across, -down))) is not None
        ]
        yield from chance.shuffle(over_it)
