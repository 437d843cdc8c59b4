"""Looking ahead without pretending to know: games in which hidden tiles are still undecided."""

from collections.abc import Iterator, Mapping

from facedown.engine.chance import Chance
from facedown.engine.grid import bits
from facedown.engine.history import Spot
from facedown.engine.position import UNKNOWN
from facedown.engine.scheduler import Scheduler
from facedown.engine.state import State
from facedown.engine.tile_operations import put_face


def follow(sketch: State, move: str, outcomes: tuple[int, ...] = ()) -> State:
    """The sketch after a legal `move`, given the faces and die-face indexes that it brings up.

    Raises Undecided when it needs one more outcome. `sketch` itself is not changed.
    """
    state = sketch.copy()
    state.fated = outcomes
    Scheduler(state).play(move)
    return state


def spots(state: State) -> Iterator[Spot]:
    """Every spot of the grid, the stacks and the areas that holds a tile."""
    yield from (("cell", cell, 0) for cell in bits(state.filled))
    for zone, piles in (("stack", state.stacks), ("area", state.areas)):
        for number, pile in enumerate(piles):
            yield from ((zone, number, index) for index in range(len(pile)))


def faces_known(state: State) -> list[int]:
    """The faces that are not UNKNOWN, wherever they are."""
    piles = (state.cells, state.out, *state.stacks, *state.areas)
    return [face for pile in piles for face in pile if face >= 0]


def with_guess(known: State, guess: Mapping[Spot, int], chance: Chance) -> State:
    """A copy of a seat's knowledge with guessed faces, and with others' secret variables drawn."""
    state = known.copy()
    state.chance = chance
    for spot, face in guess.items():
        if state.face_at(spot) == UNKNOWN:
            put_face(state, spot, face)
    for name, secret in state.secrets.items():
        if name not in state.variables:
            state.variables[name] = secret.candidates[chance.below(len(secret.candidates))]
    return state
