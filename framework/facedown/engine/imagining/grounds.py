"""Imagines how tiles lie on a board whose ground hides them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from operator import contains
from typing import Any, NamedTuple

from facedown.engine.errors import RuleError
from facedown.engine.grid import bits
from facedown.engine.imagining.clues import Clues
from facedown.engine.operations.posing import cells_of_tile
from facedown.engine.poses import Pose, Poses
from facedown.engine.position import REFEREEING, faces_of
from facedown.engine.program import Instruction
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN
from facedown.engine.zones import Region

_MOST_TRIES, _TRIES_FOR_A_RULE = 2000, 15
_ANYWHERE = -1


class _Way(NamedTuple):
    """For one tile to lie on a board."""

    cells: int
    anchor: int
    pose: Pose
    parts: dict[int, int]


def lays_tiles(instruction: Instruction) -> bool:
    """Such a step also says which placements it `allows`, and whether it `is_fussy` at all."""
    return hasattr(instruction.step, "allows")


def tiles_known_on(state: State, board: Region) -> dict[int, int]:
    """By one of its cells: each whole tile of which a part is known there."""
    tiles, counted, no_tile = {}, 0, (UNKNOWN, board.zone.ground)
    for cell, face in enumerate(faces_of(state, board), board.first):
        if face not in no_tile and not counted >> cell & 1:
            counted |= cells_of_tile(state, cell, face)
            tiles[cell] = state.rules.kit.poses.pose(face).whole
    return tiles


def faces_over(state: State, cell: int) -> Sequence[int]:
    """Those that a cell can show: on a ground, none of a tile that sticks out or lies elsewhere."""
    poses, board, left = state.rules.kit.poses, state.layout.region(cell), Counter(state.deal.deck)
    if board.zone.ground is None:
        return range(len(poses.tiles))
    for each in state.layout.tallies:
        for at, tile in tiles_known_on(state, each).items():
            left[tile] -= not cells_of_tile(state, at, state._faces[at]) >> cell & 1
    return [way.parts[cell] for tile in sorted(+left) for way in _ways(poses, board, tile)[cell]]


def narrow_down(state: State, variables: Iterable[str]) -> None:
    """One that is only known to hold tiles of a board with a ground gets one of them, or all."""
    faces = state._faces
    for board, name in product(state.layout.tallies, variables):
        if state._variables.get(name) == board.cells:
            parts = (cell for cell in bits(board.cells) if faces[cell] != board.zone.ground)
            tiles = sorted({cells_of_tile(state, cell, faces[cell]) for cell in parts})
            state._variables[name] = [*tiles, sum(tiles)][state.chance.below(len(tiles) + 1)]


class _LayingRules:
    """What the steps that lay tiles on a board demand."""

    def __init__(self, state: State, board: Region) -> None:
        self._board, self._table = board, state.without_history()
        table = self._table
        table.scene, table.mode, table.locked = None, REFEREEING, 0
        table.showing &= ~board.cells
        self.steps: list[tuple[Any, int]] = []
        """Each with a side that can lay there by it."""
        wholes, unruled = range(state.rules.kit.poses.wholes), set[int]()
        laying = filter(lays_tiles, state.rules.instructions.values())
        for at, table.side in product(laying, range(len(state.seats))):
            try:
                is_fussy = at.step.is_fussy(table, board)
            except RuleError:
                is_fussy = False
            unruled.update(filter(at.step.cells.may_pick, wholes) if is_fussy is False else ())
            self.steps += [(at.step, table.side)] if is_fussy else []
        ruled = (face for step, _ in self.steps for face in wholes if step.cells.may_pick(face))
        self._ruled = set(ruled) - unruled
        """The whole tiles of which every step that may lay them demands something."""
        self.steps = self.steps if self._ruled else []

    def allow(self, laid: Mapping[int, int], anchor: int, pose: Pose, alone: bool) -> bool:
        """Whether a tile can join those that are `laid`. If `alone`, it need not touch them yet."""
        if pose.whole not in self._ruled:
            return True
        table, board = self._table, self._board
        for cell in bits(board.cells):
            table._faces[cell] = laid.get(cell, board.zone.ground or 0)
        try:
            return any(step.allows(table, anchor, pose, alone) for step, table.side in self.steps)
        except RuleError:
            return True  # it went by something that is past

    def allow_in_some_order(self, laid: Mapping[int, int]) -> bool:
        """Whether all these tiles can be laid, one after another."""
        poses, so_far = self._table.rules.kit.poses, dict[int, int]()
        waiting = [cell for cell, face in laid.items() if poses.pose(face).faces[0] == face]
        while waiting:
            fit = (c for c in waiting if self.allow(so_far, c, poses.pose(laid[c]), False))
            if (anchor := next(fit, None)) is None:
                return False
            waiting.remove(anchor)
            so_far |= {c: laid[c] for c in bits(cells_of_tile(self._table, anchor, laid[anchor]))}
        return True


class HiddenBoard:
    """One such board, and all that a seat knows of its cells."""

    def __init__(self, state: State, board: Region, clues: Clues) -> None:
        self._state, self._board, self._ground = state, board, board.zone.ground or 0
        known = dict(enumerate(faces_of(state, board), board.first))
        self.unknown = sum([1 << cell for cell, face in known.items() if face == UNKNOWN])
        self._blank = [self._ground if face == UNKNOWN else face for face in known.values()]
        every_face = frozenset(range(len(state.rules.kit.tiles)))
        may_show = defaultdict[int, frozenset[int]](lambda: every_face)
        may_show.update((c, frozenset([face])) for c, face in known.items() if face != UNKNOWN)
        self._counts = []
        """The clues that are not settled cell by cell."""
        for (cells, faces), (least, most) in clues.items():
            is_of_each = least == len(cells) or not most
            for cell in cells & known.keys() if is_of_each else ():
                may_show[cell] &= faces if most else every_face - faces
            if min(cells) in known and not (is_of_each and cells <= known.keys()):
                self._counts.append(((cells, faces), (least, most)))
        self._fitting = _Fitting(state.rules.kit.poses, board, may_show)
        self._sure_tiles, self._sure_faces, self._sure_cells = list[int](), dict[int, int](), 0
        for cell, tile in tiles_known_on(state, board).items():
            for way in self._fitting[tile, cell]:  # a part tells how all of it lies
                if not way.cells & self._sure_cells:
                    self._sure_tiles.append(tile)
                    self._sure_faces |= way.parts
                    self._sure_cells |= way.cells
        self.tries = 0
        self.rules = _LayingRules(state, board)

    def lay_out(self) -> bool:
        """Lay the tiles of its tally at random. Returns whether that fits what is known."""
        state, self.tries = self._state, len(self._sure_tiles)
        tiles = faces_of(state, state.layout.tallies[self._board])
        for tile in self._sure_tiles:
            if tile not in tiles:
                return self._show(None)
            tiles.remove(tile)
        tiles = state.chance.shuffle(tiles)
        return self._show(self._laid(tiles, self._sure_faces, self._sure_cells))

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
        goal = bits(near)[chance.below(near.bit_count())]
        self.tries = 0
        wanted = 0 if inside or not chance.below(3) else 1 << goal
        moved = self._laid([whole], staying, sum([1 << cell for cell in staying]), wanted)
        return moved is not None and self._show(moved)

    def _show(self, laid: Mapping[int, int] | None) -> bool:
        faces, board = self._state._faces, self._board
        faces[board.first : board.first + board.size] = self._blank
        if laid is None:
            return False
        for cell, face in laid.items():
            faces[cell] = face
        return (not self.rules.steps or self.rules.allow_in_some_order(laid)) and all(
            least <= sum([faces[cell] in wanted for cell in cells]) <= most
            for (cells, wanted), (least, most) in self._counts
        )

    def _laid(
        self, tiles: list[int], laid: Mapping[int, int], taken: int = 0, wanted: int = 0
    ) -> Mapping[int, int] | None:
        """By cell: the faces of `tiles`, and those `laid` on what is `taken`. Sure cells first."""
        uncovered = (self._fitting.covered | wanted) & ~taken
        if not tiles:
            return None if uncovered else laid
        for index, (cells, anchor, pose, parts) in self._placements(tiles, uncovered):
            self.tries += 1
            if self.tries > _MOST_TRIES:
                break
            if cells & taken:
                continue
            if self.rules.steps:
                self.tries += _TRIES_FOR_A_RULE
                if not self.rules.allow(laid, anchor, pose, alone=bool(uncovered)):
                    continue
            whole = self._laid(tiles[:index] + tiles[index + 1 :], {**laid, **parts}, taken | cells)
            if whole is not None:
                return whole
        return None

    def _placements(self, tiles: list[int], uncovered: int) -> Iterator[tuple[int, _Way]]:
        """Of any tile over a cell that needs one, or else of the first tile anywhere else."""
        below, fitting = self._state.chance.below, self._fitting
        if uncovered:
            cell = uncovered.bit_length() - 1
            ways = [(n, way) for n, tile in enumerate(tiles) for way in fitting[tile, cell]]
            while ways:
                yield ways.pop(below(len(ways)))
        else:
            anywhere = fitting[tiles[0], _ANYWHERE]
            for _ in range(4 * len(anywhere)):
                yield 0, anywhere[below(len(anywhere))]


class _Fitting(dict[tuple[int, int], list[_Way]]):
    """By tile and cell: the ways to cover it that agree with what each cell may show."""

    def __init__(self, poses: Poses, board: Region, may_show: dict[int, frozenset[int]]) -> None:
        self._poses, self._board, self._may_show = poses, board, may_show
        ground = board.zone.ground
        self.covered = sum([1 << cell for cell, faces in may_show.items() if ground not in faces])
        self._bare = sum([1 << cell for cell, faces in may_show.items() if faces == {ground}])
        self._narrowed = sum([1 << cell for cell in may_show])

    def __missing__(self, key: tuple[int, int]) -> list[_Way]:
        (tile, cell), may_show = key, self._may_show
        ways = _ways(self._poses, self._board, tile)[cell]
        barred = self._bare | (self.covered if cell == _ANYWHERE else 0)
        narrowed = self._narrowed & ~barred
        self[key] = ways = [
            way
            for way in ways
            if not way.cells & barred
            if not way.cells & narrowed
            or all(map(contains, map(may_show.__getitem__, way.parts), way.parts.values()))
        ]
        return ways


@lru_cache(maxsize=256)
def _ways(poses: Poses, board: Region, tile: int) -> dict[int, list[_Way]]:
    """By each cell that they cover, and all of them."""
    ways = {cell: list[_Way]() for cell in (_ANYWHERE, *bits(board.cells))}
    for pose, anchor in product(poses.of[tile], bits(board.cells)):
        if cells := board.covered(anchor, pose.offsets):
            way = _Way(cells, anchor, pose, dict(zip(bits(cells), pose.faces, strict=True)))
            for cell in (_ANYWHERE, *way.parts):
                ways[cell].append(way)
    return ways
