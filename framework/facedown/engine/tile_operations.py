"""The operations that turn and move tiles. Each records its event and who may know the face."""

from collections.abc import Container

from facedown.engine.errors import RuleError
from facedown.engine.grid import MAX_SIDE, bits
from facedown.engine.hands import hide_what_points_at, holds_cells, looking_alike
from facedown.engine.history import BOTTOM, EVERYONE, NOBODY, OUT, Spot
from facedown.engine.kit import EMPTY
from facedown.engine.position import Frame, Position
from facedown.engine.program import LOOKED, SHUFFLED, Reads
from facedown.engine.rehearsal import Rehearsal
from facedown.engine.scenes import one_event_fewer
from facedown.engine.spots import cell_at, region_at, spot_of
from facedown.engine.zones import AREA, OUT_OF_PLAY, STACKS, Region

_FACES, _BOARDS = Reads.FACES, Reads.GRID | Reads.FACES
_AREAS, _COLLECTED = Reads.AREAS, _BOARDS | Reads.AREAS
_PILES = _BOARDS | Reads.AREAS | Reads.STACKS
_DRAWN = _BOARDS | Reads.STACKS
_GRID_SPOTS: tuple[Spot, ...] = tuple(("cell", cell, 0) for cell in range(MAX_SIDE**2))


def turn_up(self: Position, spot: Spot) -> None:
    """Turn a face-down tile up."""
    cell = spot[1]
    if spot[0] != "cell" or cell >= self.layout.board_cells:
        cell, spot = _turned_in_a_pile(self, spot)
    self.showing |= 1 << cell
    self.changed |= _FACES
    face = self._faces[cell]
    self.log.append(("revealed", EVERYONE, self.side, spot, face))


def turn_down(self: Position, spot: Spot) -> None:
    """Turn a face-up tile down."""
    cell = spot[1]
    if spot[0] != "cell" or cell >= self.layout.board_cells:
        cell, spot = _turned_in_a_pile(self, spot)
    self.showing &= ~(1 << cell)
    self.changed |= _FACES
    if self.laid_open and self.laid_open >> cell & 1:
        _take_back_showing(self, cell, spot)
    else:
        self.log.append(("turned_down", EVERYONE, self.side, spot))


def _take_back_showing(state: Position, cell: int, spot: Spot) -> None:
    """The set-up turns a tile down where it was laid out, so it has never been on show."""
    state.laid_open ^= 1 << cell
    if type(state.scene) is not Rehearsal:  # which starts after the lay-out
        state.log.remove(("revealed", EVERYONE, 0, spot, state._faces[cell]))
        state.triggered -= 1
        one_event_fewer(state)


def _put_on_show(state: Position, cell: int) -> None:
    """A tile that moves during the set-up is seen, and so is all of a pile that closes up."""
    region = state.layout.region(cell)
    state.laid_open &= ~(1 << cell if region.board else region.cells)


def _turned_in_a_pile(state: Position, spot: Spot) -> tuple[int, Spot]:
    cell, spot = _located(state, spot)
    if spot[0] != "cell":
        state.changed |= _PILES
    return cell, spot


def try_for(self: Position, cell: int, wanted: Container[int]) -> bool:
    """Turn a tile up, and straight back down unless its face is `wanted`."""
    spot = _GRID_SPOTS[cell] if cell < self.layout.grid_cells else spot_of(self, cell)
    face = self._faces[cell]
    self.changed |= _FACES
    self.log.append(("revealed", EVERYONE, self.side, spot, face))
    if face in wanted:
        self.showing |= 1 << cell
        return True
    self.log.append(("turned_down", EVERYONE, self.side, spot))
    return False


def peek(self: Position, spot: Spot) -> None:
    """Show a tile to the acting side until a tile moves, or its ability or turn ends."""
    cell, spot = _located(self, spot)
    face = self._faces[cell]
    self.peeks, self.plain_until = (*self.peeks, (self.side, spot)), 0
    self.changed |= _FACES
    self.log.append(("peeked", self.side, self.side, spot, face))


def end_peeks(self: Position) -> None:
    """Put back whatever any side is looking at."""
    if self.peeks:
        self.peeks, self.changed = (), self.changed | _FACES


