"""The game as a step sees it."""

from typing import Any

from facedown.engine.deal import Deal
from facedown.engine.grid import bits
from facedown.engine.kit import Json
from facedown.engine.operations import (
    flow,
    laying,
    looking,
    marks,
    pieces,
    posing,
    referee,
    scenes,
    tiles,
)
from facedown.engine.operations import variables as variable_operations
from facedown.engine.position import ASKING, JUDGING, Position, faces_of
from facedown.engine.spelling import OUT, Spot, cell_at, place_json, stack_heights
from facedown.engine.tile import UNKNOWN, Tile


class State(Position):
    """Read its attributes; change it only through its methods.

    The methods emit the events and record who may know what, so a step that keeps to them gets
    secrecy, animation, bots and saves for nothing.
    """

    __slots__ = ()

    in_sight = looking.in_sight
    faces_in = looking.faces_in
    seen_faces = looking.seen_faces
    matching = looking.matching
    highest = looking.highest
    overlooks = looking.overlooks
    passing_over_unseen = looking.passing_over_unseen
    has_cells = looking.has_cells
    recall = looking.recall

    turn_up = tiles.turn_up
    turn_down = tiles.turn_down
    try_for = tiles.try_for
    peek = tiles.peek
    slide_tile = tiles.slide_tile
    keep_whole = posing.keep_whole
    move_tile = tiles.move_tile
    swap = tiles.swap
    swap_behind = tiles.swap_behind
    swap_in_secret = tiles.swap_in_secret
    shuffle = tiles.shuffle
    end_peeks = tiles.end_peeks

    lay = laying.lay
    with_laid = laying.with_laid
    rotate = posing.rotate
    whole_tiles = posing.whole_tiles
    count_tiles = posing.count_tiles
    one_cell_each = posing.one_cell_each
    write = marks.write
    writing = marks.writing
    pieces_on = marks.pieces_on
    claim = marks.claim
    take_back = marks.take_back
    move_piece = marks.move_piece

    consult = referee.consult
    begin_refereeing = referee.begin_refereeing
    tell = referee.tell
    draw_lots = referee.draw_lots
    outside_any_scene = scenes.outside_any_scene
    shuffle_until = referee.shuffle_until

    roll = pieces.roll
    point_at = pieces.point_at
    marker_at = pieces.marker_at
    markers_at = pieces.markers_at
    carry_markers = pieces.carry_markers
    move_marker = pieces.move_marker
    lift_marker = pieces.lift_marker
    lock = pieces.lock
    lift_locks = pieces.lift_locks
    lock_cause = pieces.lock_cause
    track = pieces.track
    advance = pieces.advance
    grant = pieces.grant
    set_active = pieces.set_active

    remember = variable_operations.remember
    with_variable = variable_operations.with_variable
    name = variable_operations.name
    disclose = variable_operations.disclose
    say = variable_operations.say
    worded_for = variable_operations.worded_for
    announce = variable_operations.announce

    keep = flow.keep
    hand_to = flow.hand_to
    play_again = flow.play_again
    play_next = flow.play_next
    reverse_order = flow.reverse_order
    miss_turn = flow.miss_turn
    drop_out = flow.drop_out
    call_last_turns = flow.call_last_turns
    choose_side = flow.choose_side
    in_order = flow.in_order
    begin_pass = flow.begin_pass
    end_pass = flow.end_pass

    def tile(self, face: int) -> Tile | None:
        """The tile that has `face`, or None for UNKNOWN and EMPTY."""
        return self.rules.kit.tiles[face] if face >= 0 else None

    def place_json(self, cell: int) -> Json:
        """A cell as events and moves' targets give it."""
        return place_json(self.layout, stack_heights(self.layout, self.occupied), cell)

    def is_face_up(self, spot: int | Spot) -> bool:
        """Whether the tile at `spot` lies open."""
        return spot == OUT or bool(self.showing >> cell_at(self, spot) & 1)

    def face_at(self, spot: int | Spot) -> int:
        """The face at `spot`. While moves are listed, one that the player cannot see is UNKNOWN."""
        cell = spot if type(spot) is int else cell_at(self, spot)
        if self.mode == ASKING and not self.in_sight() >> cell & 1:
            return min(self._faces[cell], UNKNOWN)
        if self.mode != JUDGING:
            looking.note_reading(self, 1 << cell)
        return self._faces[cell]

    # The main grid, the stacks and the areas, each by itself.

    @property
    def cells(self) -> list[int]:
        """The faces of the main grid."""
        grid = self.layout.grid
        return self._faces[: grid.size] if self.mode == JUDGING else looking.every_face(self, grid)

    @property
    def deal(self) -> Deal:
        """The tiles that this game was dealt from."""
        return self.rules.kit.deal_for(len(self.seats))

    @property
    def filled(self) -> int:
        """The cells of the main grid that hold a tile."""
        return self.occupied & self.layout.grid.cells

    @property
    def face_up(self) -> int:
        """The cells of the main grid whose tile lies open."""
        return self.showing & self.layout.grid.cells

    def visible(self) -> int:
        """The cells of the main grid whose faces the acting side can see."""
        cells = self.in_sight() & self.layout.grid.cells
        return cells & ~sum(1 << c for c in bits(cells & ~self.showing) if self._faces[c] < 0)

    @property
    def stacks(self) -> tuple[tuple[int, ...], ...]:
        """The faces of each stack, from the top."""
        return tuple([tuple(looking.every_face(self, each)[::-1]) for each in self.layout.stacks])

    @property
    def areas(self) -> tuple[tuple[int, ...], ...]:
        """The faces of each side's area."""
        faces, occupied, areas = self._faces, self.occupied, self.layout.areas
        if self.mode != JUDGING:
            return tuple([tuple(looking.every_face(self, area)) for area in areas])
        return tuple([tuple(faces[a.first : (a.cells & occupied).bit_length()]) for a in areas])

    @property
    def hidden(self) -> tuple[int, ...]:
        """By side: a bit for each face-down position of its area."""
        down = self.occupied & ~self.showing
        return tuple([(down & area.cells) >> area.first for area in self.layout.areas])

    @property
    def out(self) -> tuple[int, ...]:
        """The faces that have left the game."""
        return tuple(faces_of(self, self.layout.out))

    @property
    def variables(self) -> dict[str, Any]:
        """The variables that are set."""
        return looking.every_variable(self)

    @property
    def rounds(self) -> int:
        """The rounds completed; in a game without a `round`, the laps of the table."""
        return self.rounds_done if self.rules.round else self.laps
