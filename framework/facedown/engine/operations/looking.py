"""How rules get at faces and variables. There is no other way, so no word can forget a secret.

A rule sees what its player sees. Only an ending also sees what each other side sees of its own,
and only a referee sees everything. Scoring counts any tile, and shows it to all. Whatever a step
has looked at that not everyone may know is noted in `privy`, and what it remembers is as secret.
"""

from collections.abc import Container, Mapping
from math import nan
from typing import Any

from facedown.engine.errors import RuleError
from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE, NOBODY, Clue, narrower
from facedown.engine.kit import own_key
from facedown.engine.operations.rehearsal import Rehearsal
from facedown.engine.operations.scenes import may_begin_a_scene
from facedown.engine.position import (
    A_SIDES_SECRET,
    ACTING,
    AN_UNSHOWN_VALUE,
    ASKING,
    JUDGING,
    PASSING_OVER,
    REFEREEING,
    REFUSING,
    SHOWING_IT,
    Position,
    faces_of,
)
from facedown.engine.program import LOOKED, ON_A_SECRET
from facedown.engine.tile import UNKNOWN
from facedown.engine.zones import Region

IN_PRIVATE = "in private"
"""The memo of the frame within which the rules see every tile."""
UNSEEN = (
    "This counts a tile that the player cannot see. To leave such tiles out, add 'face: up'. "
    "To have the referee look at them, use 'referee'."
)


def sight_of(state: Position, side: int) -> int:
    """The cells whose faces `side` can see now."""
    cells = state.showing | state.layout.private_to[side] & state.occupied
    for peeker, cell in state.peeks:
        if peeker == side:
            cells |= 1 << cell
    return cells


def in_sight(state: Position) -> int:
    """The cells, in any zone, whose faces a rule can test."""
    if state.mode == REFEREEING or (state.frames and _is_the_referee_at_work(state)):
        return state.occupied
    cells = sight_of(state, state.side)
    return cells | state.layout.private & state.occupied if state.mode == JUDGING else cells


def _is_the_referee_at_work(state: Position) -> bool:
    """An ability that breaks in, a list of moves and an ending see no more than they ever do."""
    for frame in reversed(state.frames) if state.mode == ACTING else ():
        if frame.slot or frame.memo == IN_PRIVATE:
            return not frame.slot
    return False


def faces_in(state: Position, cells: int, every: bool = False) -> dict[int, int]:
    """By cell: the faces among `cells` that a rule can test. With `every`, that must be all."""
    cells &= state.occupied
    if cells & state.showing != cells or cells & (state.laid_open | state.layout.offscreen):
        cells = _looked_at(state, cells, every)
    faces, end = state._faces, cells.bit_length()
    start = end - cells.bit_count()
    if cells >> start << start == cells and UNKNOWN not in (run := faces[start:end]):
        return dict(enumerate(run, start))  # a whole pile, or one tile
    return {cell: faces[cell] for cell in bits(cells) if faces[cell] >= 0}


def seen_faces(state: Position, cells: int, every: bool = False) -> list[int]:
    """The same faces by themselves, in the order of their cells."""
    cells &= state.occupied
    if cells & state.showing != cells or cells & (state.laid_open | state.layout.offscreen):
        cells = _looked_at(state, cells, every)
    faces, end = state._faces, cells.bit_length()
    start = end - cells.bit_count()
    if cells >> start << start == cells and UNKNOWN not in (run := faces[start:end]):
        return run  # a whole pile, or one tile
    seen = []
    for cell in bits(cells):
        if faces[cell] >= 0:
            seen.append(faces[cell])
    return seen