def move_tile(self: Position, source: Spot, target: Spot, face_up: bool = True) -> None:
    """Move a tile to an empty cell of a board, or to the top or the BOTTOM of a pile or a hand."""
    layout, cell = self.layout, source[1]
    for kind, end, _ in (source, target) if self.laid_open else ():
        if kind == "cell":
            _put_on_show(self, end)
    if source[0] != "cell" or cell >= layout.board_cells:
        if source[0] == "stack" and face_up and _drew(self, source, target):
            return None
        cell, source = _located(self, source)
    elif face_up and target[0] == "area" and self._faces[cell] >= 0 and not self.peeks:
        return _collect(self, source, layout.areas[target[1]])
    region = layout.areas[target[1]] if target[0] == "area" else region_at(self, target)
    zone = region.zone
    face_up = zone is OUT_OF_PLAY or (face_up and zone is not STACKS)
    if face_up or self.showing >> cell & 1:
        audience = EVERYONE
    else:
        audience = region.number if zone.seen_by == "owner" else NOBODY
    face = self._faces[cell]
    if face == EMPTY:
        raise ValueError(f"there is no tile in {self.layout.name(cell)}")
    seems = cell
    if layout.hands >> cell & 1 and (alike := looking_alike(self, cell)):
        hide_what_points_at(self, alike, cell)
        seems = alike.bit_length() - 1
        source = ("cell", cell, seems)
    _lift(self, cell, seems)
    self.scored = 0
    target = _lay(self, face, region, target, face_up)
    if self.peeks:
        end_peeks(self)
    self.log.append(("moved", audience, self.side, source, target, face_up, face))
    return None


def _collect(state: Position, source: Spot, area: Region) -> None:
    """The commonest move of all, from a board face up into an area, in a third of the time."""
    faces, cell = state._faces, source[1]
    index = (state.occupied & area.cells).bit_count()
    face = faces[area.first + index] = faces[cell]
    faces[cell] = EMPTY
    landing = 1 << area.first + index
    state.occupied = occupied = state.occupied ^ (1 << cell | landing)
    state.showing = state.showing & occupied | landing
    state.changed |= _COLLECTED
    state.log.append(
        ("moved", EVERYONE, state.side, source, ("area", area.number, index), True, face)
    )


def _drew(state: Position, source: Spot, target: Spot) -> bool:
    """The next commonest, from the top of a stack face up into a gap. False for any other move."""
    faces, gap = state._faces, target[1]
    top = (state.occupied & state.layout.stacks[source[1]].cells).bit_length() - 1
    is_gap = target[0] == "cell" and gap < state.layout.board_cells and faces[gap] == EMPTY
    if not is_gap or source[2] or top < 0 or faces[top] < 0 or state.peeks:
        return False
    faces[gap], faces[top] = faces[top], EMPTY
    state.occupied ^= 1 << top | 1 << gap
    state.showing |= 1 << gap
    state.changed |= _DRAWN
    _slide(state, top, top, True)
    state.log.append(("moved", EVERYONE, state.side, source, target, True, faces[gap]))
    return True


def swap(self: Position, first: int, second: int) -> None:
    """Exchange the contents of two cells in the open. Each tile stays up or down."""
    both = 1 << first | 1 << second
    if both & self.layout.hands and not both & (self.showing | ~self.occupied):
        _swap_from_hands(self, first, second)
    else:
        _swap_in_the_open(self, first, second)


def _swap_in_the_open(state: Position, first: int, second: int) -> None:
    _exchange(state, first, second)
    state.log.append(("swapped", EVERYONE, state.side, 1 << first | 1 << second))
    show_owners(state, 1 << first | 1 << second)


def _swap_from_hands(state: Position, first: int, second: int) -> None:
    """A tile that was chosen unseen goes by way of its hand's last place, and so does the other."""
    screens = {cell: looking_alike(state, cell) for cell in (first, second)}
    if screens[first] >> second & 1:
        swap_behind(state, 1 << first | 1 << second, screens[first])
        return
    ends = {cell: max(screen.bit_length() - 1, cell) for cell, screen in screens.items()}
    detours = [(1 << cell | 1 << ends[cell], screen) for cell, screen in screens.items() if screen]
    for detour in detours:
        swap_behind(state, *detour)
    _swap_in_the_open(state, ends[first], ends[second])
    for detour in detours:
        swap_behind(state, *detour)


def swap_in_secret(self: Position, first: int, second: int, really: bool) -> None:
    """Exchange two face-down tiles, or only seem to."""
    cells = 1 << first | 1 << second
    if cells & ~(self.occupied & ~self.showing):
        raise ValueError("only face-down tiles can be swapped in secret")
    _exchange(self, first, second if really else first)
    self.log.append(("maybe_swapped", self.side, self.side, cells, really))
    show_owners(self, cells)


def swap_behind(self: Position, cells: int, screen: int) -> None:
    """Exchange `cells`, if they are two. All that shows is a shuffle of the `screen`'s tiles."""
    screen &= self.occupied & ~self.showing
    if cells & ~screen:
        raise RuleError("These tiles must be face down, and among those of 'behind'.")
    if cells.bit_count() == 2:
        _exchange(self, *bits(cells))
    report_shuffle(self, screen)


def shuffle(self: Position, cells: int) -> None:
    """Mix up the face-down tiles among `cells`, so that nobody knows which went where."""
    cells &= self.occupied & ~self.showing
    mix_up(self, cells)
    report_shuffle(self, cells)


def mix_up(state: Position, cells: int) -> None:
    """Shuffle without an event."""
    places = bits(cells)
    faces = state.chance.shuffle([state._faces[cell] for cell in places])
    for cell, face in zip(places, faces, strict=True):
        state._faces[cell] = face


