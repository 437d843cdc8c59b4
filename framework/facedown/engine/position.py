"""A game in progress as plain data.

Each piece of it is declared once: copying, redacting, expiring and saving follow from that.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from facedown.engine.chance import Chance
from facedown.engine.history import EVERYONE, Chapter, Record, chapter_after
from facedown.engine.kit import Kit
from facedown.engine.numbers import Number
from facedown.engine.program import Ability, Instruction, Result, Rules
from facedown.engine.tile import EMPTY
from facedown.engine.zones import Layout, Region

TURN, ROUND, GAME = "turn", "round", "game"


class Field(NamedTuple):
    """What there is to say about one piece of state."""

    blank: Any
    """Its value on an empty table, or a function from that table to the value."""
    public: bool
    stored: str
    """Its shape in a save, as `snapshot` spells it; empty for what is worked out again."""
    lasts: str
    in_place: bool
    """Whether it is changed in place, so that a copy needs its own. All else is shared."""

    def blank_for(self, state: Any) -> Any:
        """The blank value in this game."""
        return self.blank(state) if callable(self.blank) else self.blank


def public(blank: Any, stored: str = "", lasts: str = GAME, in_place: bool = False) -> Any:
    """A field that every seat may know."""
    return field(metadata={Field: Field(blank, True, stored, lasts, in_place)})


def secret(blank: Any, stored: str = "", lasts: str = GAME, in_place: bool = False) -> Any:
    """A field that a seat finds blank, unless `knowledge` fills some of it in."""
    return field(metadata={Field: Field(blank, False, stored, lasts, in_place)})


def declared(cls: Any) -> dict[str, Field]:
    """The fields of a dataclass. One that is not declared here is an error."""
    return {each.name: each.metadata[Field] for each in fields(cls)}


def assigner(
    fields: dict[str, Field], copied: Container[str], blanked: Container[str]
) -> Callable[[Any, Any], Any]:
    """A function of an old state and a new one, that copies some fields and blanks others.

    It is spelt out, as a loop is five times slower.
    """
    lines = [f"new.{n} = old.{n}{'.copy()' * f.in_place}" for n, f in fields.items() if n in copied]
    lines += [
        f"new.{n} = {n}{'(new)' * callable(f.blank)}" for n, f in fields.items() if n in blanked
    ]
    namespace: dict[str, Any] = {name: each.blank for name, each in fields.items()}
    exec("\n    ".join(("def assign(old, new):", *lines, "return new")), namespace)
    assign: Callable[[Any, Any], Any] = namespace["assign"]
    return assign


# What the rules are doing, which decides the faces that they can see. See `looking`.
JUDGING, ACTING, ASKING, REFEREEING = range(4)
# What a rule that counts tiles makes of one that is out of sight.
REFUSING, PASSING_OVER, SHOWING_IT = range(3)
A_SIDES_SECRET, AN_UNSHOWN_VALUE = 1, 2


class Lock(NamedTuple):
    """Cells that stay locked until `marker` moves or, without one, until `side`'s next turn."""

    cells: int
    side: int
    marker: str | None
    cause: str


class Mark(NamedTuple):
    """Something written on a cell, or on the back of the tile that lies there.

    With an `owner` it is one of that side's pieces, and `text` is the track that counts the rest.
    """

    cell: int
    text: str
    on_tile: bool
    audience: int
    owner: int = -1
    spot: str = ""
    """Where on its tile a piece stands: one of `Tile.every_spot`."""


class Frame(NamedTuple):
    """An ability or a loop that is under way, and what to go back to."""

    slot: str
    """The ability's type; empty for a loop."""
    back: Instruction
    memo: Any
    side: int
    cells: int = 0
    """The tiles that a loop has still to visit."""
    audience: int = EVERYONE
    """Whose moves may depend on which those are."""
    shown_to: int = EVERYONE


class Secret(NamedTuple):
    """A variable that not everyone has been shown."""

    side: int
    """Whose moves may depend on it."""
    candidates: tuple[Any, ...]
    """The values that others must consider. With none, not even whether it is set is public."""
    audience: int
    """Who has been shown it."""
    since: int
    """`Position.now` when it was set."""


class Firing(NamedTuple):
    """A triggered ability that waits for its turn to run."""

    side: int
    slot: str
    where: int
    what: Any


class Order(NamedTuple):
    """How the order of play differs from going round the table."""

    direction: int = 1
    dropped: tuple[int, ...] = ()
    misses: tuple[int, ...] = ()
    """A side stands here once for each turn that it has to miss."""
    owed: tuple[int, ...] | None = None
    """Once the last turns are called: the sides that have yet to begin theirs."""
    is_over: bool = False
    """Whether the last of those turns has ended."""
    caller: int | None = None


USUAL_ORDER = Order()


def _for_each_side(value: Any) -> Any:
    return lambda table: (value,) * len(table.seats)