def matching(state: Position, cells: int, faces: Container[int]) -> int:
    """Those of `cells` that can be seen to have one of `faces`."""
    cells &= state.occupied
    are_hidden = cells & state.showing != cells or cells & (
        state.laid_open | state.layout.offscreen
    )
    if are_hidden:
        cells = _looked_at(state, cells)
    found = 0
    for cell in bits(cells):
        face = state._faces[cell]
        if face >= 0 and face in faces:
            found |= 1 << cell
    if are_hidden and type(state.scene) is Rehearsal:
        wanted = tuple(face for face in range(len(state.rules.kit.tiles)) if face in faces)
        clue = (
            Clue(cells, (wanted,), 1, cells.bit_count()) if found else Clue(cells, (wanted,), 0, 0)
        )
        state.scene.answer(state, [clue], is_in_full=not found)
    return found


def highest(state: Position, cells: int, numbers: Mapping[int, float]) -> int:
    """Those of `cells` whose faces have the highest of these numbers. All must be in sight."""
    faces = faces_in(state, cells, every=True)
    best = max([numbers[face] for face in faces.values() if face in numbers], default=None)
    found = sum([1 << cell for cell, face in faces.items() if numbers.get(face, nan) == best])
    if best is not None and type(state.scene) is Rehearsal:
        higher = sorted({number for number in numbers.values() if number > best})
        groups = tuple(tuple(face for face in numbers if numbers[face] == n) for n in higher)
        clue = Clue(sum(1 << cell for cell in faces), groups or ((),), 0, 0)
        state.scene.answer(state, [clue], is_in_full=True, beyond=found)
    return found


def overlooks(state: Position, cells: int) -> bool:
    """Whether some of these tiles are out of sight, for a rule that is about them all."""
    return state.unseen == REFUSING and bool(cells & state.occupied & ~in_sight(state))


def _looked_at(state: Position, cells: int, every: bool = False) -> int:
    """Those of some tiles that are in sight. It is noted if one of them is a secret."""
    if cells & state.showing & (state.laid_open | state.layout.offscreen):
        note_unshown(state, NOBODY)
    if state.unseen == SHOWING_IT:
        _show_for_counting(state, cells & ~state.showing)
        return _noted(state, cells & state.showing) | cells
    if state.mode == JUDGING:
        state.consulted |= cells & state.layout.private & ~state.showing
        if cells & (state.showing | state.layout.private) == cells:
            return _noted(state, cells)  # an ending sees each side's own
    if state.frames and cells & ~state.showing and _is_the_referee_at_work(state):
        note_unshown(state, NOBODY)
        return _noted(state, cells)
    if every and overlooks(state, cells):
        raise RuleError(UNSEEN)
    cells &= in_sight(state)
    if cells & state.showing != cells:
        may_begin_a_scene(state)
        note_secret(state, state.side)
    return _noted(state, cells)


def _noted(state: Position, cells: int) -> int:
    if type(state.scene) is Rehearsal:
        state.scene.look(state, cells)
    return cells


def _show_for_counting(state: Position, cells: int) -> None:
    """A round's scoring leaves the tiles as they lay, so that its later steps find them so."""
    if state.mode == JUDGING:
        state.counted |= cells  # they are turned up if the game ends
        return
    fresh = [cell for cell in bits(cells & ~state.scored) if state._faces[cell] >= 0]
    state.scored |= cells
    state.log += [("revealed", EVERYONE, state.side, cell, state._faces[cell]) for cell in fresh]
    state.log += [("turned_down", EVERYONE, state.side, cell) for cell in fresh]


def passing_over_unseen(state: Position) -> "_PassingOver":
    """Meanwhile, a tile that the player cannot see counts for nothing."""
    return _PassingOver(state)


class _PassingOver:
    __slots__ = ("_before", "_state")

    def __init__(self, state: Position) -> None:
        self._state = state

    def __enter__(self) -> None:
        self._before, self._state.unseen = self._state.unseen, PASSING_OVER

    def __exit__(self, *_: object) -> None:
        self._state.unseen = self._before


