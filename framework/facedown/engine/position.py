"""A game in progress as plain data, and the questions that rules ask of it."""

from __future__ import annotations

from collections.abc import Container, Mapping
from string import Template
from typing import Any, NamedTuple, Self

from facedown.engine.chance import Chance
from facedown.engine.history import Chapter, Record, Spot
from facedown.engine.kit import Tile
from facedown.engine.program import Ability, Instruction, Result, Rules

UNKNOWN = -1
"""In place of a face that the seat does not know."""
EMPTY = -2
"""In place of a face where there is no tile."""


class Lock(NamedTuple):
    """Cells that stay locked until `marker` moves or, without one, until `side`'s next turn."""

    cells: int
    side: int
    marker: str | None
    cause: str


class Frame(NamedTuple):
    """The ability that is being resolved, and what to go back to."""

    slot: str
    back: Instruction
    memo: Any
    side: int


class Secret(NamedTuple):
    """The side that knows a variable, and the values that others must consider."""

    side: int
    candidates: tuple[Any, ...]


class Firing(NamedTuple):
    """A triggered ability that waits for its turn to run."""

    side: int
    slot: str
    where: int
    what: str


class Position:
    """Only `cells`, `dice`, `variables`, `log` and `chance` change in place; the rest is shared."""

    __slots__ = (  # noqa: RUF023 - grouped by subject
        "rules", "seats", "in_teams", "chance", "fated", "sketchy",
        "cells", "filled", "face_up", "stacks", "areas", "hidden", "out", "peeks",
        "markers", "locks", "locked", "tracks", "side_tracks", "dice",
        "abilities", "active", "used", "frame", "firings",
        "variables", "secrets", "memo",
        "turn", "turns_done", "rounds", "turn_side", "side", "extra_turn", "played", "idle",
        "at", "moves", "result", "changed", "past", "log", "heard",
    )  # fmt: skip

    def __init__(self, rules: Rules, seats: tuple[tuple[int, ...], ...], chance: Chance) -> None:
        kit, sides = rules.kit, len(seats)
        self.rules = rules
        self.seats = seats
        self.in_teams = len(seats[0]) > 1
        self.chance = chance
        # Outcomes fixed in advance; a sketchy game raises Undecided when they run out.
        self.fated: tuple[int, ...] = ()
        self.sketchy = False

        self.cells = [EMPTY] * kit.grid.size
        self.filled = 0
        self.face_up = 0
        self.stacks: tuple[tuple[int, ...], ...] = ()  # top tile first
        self.areas: tuple[tuple[int, ...], ...] = ((),) * sides
        self.hidden: tuple[int, ...] = (0,) * sides  # face-down positions of each area
        self.out: tuple[int, ...] = ()
        self.peeks: tuple[tuple[int, Spot], ...] = ()

        self.markers: Mapping[str, int | None] = dict.fromkeys(kit.markers)
        self.locks: tuple[Lock, ...] = ()
        self.locked = 0
        self.tracks: Mapping[str, int] = {
            name: track.start for name, track in kit.tracks.items() if not track.per_side
        }
        self.side_tracks: tuple[Mapping[str, int], ...] = (
            {name: track.start for name, track in kit.tracks.items() if track.per_side},
        ) * sides
        self.dice: dict[str, str | None] = dict.fromkeys(kit.dice)

        self.abilities: tuple[Mapping[str, Ability], ...] = ({},) * sides
        self.active: tuple[frozenset[str], ...] = (frozenset(),) * sides
        self.used: tuple[tuple[int, str], ...] = ()  # this turn
        self.frame: Frame | None = None
        self.firings: tuple[Firing, ...] = ()

        self.variables: dict[str, Any] = {}
        self.secrets: Mapping[str, Secret] = {}  # a variable not listed here is public
        self.memo: Any = None

        self.turn = 0
        self.turns_done = 0
        self.rounds = 0
        self.turn_side = 0
        self.side = 0  # the side that acts: in a trigger or a draft, not always `turn_side`
        self.extra_turn = False
        self.played = 0  # moves this turn
        self.idle = 0  # turns in a row without a move

        self.at = rules.start
        self.moves: tuple[str, ...] = ()
        self.result: Result | None = None
        self.changed = 0
        self.past: Chapter | None = None
        self.log: list[Record] = []
        self.heard = 0  # how much of `log` the triggers have been told

    def copy(self) -> Self:
        """An independent position. Spelled out, as a loop over the slots is five times slower."""
        past = self.past
        if self.log:
            self.past = past = Chapter(past, past.end if past else 0, self.log)
            self.log = []
            self.heard = 0
        new = object.__new__(type(self))
        chance = self.chance
        new.chance = Chance(chance.seed, chance.counter, chance.pool)
        new.cells, new.dice = self.cells.copy(), self.dice.copy()
        new.variables = self.variables.copy()
        new.past, new.log, new.heard, new.in_teams = past, [], 0, self.in_teams
        new.rules, new.seats, new.fated = self.rules, self.seats, self.fated
        new.sketchy, new.filled, new.face_up = self.sketchy, self.filled, self.face_up
        new.stacks, new.areas, new.hidden = self.stacks, self.areas, self.hidden
        new.out, new.peeks, new.markers = self.out, self.peeks, self.markers
        new.locks, new.locked, new.tracks = self.locks, self.locked, self.tracks
        new.side_tracks, new.abilities = self.side_tracks, self.abilities
        new.active, new.used, new.frame = self.active, self.used, self.frame
        new.firings, new.secrets, new.memo = self.firings, self.secrets, self.memo
        new.turn, new.turns_done, new.rounds = self.turn, self.turns_done, self.rounds
        new.turn_side, new.side, new.extra_turn = self.turn_side, self.side, self.extra_turn
        new.played, new.idle, new.at = self.played, self.idle, self.at
        new.moves, new.result, new.changed = self.moves, self.result, self.changed
        return new

    @property
    def seat(self) -> int:
        """The seat that acts. A team's members take one round each."""
        members = self.seats[self.side]
        return members[self.rounds % len(members)]

    def rivals(self, side: int) -> list[int]:
        """The other sides, in turn order after `side`."""
        sides = len(self.seats)
        return [(side + step) % sides for step in range(1, sides)]

    def face_at(self, spot: Spot) -> int:
        """The face at `spot`, whoever may know it."""
        zone, first, second = spot
        if zone == "cell":
            return self.cells[first]
        return (self.stacks if zone == "stack" else self.areas)[first][second]

    def is_face_up(self, spot: Spot) -> bool:
        """Whether the tile at `spot` lies open."""
        zone, first, second = spot
        if zone == "area":
            return not self.hidden[first] >> second & 1
        return zone == "out" or (zone == "cell" and bool(self.face_up >> first & 1))

    def visible(self) -> int:
        """The cells whose faces the acting side can see. Rules should test no others."""
        cells = self.face_up
        for side, (zone, cell, _) in self.peeks:
            if side == self.side and zone == "cell":
                cells |= 1 << cell
        return cells

    def tile(self, face: int) -> Tile | None:
        """The tile that has `face`, or None for UNKNOWN and EMPTY."""
        return self.rules.kit.tiles[face] if face >= 0 else None

    def track(self, name: str, side: int) -> int:
        """The position on a track, which may be shared or `side`'s own."""
        return self.tracks[name] if name in self.tracks else self.side_tracks[side][name]

    def plain_variables(self) -> dict[str, Any]:
        """The rules' variables that are set, with cells by name."""
        kinds, grid = self.rules.variables, self.rules.kit.grid
        return {
            name: grid.named(value) if kinds[name] == "cells" else value
            for name, value in self.variables.items()
            if name in kinds
        }

    def fill_in(self, text: str, leave_out: Container[str] = ()) -> str:
        """`text` with each `$name` replaced by that variable, or by ? if it is not to be had."""
        words = dict.fromkeys(self.rules.variables, "?")
        for name, value in self.plain_variables().items():
            if value is not None and name not in leave_out:
                words[name] = ", ".join(value) if isinstance(value, list) else str(value)
        return Template(text).safe_substitute(words)

    def lock_cause(self, cell: int) -> str:
        """What locks `cell`, in words."""
        for marker, locks in self.rules.kit.markers.items():
            if locks and self.markers[marker] == cell:
                return f"the {marker}"
        return next(lock.cause for lock in self.locks if lock.cells >> cell & 1)