def _track_starts(kit: Kit, per_side: bool) -> dict[str, int]:
    return {name: track.start for name, track in kit.tracks.items() if track.per_side == per_side}


@dataclass(slots=True, init=False, eq=False, repr=False)
class Position:
    """Every piece of state. A set of cells is a mask over the `layout`."""

    rules: Rules = public(None)
    seats: tuple[tuple[int, ...], ...] = public(())
    in_teams: bool = public(lambda table: max(map(len, table.seats)) > 1)
    layout: Layout = public(lambda table: table.rules.kit.layout(len(table.seats)))
    chance: Chance = secret(lambda table: Chance(0), "chance", in_place=True)
    fixed_outcomes: tuple[int, ...] = secret((), "count*")
    """Rolls that come before chance is asked."""
    dealt_as_usual: bool = secret(False, "flag")
    """False for a game that was imagined or arranged, whose history does not start at a deal."""

    _faces: list[int] = secret(lambda table: [EMPTY] * table.layout.size, in_place=True)
    occupied: int = public(0)
    showing: int = public(0)
    """The tiles that lie face up."""
    laid_open: int = public(0, "cells")
    """Those that were laid out so. Nobody sees them before the set-up has run."""
    peeks: tuple[tuple[int, int], ...] = public((), "peek*", TURN)
    """Each side that is looking at a tile, with the tile's cell."""
    scored: int = public(0, "cells", ROUND)
    """The face-down tiles that this round's scoring has shown, since a tile last moved."""

    markers: Mapping[str, int | None] = public(
        lambda table: dict.fromkeys(table.rules.kit.marker_keys(len(table.seats))), "cell?:"
    )
    locks: tuple[Lock, ...] = public((), "lock*")
    locked: int = public(0, "cells")
    marks: tuple[Mark, ...] = secret((), "mark*")
    tracks: dict[str, Number] = public(
        lambda table: _track_starts(table.rules.kit, False), "number:"
    )
    side_tracks: tuple[dict[str, Number], ...] = public(
        lambda table: (_track_starts(table.rules.kit, True),) * len(table.seats), "number:*"
    )
    hidden_tracks: tuple[str, ...] = public((), "text*")
    """Those that nobody can work out from what was shown."""
    dice: dict[str, str | None] = public(
        lambda table: dict.fromkeys(table.rules.kit.dice), "text?:", in_place=True
    )

    abilities: tuple[Mapping[str, Ability], ...] = public(_for_each_side({}), "abilities*")
    active: tuple[frozenset[str], ...] = public(_for_each_side(frozenset()), "slots*")
    used: tuple[tuple[int, str], ...] = public((), "use*", TURN)
    frames: tuple[Frame, ...] = public((), "frame*", TURN)
    firings: tuple[Firing, ...] = public((), "firing*")

    _variables: dict[str, Any] = secret(lambda table: {}, "json:", in_place=True)
    secrets: Mapping[str, Secret] = public({}, "secret:")
    """A variable that is not listed here is public."""
    memo: Any = public(None, "json")

    turn: int = public(0, "count")
    turns_done: int = public(0, "count")
    laps: int = public(0, "count")
    """How often play has gone round the table."""
    turn_side: int = public(0, "side")
    side: int = public(0, "side")
    """The side that acts: in a trigger or a draft, not always `turn_side`."""
    extra_turn: bool = public(False, "flag")
    next_side: int | None = public(None, "side?")
    """The side that has been told to play next."""
    order: Order = public(USUAL_ORDER, "order", ROUND)
    out_for_good: tuple[int, ...] = public((), "side*")
    """The sides that no new round brings back."""
    round: int = public(0, "count")
    """The number of the present round, from 1."""
    rounds_done: int = public(0, "count")
    paused: bool = public(lambda table: bool(table.rules.kit.zones or table.rules.round), "flag")
    """While tiles are being dealt into zones, or a round is scored, nothing ends."""
    played: int = public(0, "count")
    """The moves of this turn."""
    idle: int = public(0, "count")
    """Turns in a row without a move."""

    at: Instruction = public(lambda table: table.rules.start, "instruction")
    moves: tuple[str, ...] = secret(())
    result: Result | None = public(None, "result?")

    changed: int = secret(0)
    """What endings and triggers have yet to look at, as `Reads` bits."""
    plain_until: int = secret(0)
    """Before this turn, the next one needs no more than passing on. Whatever leaves something
    for the turn's end to do sets it to 0. A restored game has 0, so tests compare the two ways."""
    mode: int = secret(JUDGING)
    unseen: int = secret(REFUSING)
    counted: int = secret(0)
    """The face-down tiles that the final scores have counted."""
    subject: int | None = secret(None)
    """The side that a condition or a measure is being asked about."""
    privy: int = secret(EVERYONE)
    """Who may know all the faces and secret names that the running step has looked at."""
    aware: int = secret(EVERYONE)
    """Who has been shown all else that it has used, such as the place of a tile in a hand."""
    recalled: str = secret("")
    """The last variable that it has read, of those that not everyone has been shown."""
    frames_of_pass: tuple[Frame, ...] = secret(())
    """`frames` as the last `end_pass` found them, if it closed a pass. A scene begins with them."""
    scene: Any = secret(None)
    """See `scenes`."""
    looked_at: int = secret(0)
    """A bit for each side whose secrets the rules have used; all bits for nobody's."""
    consulted: int = secret(0)
    """The face-down tiles that an ending or a referee has read."""
    listed_by: int = secret(0)
    """What was read in listing moves, as the bits `A_SIDES_SECRET` and `AN_UNSHOWN_VALUE`."""
    trials: int = secret(0)
    """How many things a `where` has been tried on, or like work: what a move costs a bot."""
    past: Chapter | None = secret(None)
    log: list[Record] = secret(lambda table: [], in_place=True)
    triggered: int = secret(0)
    """How much of `log` has had its triggers queued."""

    def __init__(self, rules: Rules, seats: tuple[tuple[int, ...], ...], chance: Chance) -> None:
        given = {"rules": rules, "seats": seats, "chance": chance}
        for name, each in FIELDS.items():
            setattr(self, name, given[name] if name in given else each.blank_for(self))

    def copy(self) -> Self:
        """An independent position. The history so far becomes a chapter that both share."""
        if self.log:
            self.past = chapter_after(self.past, self.log)
            self.log, self.triggered = [], 0
        new: Self = _copy_all(self, _new(type(self)))
        return new

    def without_history(self) -> Self:
        """A copy that has no events. This one's stay as they are, so a running step can take it."""
        log, self.log = self.log, []
        new: Self = _copy_all(self, _new(type(self)))
        self.log, new.past, new.triggered = log, None, 0
        return new

    def hide_tracks(self, names: tuple[str, ...]) -> None:
        """From now on, the positions on these tracks are a secret."""
        if names:
            self.hidden_tracks = tuple(sorted({*self.hidden_tracks, *names}))

    def public_part(self) -> Self:
        """A copy in which every secret field is blank."""
        new: Self = _copy_public(self, _new(type(self)))
        return new

    def expire(self, lifetime: str) -> None:
        """Blank the fields that last this long."""
        _EXPIRY[lifetime](self, self)

    @property
    def seat(self) -> int:
        """The seat that acts. A team's members take one lap each."""
        members = self.seats[self.side]
        if self.in_teams and self.memo is not None:  # a choice is being asked again
            return members[(self.laps + self.at.asker.teammate_offset(self)) % len(members)]
        return members[self.laps % len(members)]

    @property
    def events(self) -> int:
        """How many there have been."""
        return (self.past.end if self.past else 0) + len(self.log)

    @property
    def now(self) -> int:
        """A number for the present move."""
        return self.turn << 16 | self.played

    @property
    def me(self) -> int:
        """The side in question: the one that a condition or measure is about, else `side`."""
        return self.side if self.subject is None else self.subject

    @property
    def frame(self) -> Frame | None:
        """The ability that is being resolved."""
        for frame in self.frames:
            if frame.slot:
                return frame
        return None

    def rivals(self, side: int) -> list[int]:
        """The other sides, in seat order after `side`."""
        sides = len(self.seats)
        return [(side + step) % sides for step in range(1, sides)]


