"""Imagines how tiles lie on a board whose ground hides them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from facedown.engine.errors import RuleError
from facedown.engine.grid import bits
from facedown.engine.imagining.clues import Clues
from facedown.engine.operations.posing import cells_of_tile
from facedown.engine.poses import Pose
from facedown.engine.position import REFEREEING
from facedown.engine.program import Instruction
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN
from facedown.engine.zones import Region

_MOST_TRIES, _TRIES_FOR_A_RULE = 2000, 15


def lays_tiles(instruction: Instruction) -> bool:
    """Such a step also says which placements it `allows`, and whether it `is_fussy` at all."""
    return hasattr(instruction.step, "allows")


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
        self._bare = sum(1 << cell for cell, faces in may_show if faces == {self._ground})
        self._known = state._faces[board.first : board.first + board.size]
        self.unknown = sum(1 << c for c in bits(board.cells) if state._faces[c] == UNKNOWN)
        self.tries = 0
        self.rules = _LayingRules(state, board)

    def lay_out(self) -> bool:
        """Lay the tiles of its tally at random. Returns whether that fits what is known."""
        state, board = self._state, self._board
        tally = bits(state.layout.tallies[board].cells & state.occupied)
        self.tries = 0
        return self._show(self._laid(state.chance.shuffle([state._faces[c] for c in tally]), {}))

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
        moved = self._laid([whole], staying, 0 if inside or not chance.below(3) else 1 << goal)
        return moved is not None and self._show(moved)

    def _show(self, laid: Mapping[int, int] | None) -> bool:
        state, board = self._state, self._board
        for cell, face in enumerate(self._known, board.first):
            state._faces[cell] = (laid or {}).get(cell, self._ground) if face == UNKNOWN else face
        if laid is None or (self.rules.steps and not self.rules.allow_in_some_order(laid)):
            return False
        return all(
            least <= sum(state._faces[cell] in faces for cell in cells) <= most
            for (cells, faces), (least, most) in self._clues
        )

    def _laid(
        self, tiles: list[int], laid: Mapping[int, int], wanted: int = 0
    ) -> Mapping[int, int] | None:
        """By cell: the faces of `tiles`, and those that are `laid`. Sure cells come first."""
        taken = sum([1 << cell for cell in laid])
        uncovered = (self._covered | wanted) & ~taken
        if not tiles:
            return None if uncovered else laid
        for index, anchor, pose in self._placements(tiles, uncovered):
            self.tries += 1
            if self.tries > _MOST_TRIES:
                break
            cells = self._board.covered(anchor, pose.offsets)
            if not cells or cells & (taken | self._bare):
                continue
            parts = dict(zip(bits(cells), pose.faces, strict=True))
            if not all(face in self._may_show[cell] for cell, face in parts.items()):
                continue
            if self.rules.steps:
                self.tries += _TRIES_FOR_A_RULE
                if not self.rules.allow(laid, anchor, pose, alone=bool(uncovered)):
                    continue
            whole = self._laid(tiles[:index] + tiles[index + 1 :], {**laid, **parts})
            if whole is not None:
                return whole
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
