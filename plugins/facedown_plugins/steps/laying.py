"""Steps that lay tiles out on a board, and turn them round."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from facedown.plugin import (
    Choice,
    Condition,
    Json,
    Measure,
    OnCells,
    Pose,
    Region,
    RuleError,
    Selector,
    State,
    Step,
    bits,
    english,
    param,
    sentences,
)
from facedown_plugins.phrasing import amount, one_of, the, with_its_purpose
from facedown_plugins.selectors.shapes import MATCH, Meeting
from facedown_plugins.text import tr

_MOVE = re.compile(r"(?P<cell>.*?)(?: (?P<pose>mirrored(?: turned \d)?|turned \d))?")
_PLACE = re.compile(r"(?:(?P<zone>\S+) )?(?:-?\d+,-?\d+|[a-z]?\d+)(?: of side \d+)?")

_Outline = tuple[tuple[int, int], ...]


_Ways = tuple[int, Pose, list[int]]
"""Where a tile is taken from, one of its poses, and each cell on which that may begin."""


class Placement(NamedTuple):
    """One way to lay one tile."""

    source: int
    anchor: int
    pose: Pose


class Laying(Step):
    """Knows where tiles may be laid."""

    hidden_from_view: tuple[str, ...] = ("owner",)
    """With these as a board's `seen_by`, the author must have meant the tile to be a secret."""

    cells: Selector = param.cells("Which tiles.")
    to: Selector = param.cells("The board, or those of its cells that may be covered.")
    match: str | None = param.text(f"{MATCH} That must be so wherever it touches.", None)
    touch: bool = param.flag(
        "Whether it must touch a tile, if there is any. Without a border, it must."
    )
    turn: bool = param.flag("False if it may lie only as it was written.", True)
    where: Condition | None = param.trial(
        "This must hold once it lies there, with its cells in the variable.", None
    )
    as_: str = param.variable("Remembers the cells that it covers.", "cells", "laid")

    def prepare(self) -> None:
        self.tries_with = self.as_ if self.where else ""
        self.meeting = Meeting(self.kit, self.match) if self.match else None

    def sources(self, state: State) -> dict[int, int]:
        """By whole face: where such a tile is taken from."""
        cells = state.one_cell_each(self.cells.select_among(state, state.occupied & ~state.locked))
        faces = state.faces_in(cells, every=True).items()
        return {self.kit.poses.pose(face).whole: cell for cell, face in faces}

    def poses(self, face: int) -> tuple[Pose, ...]:
        """The ways in which a tile may lie."""
        return self.kit.poses.of[face][: None if self.turn else 1]

    def placements(self, state: State, sources: dict[int, int]) -> Iterator[_Ways]:
        """All that are legal, and look different."""
        allowed = self.to.cells(state) & state.layout.boards if sources else 0
        for board in state.layout.touched(allowed):
            if board.zone.ground is not None:
                state.faces_in(board.cells, every=True)  # else what is free would give it away
            sites: dict[int, Site] = {}
            for face, source in sorted(sources.items()):
                self._check_lattice(face, board)
                self._check_secrecy(face, board)
                leaving = state.whole_tiles(1 << source) if board.cells >> source & 1 else 0
                if (site := sites.get(leaving)) is None:
                    site = sites[leaving] = Site(state, board, allowed, self, leaving)
                for pose in self.poses(face):
                    if anchors := site.ways(pose):
                        yield source, pose, anchors

    def is_fussy(self, state: State, board: Region) -> bool | None:
        """Whether it rules out any way to lay a tile on this board; None if it lays elsewhere."""
        allowed = self.to.cells(state)
        if allowed and not allowed & board.cells:
            return None
        has_rules = self.match or self.touch or self.where or not self.turn
        return bool(allowed and (has_rules or board.cells & ~allowed))

    def allows(self, state: State, anchor: int, pose: Pose, may_stand_alone: bool) -> bool:
        """Whether it could lay a tile so. A hidden ground is imagined by this."""
        if not self.cells.may_pick(pose.whole):
            return False
        site = Site(state, state.layout.region(anchor), self.to.cells(state), self)
        if may_stand_alone:
            site.touching = 0
        return pose in self.poses(pose.whole) and not site.objection(anchor, pose)

    def _check_lattice(self, face: int, board: Region) -> None:
        tile = self.kit.tiles[face]
        if tile.lattice and board.board and tile.lattice is not board.board.lattice:
            shapes = f"{tile.lattice.name}, but the {board.zone.name} of {board.board.lattice.name}"
            raise RuleError(f"'{tile.name}' is made of {shapes}.")

    def _check_secrecy(self, face: int, board: Region) -> None:
        zone, tile = board.zone, self.kit.tiles[face]
        is_meant_to_hide = zone.name in self.kit.zones and zone.seen_by in self.hidden_from_view
        if is_meant_to_hide and zone.ground is None and len(self.poses(face)[0].faces) > 1:
            raise RuleError(
                f"'{tile.name}' covers several cells, so it cannot lie face down on the "
                f"{zone.name}. Give that a 'ground' to hide it, or else 'seen_by: all'."
            )

    def how(self) -> str:
        """Where and how, in sentences that follow "Lay it"."""
        zone = getattr(self.to, "zone", None)
        board = getattr(self.to, "called", None)
        place = f"on {board() if board else english.a(self.to.phrase('free place'))}"
        if self.to.picks_one:
            place = f"in {the(self.to).replace(' tile', ' place', 1)}".replace("in it", "there")
        turns = self.turn and any(len(poses) > 1 for poses in self.kit.poses.of)
        told = [f"{place}{', turned any way' * turns}."]
        if self.touch or (zone and zone.reach):
            told.append("It must touch a tile that lies there, if there is one.")
        if self.meeting:
            told.append(f"Wherever it touches a tile, {self.meeting.describe()}.")
        if self.where:
            told.append(f"That is allowed only if then {self.where.describe()}.")
        if zone and zone.ground is not None and zone.seen_by != "all":
            told.append("Nobody else sees where.")
        return " ".join(told)

    def describe_variable(self, parameter: str) -> str:
        return "the tile you laid"