FIELDS = declared(Position)
_PUBLIC = {name for name, each in FIELDS.items() if each.public}
_EXPIRY = {
    lasts: assigner(FIELDS, (), [name for name, each in FIELDS.items() if each.lasts == lasts])
    for lasts in (TURN, ROUND)
}
_new = object.__new__
_copy_all = assigner(FIELDS, FIELDS, ())
_copy_public = assigner(FIELDS, _PUBLIC, FIELDS.keys() - _PUBLIC)


def height(state: Position, region: Region) -> int:
    """How many tiles a region holds."""
    return (state.occupied & region.cells).bit_count()


def faces_of(state: Position, region: Region) -> list[int]:
    """A board's faces, or a pile's from the bottom, whoever may know them."""
    cells = region.cells if region.board else region.cells & state.occupied
    return state._faces[region.first : cells.bit_length()]


def put_faces(state: Position, region: Region, faces: Sequence[int], face_up: int = 0) -> None:
    """Overwrite a whole region without an event. `face_up` has a bit for each of `faces`."""
    first, room = region.first, max(region.size, len(faces))
    if room > region.size or (EMPTY in faces and not region.board):
        raise ValueError(f"these tiles do not fit the {region.name}")
    state._faces[first : first + room] = [*faces, *[EMPTY] * (room - len(faces))]
    filled = (1 << len(faces)) - 1
    if EMPTY in faces:
        filled = sum(1 << index for index, face in enumerate(faces) if face != EMPTY)
    state.occupied = state.occupied & ~region.cells | filled << first
    state.showing = state.showing & ~region.cells | (face_up & filled) << first
