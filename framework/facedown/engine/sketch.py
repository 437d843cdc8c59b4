"""Looking ahead without pretending to know: games in which hidden tiles are still undecided."""

from collections.abc import Mapping, Sequence

from facedown.engine.chance import Chance
from facedown.engine.history import Spot
from facedown.engine.kit import UNKNOWN
from facedown.engine.scheduler import Runner, play
from facedown.engine.spots import put_face, put_faces
from facedown.engine.state import State
from facedown.engine.zones import Region


def follow(sketch: State, move: str, outcomes: tuple[int, ...] = ()) -> State:
    """The sketch after a legal `move`, given the faces and die-face indexes that it brings up.

    Raises Undecided when it needs one more outcome. `sketch` itself is not changed.
    """
    state = sketch.copy()
    state.fixed_outcomes = outcomes
    play(Runner(state), move)
    return state


def suppose(sketch: State, region: Region, faces: Sequence[int], face_up: int = 0) -> State:
    """A copy in which a region holds these faces, with a bit in `face_up` for each open one."""
    state = sketch.copy()
    put_faces(state, region, faces[: region.size], face_up)
    return state


def faces_known(state: State) -> list[int]:
    """The faces that are not UNKNOWN, wherever they are."""
    return [face for face in state._faces if face >= 0]


def with_guess(known: State, guess: Mapping[Spot, int], chance: Chance) -> State:
    """A copy of a seat's knowledge with guessed faces."""
    state = known.copy()
    state.chance = chance
    for spot, face in guess.items():
        if state.face_at(spot) == UNKNOWN:
            put_face(state, spot, face)
    return state
