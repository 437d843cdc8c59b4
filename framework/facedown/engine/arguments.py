"""Checks what a program passes in, so that a wrong type is named where it is given."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from reprlib import repr as brief
from typing import Any

from facedown.engine.errors import SetupError
from facedown.engine.seating import Teaming
from facedown.engine.spelling import cell_at
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN


def wrong(what: str, wanted: str, value: object) -> SetupError:
    """The error for an argument of the wrong type."""
    return SetupError(f"{what} is {wanted}, not {brief(value)}.")


def as_index(value: Any, what: str) -> int:
    """`value` as a plain int. Whatever can index a list will do, such as a numpy integer."""
    try:
        return operator.index(value)
    except TypeError:
        raise wrong(what, "a whole number", value) from None


def as_number(value: Any, what: str) -> int:
    """Like `as_index`, where a bool can only be a mistake."""
    if isinstance(value, bool):
        raise wrong(what, "a whole number", value)
    return as_index(value, what)


def as_teaming(teams: Any) -> Teaming:
    """A number of teams, their sizes, or None."""
    if isinstance(teams, list | tuple):
        return tuple(as_number(size, "A team's size") for size in teams)
    return None if teams is None else as_number(teams, "'teams'")


def as_seat(seat: Any) -> int | None:
    """A seat's number, or None for a spectator."""
    return seat if seat is None or type(seat) is int else as_index(seat, "A seat")


def as_seed(seed: Any) -> int:
    """A seed for looking ahead, of which any fraction is dropped."""
    try:
        if not isinstance(seed, str | bytes):
            return int(seed)
    except (TypeError, ValueError, OverflowError):
        pass
    raise wrong("A seed", "a whole number", seed)


def as_ids_by_side(abilities: Any) -> list[list[str]]:
    """A copy of each side's ability ids."""
    with suppress(TypeError, LookupError):
        sides = [abilities[side] for side in range(len(abilities))]
        lists = [[*ids] for ids in sides if not isinstance(ids, str)]
        if len(lists) == len(sides) and all(isinstance(n, str) for ids in lists for n in ids):
            return lists
    raise wrong("'abilities'", "a list of ability ids for each side", abilities)


def as_guess(guess: Any, known: State) -> dict[int, int]:
    """Faces by cell, all of which this game has."""
    if not isinstance(guess, Mapping):
        raise wrong("A guess", "a mapping of spots to faces", guess)
    faces, count = {}, len(known.rules.kit.tiles)
    for spot, face in guess.items():
        cell = _as_cell(spot, known)
        faces[cell] = as_index(face, "A guessed face")
        if not UNKNOWN <= faces[cell] < count:
            raise SetupError(f"There is no face {face}: this game has faces 0 to {count - 1}.")
    return faces


def _as_cell(spot: Any, known: State) -> int:
    with suppress(TypeError, ValueError, LookupError):
        if 0 <= (cell := operator.index(cell_at(known, spot))) < known.layout.size:
            return cell
    raise wrong("A guess's key", "a cell's number or a spot of this game", spot)