def _boards_of(state: State, laid: int) -> list[int]:
    """What the others know of a tile that was laid in secret: it is one of this board's."""
    return [board.cells for board in state.layout.touched(laid)]


class Site:
    """One board, as a step that is about to lay a tile sees it."""

    def __init__(
        self, state: State, board: Region, allowed: int, step: Laying, leaving: int = 0
    ) -> None:
        """`leaving` are the cells of the tile itself, if it lies on this board."""
        self._leaving, occupied = leaving, state.occupied & ~leaving
        self._state, self._board, self._step, ground = state, board, step, board.zone.ground
        tiles, self._filled = state.faces_in(board.cells & ~leaving), occupied & board.cells
        if ground is not None:
            tiles = {cell: face for cell, face in tiles.items() if face != ground}
            self._filled = sum(1 << cell for cell in tiles)
        self._free = allowed & board.cells & ~(self._filled | state.locked)
        if ground is not None and board.zone.seen_by != "all":
            self._free &= ~state.showing  # it would be seen to go there
        self._beyond = board.cells & ~board.in_use(occupied)
        """Without a border, a tile may stick out over these."""
        self._free &= ~self._beyond
        self.touching = 0
        for cell in bits(self._filled) if step.touch else ():
            self.touching |= board.neighbours(cell)
        self._anchors: dict[_Outline, list[int]] = {}
        self._clashes = clashes = defaultdict[int, int](int)
        """By cell: a bit for each face that would not fit a tile beside it."""
        for cell, face in tiles.items() if step.meeting else ():
            for beside, faces in _clashes(step.meeting, board, cell, face):
                clashes[beside] |= faces

    def ways(self, pose: Pose) -> list[int]:
        """Each cell on which the first cell of a pose may lie."""
        if (cells := self._anchors.get(pose.offsets)) is None:  # many poses have the same
            cells = self._anchors[pose.offsets] = self._with_room(pose.offsets)
        cells = self._fitting(cells, pose)
        return [c for c in cells if self._is_allowed(c, pose)] if self._step.where else cells

    def objection(self, anchor: int, pose: Pose) -> str:
        """Why a tile cannot lie so, if it cannot."""
        if lack := self._lacks_room(anchor, pose.offsets):
            return lack
        if not self._fitting([anchor], pose):
            return tr("It does not fit a tile that it would touch.")
        return (
            "" if self._is_allowed(anchor, pose) else tr("The rules do not let it lie like that.")
        )

    def _with_room(self, outline: _Outline) -> list[int]:
        if len(outline) == 1:
            return bits(self._free & (self.touching or -1))
        near = bits(self._free)
        if self._beyond:
            starts = (self._board.step(cell, (-x, -y)) for cell in near for x, y in outline)
            near = sorted({start for start in starts if start is not None})
        return [cell for cell in near if not self._lacks_room(cell, outline)]

    def _lacks_room(self, anchor: int, outline: _Outline) -> str:
        cells = self._board.covered(anchor, outline)
        if not cells:
            return tr("It would stick out.")
        if cells & self._filled:
            return tr("It would lie on another tile.")
        if cells & (self._free | self._beyond) != cells:
            return tr("It may not go there.")
        if not cells & self._free or (self.touching and not cells & self.touching):
            if self._filled:
                return tr("It must touch a tile.")
            return tr("The first tile goes on 0,0.")
        return ""

    def _fitting(self, anchors: list[int], pose: Pose) -> list[int]:
        clashes, step = self._clashes, self._board.step
        for way, face in zip(pose.offsets, pose.faces, strict=True) if clashes else ():
            cells = anchors if way == (0, 0) else [step(cell, way) or 0 for cell in anchors]
            anchors = [a for a, c in zip(anchors, cells, strict=True) if not clashes[c] >> face & 1]
        return anchors

    def _is_allowed(self, anchor: int, pose: Pose) -> bool:
        step = self._step
        if not step.where:
            return True
        with self._state.with_laid(anchor, pose, step.as_, self._leaving):
            return step.where.holds(self._state, self._state.side)