def report_shuffle(state: Position, cells: int) -> None:
    """The events of a shuffle."""
    state.peeks, state.scored = (), 0
    state.changed |= _PILES if state.scene is None else _PILES | LOOKED | SHUFFLED
    state.log.append(("shuffled", EVERYONE, state.side, cells))
    show_owners(state, cells)


def _located(state: Position, spot: Spot) -> tuple[int, Spot]:
    """The cell, and the spot as events spell it."""
    if spot[0] == "cell":
        return spot[1], spot if spot[1] < state.layout.board_cells else spot_of(state, spot[1])
    cell = cell_at(state, spot)
    return cell, spot if spot[0] == "stack" else spot_of(state, cell)


def show_owners(state: Position, cells: int) -> None:
    """Whoever can see where tiles have landed is told so, since events alone must suffice."""
    for cell in bits(cells & state.layout.private & state.occupied & ~state.showing):
        owner = state.layout.region(cell).number
        state.log.append(("peeked", owner, owner, spot_of(state, cell), state._faces[cell]))


def _exchange(state: Position, first: int, second: int) -> None:
    faces, both = state._faces, 1 << first | 1 << second
    if both & ~state.occupied and both & ~state.layout.boards:
        raise ValueError("a tile of a pile or a hand can be swapped only with another tile")
    faces[first], faces[second] = faces[second], faces[first]
    state.laid_open &= ~both
    if (state.showing >> first ^ state.showing >> second) & 1:
        state.showing ^= both
    if (state.occupied >> first ^ state.occupied >> second) & 1:
        state.occupied ^= both
    state.peeks, state.scored = (), 0
    state.changed |= _PILES


def _lift(state: Position, cell: int, seems: int) -> None:
    """`seems` is the cell from which the other sides take it to go."""
    if cell < state.layout.board_cells:
        state._faces[cell] = EMPTY
        state.occupied ^= 1 << cell
        state.showing &= state.occupied
        state.changed |= _BOARDS
        return
    region = state.layout.region_by_cell[cell]
    top = (state.occupied & region.cells).bit_length() - 1
    if cell == top:
        state._faces[cell] = EMPTY
    else:
        state._faces[cell : top + 1] = [*state._faces[cell + 1 : top + 1], EMPTY]
    state.occupied ^= 1 << top
    state.changed |= Reads.STACKS if region.zone is STACKS else _PILES
    _slide(state, cell, top, down=True, seems=seems)


def _lay(state: Position, face: int, region: Region, spot: Spot, face_up: bool) -> Spot:
    """Returns the spot as events spell it."""
    if region.board:
        cell = spot[1]
        if state.occupied >> cell & 1:
            raise ValueError(f"{state.layout.name(cell)} already holds a tile")
        state.occupied |= 1 << cell
        state.changed |= _BOARDS
    else:
        zone, first = region.zone, region.first
        cell = first + (state.occupied & region.cells).bit_count()
        state.occupied |= 1 << cell
        state.changed |= _AREAS if zone is AREA else _PILES
        if spot[2] == BOTTOM and zone is not AREA and zone is not OUT_OF_PLAY:
            state._faces[first + 1 : cell + 1] = state._faces[first:cell]
            _slide(state, first, cell, down=False)
            cell = first
        if zone is AREA:
            spot = ("area", region.number, cell - first)
        elif zone is STACKS:
            spot = ("stack", region.number, BOTTOM if spot[2] == BOTTOM else 0)
        else:
            spot = OUT if zone is OUT_OF_PLAY else ("cell", cell, 0)
    state._faces[cell] = face
    if face_up:
        state.showing |= 1 << cell
    return spot


def _slide(state: Position, low: int, high: int, down: bool, seems: int = 0) -> None:
    """Tiles from `low` to `high` have slid by one, so what points at them follows."""
    span = (2 << high) - (1 << low)
    if state.showing & span:
        state.showing = _slid(state.showing, span, down)
    for name, value in state._variables.items():
        if type(value) is int and value & span and holds_cells(state, name):
            state._variables[name] = _slid(value, span, down)
    if state.frames:
        state.frames = _with_cells_slid(state.frames, span, down)
    if state.secrets:
        _slide_candidates(state, (2 << high) - (1 << (seems or low)), down)


def _slide_candidates(state: Position, span: int, down: bool) -> None:
    for name, secret in state.secrets.items():
        if holds_cells(state, name) and any(cells & span for cells in secret.candidates):
            slid = tuple([_slid(cells, span, down) for cells in secret.candidates])
            state.secrets = {**state.secrets, name: secret._replace(candidates=slid)}


def _with_cells_slid(frames: tuple[Frame, ...], span: int, down: bool) -> tuple[Frame, ...]:
    return tuple([f._replace(cells=_slid(f.cells, span, down)) if f.cells else f for f in frames])


def _slid(cells: int, span: int, down: bool) -> int:
    return cells & ~span | ((cells & span) >> 1 if down else (cells & span) << 1) & span
