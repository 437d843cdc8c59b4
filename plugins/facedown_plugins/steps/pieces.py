"""Steps for markers, locks, dice and tracks."""

from facedown.plugin import (
    Block,
    CellChoice,
    Choice,
    Json,
    Measure,
    Selector,
    State,
    Step,
    Steps,
    bits,
    called,
    param,
    suggest,
)
from facedown_plugins.phrasing import amount, located


class Move(CellChoice):
    """The player puts a marker on a tile, locked or not. The move is its name: `pawn b2`."""

    word = "move"
    example = "move: {marker: pawn, to: {face: up}}"

    marker: str = param.piece("Which marker.", "marker")
    to: Selector = param.cells("Where it may go. Any tile, unless given.", {})
    stay: bool = param.flag("Whether the cell it is on may be chosen too.")
    gaps: bool = param.added_in(2, param.flag("Whether it may go to a cell with no tile."))
    cells, count = None, 1

    def prepare(self) -> None:
        self.verb, self.action, self.cells = self.marker, f"Move the {self.marker} to", self.to
        super().prepare()

    def eligible(self, state: State) -> int:
        return state.layout.boards & (-1 if self.gaps else state.occupied) & ~self._here(state)

    def choosable(self, state: State) -> int:
        return CellChoice.choosable(self, state) | (self._here(state) if self.stay else 0)

    def _here(self, state: State) -> int:
        cell = state.marker_at(self.marker, state.side)
        return 0 if cell is None else 1 << cell

    def objection(self, state: State, cell: int) -> str:
        return f"is where the {self.marker} is now" if state.occupied >> cell & 1 else "is empty"

    def act(self, state: State, cell: int) -> None:
        state.move_marker(self.marker, cell)

    def question(self, state: State) -> str:
        stays = self.stay and self._here(state)
        return super().question(state) + (", or leave it where it is" if stays else "")

    def describe(self) -> str:
        ending = ", or leave it where it is." if self.stay else ", other than the one it is on."
        text = super().describe().removesuffix(".") + ending
        return text.replace("the", "your", 1) if self.marker in self.kit.pawns else text


class Lock(Step):
    """Locks cells: their tiles cannot be taken, turned, looked at or swapped."""

    word = "lock"
    example = "lock: {cells: {row: {under: pawn}}, until: pawn}"

    cells: Selector = param.cells("Which cells.")
    until: str | None = param.piece(
        "The lock ends when this marker is next moved. Else it ends at the side's next turn.",
        "marker",
        None,
    )

    def run(self, state: State) -> None:
        if cells := self.cells.select_among(state, state.occupied & state.layout.boards):
            state.lock(cells, self.until)

    def possible(self, state: State) -> bool:
        return bool(self.cells.select_among(state, state.occupied & state.layout.boards))

    def describe(self) -> str:
        until = f"the {self.until} is next moved" if self.until else "your next turn"
        meaning = ": it cannot be taken, turned, looked at or swapped"
        meaning = "" if any(self.kit.markers.values()) else meaning  # the set-up has said it
        return f"Every {located(self.cells, 'tile')} is locked until {until}{meaning}."


class Roll(Choice):
    """The player rolls a die: `roll`."""

    word = "roll"
    example = "roll: {as: rolled, faces: {moon: [advance: night]}}"
    fixed_moves = ("roll",)

    die: str = param.piece("Which die. Needed only if there are several.", "die", None)
    as_: str | None = param.variable("Remembers the face.", "name")
    faces: dict[str, Steps] = param.branches("What happens on a face; `else` for the rest.", None)

    def prepare(self) -> None:
        if not self.die and len(self.kit.dice) != 1:
            raise ValueError(f"'roll' must name a die, and this game has {len(self.kit.dice)}.")
        self.die = self.die or next(iter(self.kit.dice))
        self.faces = self.faces or {}
        known = (*self.kit.dice[self.die], "else")
        for face in self.faces:
            if face not in known:
                raise ValueError(f"The {self.die} has no face '{face}'.{suggest(face, known)}")
        self._branches = {face: self.faces.get(face, self.faces.get("else")) for face in known}

    def play(self, state: State, move: str) -> Block | None:
        return self._branches[state.roll(self.die, self.as_)]

    def target(self, state: State, move: str) -> Json:
        return {"die": self.die}

    def question(self, state: State) -> str:
        return f"Roll the {self.die}"

    def describe(self) -> str:
        return f"Roll the {self.die}{called(self.as_)}."

    def sections(self) -> list[tuple[str, Steps]]:
        return [
            ("On any other face:" if face == "else" else f"On {face}:", steps)
            for face, steps in self.faces.items()
        ]


class Advance(Step):
    """Moves along a track: the shared one, the side's own, or the other sides'."""

    word = "advance"
    example = "advance: {track: night, by: 2}"

    track: str = param.piece("Which track.", "track")
    by: Measure = param.number("How far. A negative number goes back.", 1)
    to: Measure | None = param.number("Go to this position, in place of `by`.", None)
    whose: str = param.one_of("Whose, if each side has one.", ("me", "rivals"), "me")

    def prepare(self) -> None:
        if self.whose == "rivals" and not self.kit.tracks[self.track].per_side:
            raise ValueError(f"The {self.track} track is shared. Give it 'per_side: true'.")
        self._own_steps = self.by.as_constant() if self.whose == "me" and not self.to else None

    def run(self, state: State) -> None:
        if self._own_steps is not None:
            state.advance(self.track, self._own_steps, state.side)
            return
        me, to = state.side, self.to
        amount = (self.by if to is None else to).value(state, me)
        for side in (me,) if self.whose == "me" else state.rivals(me):
            start = 0 if to is None else state.track(self.track, side)
            state.advance(self.track, amount - start, side)

    def describe(self) -> str:
        owner = "your" if self.whose == "me" else "each other side's"
        piece = f"{owner if self.kit.tracks[self.track].per_side else 'the'} {self.track}"
        if self.to:
            return f"Set {piece} to {amount(self.to)}."
        far = amount(self.by)
        back = far[1:] if far.startswith("-") and " " not in far else ""
        if self.kit.tracks[self.track].per_side:
            return f"Take {back} from {piece}." if back else f"Add {far} to {piece}."
        return f"Move {piece} {f'back by {back}' if back else f'on by {far}'}."


class Put(Step):
    """Puts a marker on a cell without asking: of several, the first in reading order."""

    word = "put"
    example = "put: {marker: pawn, at: a1}"

    marker: str = param.piece("Which marker.", "marker")
    at: Selector = param.cells("Where.")

    def possible(self, state: State) -> bool:
        return self.marker not in self.kit.pawns or bool(self.at.cells(state))

    def run(self, state: State) -> None:
        for cell in bits(self.at.select_among(state, state.layout.boards))[:1]:
            state.move_marker(self.marker, cell)

    def describe(self) -> str:
        whose = "your" if self.marker in self.kit.pawns else "the"
        spot = located(self.at, "tile" if self.kit.tiles else "space")
        return f"Put {whose} {self.marker} on the {spot}."


class Lift(Step):
    """Takes a marker off the table."""

    word, since_release = "lift", 2
    example = "lift: pawn"

    marker: str = param.piece("Which marker.", "marker")

    def possible(self, state: State) -> bool:
        return state.marker_at(self.marker, state.side) is not None

    def run(self, state: State) -> None:
        if self.possible(state):
            state.lift_marker(self.marker)

    def describe(self) -> str:
        whose = "your" if self.marker in self.kit.pawns else "the"
        return f"Take {whose} {self.marker} off the table."


ALL = (Move, Put, Lift, Lock, Roll, Advance)