@lru_cache(maxsize=16384)
def _clashes(meeting: Meeting, board: Region, cell: int, face: int) -> list[tuple[int, int]]:
    """Each cell beside a tile's, with a bit for each face that would not fit there."""
    return [(other, meeting.clashes(face, edge, board)) for edge, other in board.across(cell)]


class Lay(Laying, Choice):
    """The player lays a tile that they can see on a board, turned as they like, in one move.

    The move names the tile, unless there can be only one; then the first of its cells, in reading
    order; then how it lies: `lay bend table 1,0 turned 3`. It lies face up, but on a board with a
    `ground` as that board is seen.
    """

    word = "lay"
    example = "lay: {cells: area, to: grid, match: type, as: laid}"

    verb: str = param.text("The word that the move starts with.", "lay")

    def prepare(self) -> None:
        super().prepare()
        self.verb = "-".join(self.verb.lower().split())
        self._names_the_tile = not self.cells.picks_one
        self._spelling = lru_cache(maxsize=1024)(self._speller)
        seen: Counter[str] = Counter()
        self._starts = []
        for tile in self.kit.tiles[: self.kit.poses.wholes]:
            seen[tile.art] += 1
            name = tile.art + f"#{seen[tile.art]}" * (seen[tile.art] > 1)
            self._starts.append(f"{self.verb} {name} " if self._names_the_tile else f"{self.verb} ")

    def _move(self, pose: Pose, cell: str) -> str:
        return f"{self._starts[pose.whole]}{cell} {pose.name}".rstrip()

    def _speller(self, pose: Pose, name: Callable[..., str], side: int) -> Callable[[int], str]:
        return lru_cache(maxsize=256)(lambda anchor: self._move(pose, name(anchor, side)))

    def moves(self, state: State) -> tuple[str, ...]:
        moves: list[str] = []
        for _, pose, anchors in self.placements(state, self.sources(state)):
            moves += map(self._spelling(pose, state.layout.name, state.side), anchors)
        return tuple(moves)

    def possible(self, state: State) -> bool:
        return any(self.placements(state, self.sources(state)))

    def all_moves(self, sides: int) -> list[str]:
        layout, zone = self.kit.layout(sides), getattr(self.to, "zone", None)
        boards = layout.of_zone(zone.name) if zone else layout.touched(layout.boards)
        moves = (
            self._move(pose, layout.name(anchor, side))
            for face in sorted(set(self.kit.deal.deck))
            for pose in self.poses(face)
            for board in boards
            for anchor in bits(board.cells)
            if board.covered(anchor, pose.offsets)
            for side in (None, board.owner)
        )
        return list(dict.fromkeys(moves))

    def moves_worth_explaining(self, state: State) -> list[str]:
        anchors = state.layout.names(self.to.cells(state) & state.layout.boards, state.side)
        poses = (pose for face in sorted(self.sources(state)) for pose in self.poses(face))
        return [self._move(pose, anchor) for pose in poses for anchor in anchors]

    def _read(self, state: State, move: str, faces: Iterable[int]) -> tuple[int, Pose] | None:
        """The anchor and the pose that a move names, for one of these tiles."""
        for face in (face for face in faces if move.startswith(self._starts[face])):
            rest = _MOVE.fullmatch(move.removeprefix(self._starts[face]))
            anchor = rest and state.layout.cell(rest["cell"], state.side)
            for pose in self.poses(face):
                if rest and anchor is not None and pose.name == (rest["pose"] or ""):
                    return anchor, pose
        return None

    def could_mean(self, state: State, move: str) -> bool:
        asker = state.at.asker if state.moves else self
        if isinstance(asker, Lay) and asker.verb == self.verb:
            return not asker._misspelling(move)  # two steps may differ in naming the tile
        return not self._misspelling(move)

    def _misspelling(self, move: str) -> str:
        """What a move lacks, whichever tiles are at hand and wherever it would go."""
        faces = [face for face, start in enumerate(self._starts) if f"{move} ".startswith(start)]
        if not faces:
            return tr("Name the tile first.")
        rest = _MOVE.fullmatch(move[len(self._starts[faces[0]]) :])
        zones, place = ("", *self.kit.zones), rest and _PLACE.fullmatch(rest["cell"])
        if not (rest and place and (place["zone"] or "") in zones[not self.kit.grid.size :]):
            return tr("Add a place.")
        poses = {pose.name for face in faces for pose in self.kit.poses.of[face]}
        return "" if (rest["pose"] or "") in poses else tr("It cannot be laid like that.")

    def _placement(self, state: State, move: str) -> Placement:
        read = self._read(state, move, sources := self.sources(state))
        assert read is not None
        return Placement(sources[read[1].whole], *read)

    def play(self, state: State, move: str) -> None:
        cells = state.lay(*self._placement(state, move))
        if cells & state.showing:
            state.remember(self.as_, cells, in_the_open=True)
        else:
            state.remember(self.as_, cells, secret_among=_boards_of(state, cells))

    def target(self, state: State, move: str) -> Json:
        source, anchor, pose = self._placement(state, move)
        number = self.kit.poses.of[pose.whole].index(pose)
        laid = {"from": state.place_json(source), "face": pose.whole, "pose": number}
        return {**state.place_json(anchor), **laid}

    def is_secret(self, state: State) -> bool:
        return bool(self.to.zones_searched(state) & state.layout.grounded & state.layout.private)

    def refusal(self, state: State, move: str) -> str:
        """It is worked out from what everyone sees, so the reason may not be known."""
        # Translators: here and above, "it" is the tile that is being laid.
        reason = self._misspelling(move) or tr("It cannot be laid like that.")
        with suppress(RuleError):
            faces = range(len(self._starts)) if self._names_the_tile else self.sources(state)
            if read := self._read(state, move, faces):
                site = Site(state, state.layout.region(read[0]), self.to.cells(state), self)
                reason = site.objection(*read) or reason
        return (
            sentences(reason, tr("Try '{move}'.", move=state.moves[0])) if state.moves else reason
        )

    def question(self, state: State) -> str:
        asked = tr("Lay a card") if state.rules.has_cards else tr("Lay a tile")
        return asked if self.verb == "lay" else with_its_purpose(self.kit, asked, self.verb)

    def describe(self) -> str:
        return f"Lay {one_of(self.cells)} {self.how()}"


