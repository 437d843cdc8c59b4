"""The operations on everything but tiles: dice, markers, tracks, abilities and variables."""

from collections.abc import Callable, Iterable
from typing import Any

from facedown.engine.history import EVERYONE
from facedown.engine.position import Lock, Secret
from facedown.engine.program import Ability, Reads
from facedown.engine.tile_operations import TileOperations, Undecided, replaced

_VARIABLES = Reads.VARIABLES


class State(TileOperations):
    """The game as a step sees it. Read its attributes; change it only through its methods.

    The methods emit the events and record who may know what, so a step that keeps to them gets
    secrecy, animation, bots and saves for nothing.
    """

    __slots__ = ()

    def roll(self, die: str, variable: str | None = None) -> str:
        """Roll a die in the open, and return its face. A `variable` remembers it."""
        faces = self.rules.kit.dice[die]
        if self.fated:
            face, self.fated = faces[self.fated[0] % len(faces)], self.fated[1:]
        elif self.sketchy:
            raise Undecided(faces=faces)
        else:
            face = faces[self.chance.below(len(faces))]
        self.dice[die] = face
        self.changed |= _VARIABLES
        self.log.append(("rolled", EVERYONE, self.side, die, face))
        if variable:
            self.variables[variable] = face
            if self.secrets:
                self._classify(variable, ())
        return face

    def move_marker(self, marker: str, cell: int) -> None:
        """Put a marker on a cell, which lifts the locks that waited for it to move."""
        self.markers = {**self.markers, marker: cell}
        self.log.append(("marker_moved", EVERYONE, self.side, marker, ("cell", cell, 0)))
        self.lift_locks(lambda lock: lock.marker == marker)

    def lock(self, cells: int, until: str | None = None) -> None:
        """Lock cells until the marker `until` moves, or else until this side's next turn."""
        cause = self.abilities[self.side][self.frame.slot].name if self.frame else "the rules"
        self.locks += (Lock(cells, self.side, until, cause),)
        self.locked |= cells
        self.changed |= Reads.MARKERS
        self.log.append(("locked", EVERYONE, self.side, cells))

    def lift_locks(self, lifted: Callable[[Lock], bool]) -> None:
        """Lift the locks for which `lifted` is true. A marker still locks its own cell."""
        locked = 0
        for marker, cell in self.markers.items():
            if cell is not None and self.rules.kit.markers[marker]:
                locked |= 1 << cell
        kept = []
        for lock in self.locks:
            if lifted(lock):
                self.log.append(("unlocked", EVERYONE, self.side, lock.cells))
            else:
                kept.append(lock)
                locked |= lock.cells
        self.locks, self.locked = tuple(kept), locked
        self.changed |= Reads.MARKERS

    def advance(self, track: str, steps: int, side: int) -> None:
        """Move along a track, back if `steps` is negative, but not beyond either end."""
        length = self.rules.kit.tracks[track].length or 10**9
        position = self.track(track, side) + steps
        position = 0 if position < 0 else length if position > length else position
        if track in self.tracks:
            self.tracks = {**self.tracks, track: position}
        else:
            own = {**self.side_tracks[side], track: position}
            self.side_tracks = replaced(self.side_tracks, side, own)
        self.changed |= Reads.TRACKS
        self.log.append(("advanced", EVERYONE, side, track, position))

    def grant(self, side: int, ability: Ability) -> None:
        """Give `side` an ability, in place of any it has in that slot."""
        equip(self, side, ability)
        self.changed |= Reads.ABILITIES
        self.log.append(("granted", EVERYONE, side, ability.slot, ability.id))

    def set_active(self, side: int, slot: str, active: bool) -> None:
        """Refresh or exhaust an ability. Does nothing if `side` has no such token to turn."""
        ability = self.abilities[side].get(slot)
        if ability is None or not ability.token or (slot in self.active[side]) == active:
            return
        self.active = replaced(self.active, side, self.active[side] ^ {slot})
        self.changed |= Reads.ABILITIES
        self.log.append(("refreshed" if active else "exhausted", EVERYONE, side, slot, ability.id))

    def remember(self, variable: str, value: Any, secret_among: Iterable[Any] = ()) -> None:
        """Set a variable until the turn ends. The value must be JSON, and never changed in place.

        With `secret_among`, only the acting side knows it; others know that it is one of those.
        """
        self.variables[variable] = value
        self.changed |= _VARIABLES
        if secret_among or self.secrets:
            self._classify(variable, tuple(secret_among))

    def _classify(self, variable: str, secret_among: tuple[Any, ...]) -> None:
        secrets = {name: secret for name, secret in self.secrets.items() if name != variable}
        if secret_among:
            secrets[variable] = Secret(self.side, secret_among)
        self.secrets = secrets

    def name(self, variable: str, value: Any, secret_among: Iterable[Any] = ()) -> None:
        """Like `remember`, for something that the player says."""
        self.remember(variable, value, secret_among)
        audience = self.side if secret_among else EVERYONE
        self.log.append(("named", audience, self.side, variable, value))

    def say(self, text: str) -> None:
        """Tell everyone something. `$name` stands for a variable, or for ? if it is secret."""
        self.changed |= _VARIABLES
        self.log.append(("said", EVERYONE, self.side, self.fill_in(text, leave_out=self.secrets)))

    def announce(self, option: str) -> None:
        """Tell everyone which option the player has chosen."""
        self.changed |= _VARIABLES
        self.log.append(("chose", EVERYONE, self.side, option))

    def keep(self, memo: Any) -> None:
        """Keep public JSON as `memo` while a choice asks again. No ability is offered meanwhile."""
        self.memo = memo

    def hand_to(self, side: int) -> None:
        """Let another side act, until it is handed back or the ability or turn ends."""
        self.side = side
        self.changed |= Reads.FACES

    def play_again(self) -> None:
        """Give the next turn to the same player."""
        self.extra_turn = True


def equip(state: State, side: int, ability: Ability) -> None:
    """Put an ability in its slot, without an event."""
    held = {**state.abilities[side], ability.slot: ability}
    in_order = {slot: held[slot] for slot in state.rules.kit.slots if slot in held}
    state.abilities = replaced(state.abilities, side, in_order)
    active = state.active[side] - {ability.slot}
    if ability.starts_active or not ability.token:
        active |= {ability.slot}
    state.active = replaced(state.active, side, active)
