"""What a move or a list of moves would teach. It is found by trying them on a copy of the game."""

from facedown.engine import scheduler
from facedown.engine.course.abilities import moves_at
from facedown.engine.grid import bits
from facedown.engine.history import NOBODY
from facedown.engine.operations.looking import sight_of
from facedown.engine.position import A_SIDES_SECRET
from facedown.engine.state import State
from facedown.engine.tile import Concealed
from facedown.engine.zones import cells_of


def teaches_nothing(before: State, move: str) -> bool:
    """Whether a game in which `move` was taken back is as fair as one in which it was never made.

    That is so if it all follows from what its maker could see, and they can still see all of that.
    """
    state, maker = before.copy(), before.side
    state.looked_at = state.consulted = 0
    for cell in bits(state.occupied):
        state._faces[cell] = Concealed(state._faces[cell])
    tiles = state._faces[:]  # kept alive, so that their ids stay theirs
    sides = range(len(state.seats))
    sights = [_tiles_seen(state, side) for side in sides]
    scheduler.play(scheduler.Runner(state), move)

    shown = {id(field) for record in state.log if record[1] != NOBODY for field in record}
    shown.update(*(_tiles_seen(state, side) - sights[side] for side in sides))
    hidden = {id(tile) for tile in tiles if isinstance(tile, Concealed)} - sights[maker]
    laid_away = state.occupied & cells_of(state.layout.tallies.values())
    still_there = {id(state._faces[cell]) for cell in bits(state.occupied & ~laid_away)}
    lost_sight_of = (sights[maker] & still_there) - _tiles_seen(state, maker)
    return not (
        (state.chance.counter, state.chance.pool) != (before.chance.counter, before.chance.pool)
        or shown & hidden
        or state.looked_at & ~(1 << maker)
        or state.consulted & ~state.layout.private_to[maker]
        or lost_sight_of  # taking that back would be a second look
    )


def _tiles_seen(state: State, side: int) -> set[int]:
    return {id(state._faces[cell]) for cell in bits(sight_of(state, side))}


def moves_rest_on_a_secret(now: State) -> bool:
    """Whether the legal moves could tell a secret of the mover's. The answer itself tells none."""
    if now.result is not None:
        return False
    state = now.copy()
    state.listed_by = 0
    moves_at(state, state.at)
    return bool(state.listed_by & A_SIDES_SECRET)
