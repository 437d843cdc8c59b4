"""Marks each scene: a stretch of play in which the rules act on something that not all can see.

A person learns of the secret only what follows from the events of the scene. So that a bot learns
just that, a scene begins with the table as its seat knew it. The bot can then run the rules again
on any deal that it imagines, and keep those that give the same events: see `replays`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from facedown.engine.errors import FacedownError
from facedown.engine.history import EVERYONE, narrower
from facedown.engine.kit import own_key
from facedown.engine.listener import note_a_secret_fork
from facedown.engine.operations.rehearsal import Rehearsal
from facedown.engine.position import ACTING, JUDGING, Position, Secret
from facedown.engine.program import ON_A_SECRET, SHUFFLED, Instruction

UNMARKED = "unmarked"
"""For `Position.scene`: a search marks no scenes in the games that it imagines."""
_NO_SECRET = Secret(EVERYONE, (), EVERYONE, 0)


class SceneIsOver(FacedownError):
    """Stops a rehearsal where the scene itself was cut."""


@dataclass(slots=True)
class _Draft:
    """The table as the running step found it, and how many events there had been."""

    table: Position
    events: int


@dataclass(slots=True)
class Opening:
    """The same, of a scene that is under way. `move` is the one that set it off, if that counts."""

    table: Position
    events: int
    move: str


def may_begin_a_scene(state: Position) -> None:
    """Call it before a step that reads a secret has changed anything."""
    if state.scene is None and state.mode == ACTING and _can_be_replayed(state):
        state.scene = _Draft(_as_it_stands(state), state.events)


def after_a_secret(state: Position, ran: Instruction, changed: int, move: str) -> None:
    """Tidy up after a step that has looked at one. `move` is its answer, if it is a choice."""
    scene, has_laid_down_a_pick = (
        state.scene,
        state.recalled and state.recalled not in state.secrets,
    )
    if (ran.may_set or ran.may_advance) and scene is not UNMARKED:
        _hide_what_it_may_set(state, ran)
    is_public = state.privy == state.aware == EVERYONE
    if ran.forks and scene is not UNMARKED and (changed & ON_A_SECRET or not is_public):
        note_a_secret_fork(state.privy)
    state.privy, state.aware, state.recalled = EVERYONE, EVERYONE, ""
    # No bot could find the order of a shuffle again. And a scene that only lays down a picked tile
    # is kept apart, so that what follows can be deduced without a guess at where that tile lay.
    if type(scene) is Opening:
        if changed & SHUFFLED:
            end_scene(state, "")
    elif type(scene) is _Draft:
        scene.table.at, state.scene = ran, None
        if (frames := state.frames_of_pass) and frames[-1].back is ran:
            scene.table.frames = frames  # a loop may close its pass before it looks
        has_told_all = is_public and not changed & ON_A_SECRET
        is_left_out = has_told_all or not _can_be_replayed(scene.table)
        if not (is_left_out or (move and ran.asker.is_secret(scene.table))):
            state.scene = Opening(scene.table, scene.events, move)
            if changed & SHUFFLED or has_laid_down_a_pick:
                end_scene(state, "")
    elif type(scene) is Rehearsal:
        is_first, scene.has_begun = not scene.has_begun, True
        if changed & SHUFFLED or (is_first and has_laid_down_a_pick):
            raise SceneIsOver


def after_a_skip(state: Position, choice: Instruction) -> None:
    """A choice that has no move to offer shows as much of the secret that it went by."""
    if state.scene is None and _can_be_replayed(state):
        state.scene = Opening(_as_it_stands(state), state.events, "")
        state.scene.table.at = choice
    elif type(state.scene) is Rehearsal:
        state.scene.has_begun = True


@contextmanager
def outside_any_scene(self: Position) -> Iterator[None]:
    """For a step that has too many random outcomes for a replay to hit on the true one."""
    if type(self.scene) is Rehearsal:
        raise SceneIsOver
    if type(self.scene) is Opening:
        end_scene(self, "")
    yield
    if type(self.scene) is _Draft:
        self.scene = None


def end_scene(state: Position, question: str) -> None:
    """Put its event before those that it spans. `question` is the one at which play has stopped."""
    scene, state.scene = state.scene, None
    length = state.events - scene.events
    if state.result is None and length <= len(state.log):
        hidden = [[link(key, secret), secret.audience] for key, secret in state.secrets.items()]
        record = ("scene", EVERYONE, state.side, scene.move, length, question, hidden, scene.table)
        index = len(state.log) - length
        state.log.insert(index, record)
        state.triggered += index < state.triggered


def one_event_fewer(state: Position) -> None:
    """An event from before any scene has been taken back."""
    if isinstance(state.scene, _Draft | Opening):
        state.scene.events -= 1


def link(variable: str, secret: Secret) -> str:
    """What names one value of a secret variable, from scene to scene."""
    return f"{variable} {secret.since}"


def _can_be_replayed(state: Position) -> bool:
    """Not within a loop over tiles that were picked in secret."""
    return not state.frames or all(frame.shown_to == EVERYONE for frame in state.frames)


def _as_it_stands(state: Position) -> Position:
    table = state.without_history()
    table.mode, table.subject, table.moves = JUDGING, None, ()
    return table


def _hide_what_it_may_set(state: Position, fork: Instruction) -> None:
    """Whichever way it goes: a value that is left as it was would tell as much as a new one."""
    if (audience := narrower(state.privy, state.aware)) == EVERYONE:
        return
    if fork.may_set:
        secrets, sides, now = {**state.secrets}, range(len(state.seats)), state.now
        for name in fork.may_set:
            for key in (
                [own_key(name, s) for s in sides] if name in state.rules.personal else [name]
            ):
                before = secrets.get(key, _NO_SECRET)
                secrets[key] = Secret(before.side, (), narrower(before.audience, audience), now)
        state.secrets, state.plain_until = secrets, 0
    if fork.may_advance:
        state.hide_tracks(fork.may_advance)