def recall(state: Position, variable: str) -> Any:
    """A variable's value, or None if it is not set. No move depends on another side's secret."""
    if not state.secrets:
        try:
            return state._variables[variable]
        except KeyError:
            pass  # it may be a side's own
    if variable in state.rules.personal:
        variable = own_key(variable, state.me)
    if variable in state.secrets:
        knower, _, audience, _ = state.secrets[variable]
        if knower != EVERYONE:
            if state.mode == ASKING and knower != state.side:
                return None
            note_secret(state, knower)
        note_unshown(state, audience, variable)
        if state.mode == ACTING:
            state.recalled = variable
    return state._variables.get(variable)


def has_cells(state: Position, variable: str) -> bool:
    """Whether a variable holds any. That a tile has been picked is no secret, though which is."""
    key = own_key(variable, state.me) if variable in state.rules.personal else variable
    secret = state.secrets.get(key)
    if secret and secret.side == EVERYONE and secret.candidates and all(secret.candidates):
        return bool(state._variables.get(key, True))
    return bool(recall(state, variable))


def every_face(state: Position, region: Region) -> list[int]:
    """A region's faces, for a word that picks among them by itself.

    While moves are listed, hidden ones are UNKNOWN. Else any that only some side sees is noted.
    """
    faces = faces_of(state, region)
    if state.mode == JUDGING:
        state.consulted |= _noted(state, region.cells & state.occupied & ~state.showing)
        return faces
    if state.mode == ASKING:
        seen = in_sight(state)
        state.listed_by |= A_SIDES_SECRET * bool(
            _noted(state, seen & region.cells & ~state.showing)
        )
        seen >>= region.first
        return [face if seen >> i & 1 else min(face, UNKNOWN) for i, face in enumerate(faces)]
    note_reading(state, region.cells)
    return faces


def note_reading(state: Position, cells: int) -> None:
    """Note that the running step may have read the true faces of `cells`."""
    cells &= state.occupied & ~state.showing
    if cells and _noted(state, cells):
        for side in range(len(state.seats)):
            if cells & sight_of(state, side):
                note_secret(state, side)


def every_variable(state: Position) -> dict[str, Any]:
    """All variables, for a word that picks among them by itself."""
    if not state.secrets:
        return state._variables
    values = {name: recall(state, name) for name in state._variables}
    return {k: v for k, v in values.items() if v is not None or k not in state.secrets}


class looking_as:
    """Look in another mode for a while. A class, as `contextmanager` is slow."""

    __slots__ = ("_before", "_mode", "_state")

    def __init__(self, state: Position, mode: int) -> None:
        self._state, self._mode = state, mode

    def __enter__(self) -> None:
        self._before, self._state.mode = self._state.mode, self._mode

    def __exit__(self, *_: object) -> None:
        self._state.mode = self._before


def note_secret(state: Position, knower: int) -> None:
    """Note that the running step has used something that only `knower` may know."""
    state.looked_at |= ~0 if knower == NOBODY else 1 << knower  # that there is a move tells too
    if state.mode == ASKING:
        state.listed_by |= A_SIDES_SECRET
    elif state.mode == ACTING:
        state.privy = narrower(state.privy, knower)
        state.changed |= LOOKED | ON_A_SECRET


def note_unshown(state: Position, audience: int, secret: str = "") -> None:
    """Note that the running step has used something that only `audience` has been shown."""
    if type(state.scene) is Rehearsal:
        state.scene.read(state, secret)
    if state.mode == ASKING:
        if audience != EVERYONE:
            state.listed_by |= AN_UNSHOWN_VALUE if audience == NOBODY else A_SIDES_SECRET
            state.looked_at |= ~0 if audience == NOBODY else 1 << audience
        return
    if state.scene is None:
        may_begin_a_scene(state)
    state.looked_at |= ~0 if audience == NOBODY else 1 << audience
    if state.mode == ACTING:
        state.aware = audience if state.aware == EVERYONE else narrower(state.aware, audience)
        state.changed |= LOOKED | ON_A_SECRET