class Scatter(Laying):
    """Lays each of some tiles at random, wherever `lay` would let a player. It sees every tile."""

    word = "scatter"
    example = "scatter: {cells: {type: sun, in: out}, to: grid}"
    hidden_from_view = ("owner", "nobody")

    def run(self, state: State) -> None:
        with state.outside_any_scene():
            self._scatter(state)

    def _scatter(self, state: State) -> None:
        state.begin_refereeing(self.again)
        laid, tiles = 0, self.cells.select_among(state, state.occupied & ~state.locked)
        # As a variable, they follow their pile.
        state.remember(self.as_, state.one_cell_each(tiles))
        while waiting := state.recall(self.as_):
            source = waiting.bit_length() - 1
            state.remember(self.as_, waiting ^ 1 << source)
            face = self.kit.poses.pose(state.faces_in(1 << source)[source]).whole
            poses = self.placements(state, {face: source})
            if not (
                ways := state.draw_lots([(s, a, pose) for s, pose, each in poses for a in each])
            ):
                raise RuleError("There is no room to lay one of these tiles.")
            laid |= state.lay(*ways[0])
        state.end_pass(self.again)
        is_open = laid & state.showing == laid
        state.remember(self.as_, laid, in_the_open=is_open, could_be=_boards_of(state, laid))

    def describe(self) -> str:
        return f"Lay {the(self.cells)} {self.how()} Let chance decide where."


class Rotate(OnCells):
    """Turns face-up, unlocked tiles of one cell clockwise, where they lie on a board."""

    word = "rotate"
    example = "rotate: {cells: $flipped, by: 2}"

    by: Measure = param.number("By how many edges. A negative number turns the other way.", 1)

    def eligible(self, state: State) -> int:
        return state.showing & state.layout.boards & ~(state.locked | state.layout.grounded)

    def act(self, state: State, cell: int) -> None:
        state.rotate(cell, int(self.by.value(state, state.side)))

    def describe(self) -> str:
        steps = self.by.as_constant()
        way = "anticlockwise" if (steps or 0) < 0 else "clockwise"
        far = english.many(abs(steps), "edge") if steps else f"as many edges as {amount(self.by)}"
        return f"Turn {the(self.cells)} {way} by {far}."


ALL = (Lay, Scatter, Rotate)
