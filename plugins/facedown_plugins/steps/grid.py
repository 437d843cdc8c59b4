"""Steps that turn, look at and rearrange tiles. None touches a locked tile."""

from collections import defaultdict

from facedown.plugin import (
    OUT,
    Block,
    CellChoice,
    Choice,
    Condition,
    Name,
    OnCells,
    Reads,
    Selector,
    State,
    Steps,
    bits,
    called,
    param,
)
from facedown_plugins.phrasing import gathered, located, unlocked
from facedown_plugins.selectors.faces import faces_by_value


class Flip(CellChoice):
    """The player turns a face-down, unlocked tile up: `flip b2`."""

    word = verb = "flip"
    example = "flip: {count: 2, as: flipped}"
    action, noun = "Flip", "face-down tile"

    def eligible(self, state: State) -> int:
        return state.occupied & ~(state.showing | state.locked)

    def moves(self, state: State) -> tuple[str, ...]:
        if self.cells is not None:
            return CellChoice.moves(self, state)
        # The commonest question of all, kept short.
        moves, down = self._in_grid, (state.occupied ^ state.showing) & self._grid
        if state.locked or state.memo:
            down &= ~(state.locked | (state.memo or 0))
        return moves(down)

    def act(self, state: State, cell: int) -> None:
        state.turn_up(("cell", cell, 0))


class Find(Flip):
    """The player flips one tile in search of something. A miss is shown and turned back."""

    word = "find"
    example = "find: {is: $rolled, as: found, then: [collect: $found]}"
    count = 1

    is_: Name = param.name("The value that is looked for.")
    trait: str = param.piece("The trait that must have it.", "trait", "type")
    then: Steps = param.steps("What a hit leads to. The tile is face up.", [])

    def prepare(self) -> None:
        super().prepare()
        self._variable = self.is_.text if self.is_.variable else ""
        self._faces = defaultdict(frozenset, faces_by_value(self.kit, self.trait))

    def play(self, state: State, move: str) -> Block | None:
        try:
            cell = self._cell_of[move]
        except KeyError:
            cell = self.cell_of(state, move)
        wanted = state.recall(self._variable) if self._variable else self.is_.text  # `get`, inlined
        if not state.try_for(cell, self._faces[wanted]):
            return None
        if self.as_:
            state.remember(self.as_, 1 << cell, (), True)  # in the open
        return self.then

    def question(self, state: State) -> str:
        return f"Flip a tile to find: {self.is_.get(state) or '?'}"

    def describe(self) -> str:
        flip = super().describe().removesuffix(f"{called(self.as_)}.")
        return (
            f"{flip}. Unless its {self.trait} is {self.is_.describe()}, show it "
            f"to everyone and turn it back. If it is{called(self.as_)}:"
        )


class Peek(Flip):
    """The player looks in secret at a face-down, unlocked tile: `peek b2`."""

    word = verb = "peek"
    example = "peek: {count: 2, as: seen}"
    action = "Look in secret at"

    def act(self, state: State, cell: int) -> None:
        state.peek(("cell", cell, 0))


class Look(OnCells):
    """The player looks in secret at some face-down, unlocked tiles, with no choice."""

    word, since_release = "look", 2
    example = "look: {row: a3}"

    def eligible(self, state: State) -> int:
        return state.occupied & ~(state.showing | state.locked)

    def act(self, state: State, cell: int) -> None:
        state.peek(("cell", cell, 0))

    def describe(self) -> str:
        return f"Look in secret at the {gathered(self.cells, 'tiles')}."


class Pick(CellChoice):
    """The player points at an unlocked tile, for later steps to act on: `pick b2`."""

    word = "pick"
    example = "pick: {face: up, verb: take, as: taken}"

    verb: str = param.text("The word that the move starts with.", "pick")
    gaps: bool = param.added_in(2, param.flag("Whether an empty cell can be picked too."))

    def prepare(self) -> None:
        self.verb = "-".join(self.verb.lower().split())
        self.action = self.verb.capitalize()
        super().prepare()

    def eligible(self, state: State) -> int:
        return (state.occupied | state.layout.boards * self.gaps) & ~state.locked

    def describe(self) -> str:
        # Whatever its verb, this step only points: later ones act.
        gaps = " An empty place will do too." if self.gaps else ""
        return f"Pick{super().describe().removeprefix(self.action)}{gaps}"


class TurnUp(OnCells):
    """Turns unlocked tiles face up."""

    word = "turn_up"
    example = "turn_up: {row: $flipped}"

    def eligible(self, state: State) -> int:
        return state.occupied & ~(state.showing | state.locked)

    def act(self, state: State, cell: int) -> None:
        state.turn_up(("cell", cell, 0))

    def describe(self) -> str:
        return f"Turn up every {unlocked(self.cells, 'tile')}."


class TurnDown(OnCells):
    """Turns unlocked tiles face down."""

    word = "turn_down"
    example = "turn_down"

    cells: Selector = param.cells("Which tiles. All, unless given.", {})

    def eligible(self, state: State) -> int:
        return state.showing & ~state.locked

    def act(self, state: State, cell: int) -> None:
        state.turn_down(("cell", cell, 0))

    def describe(self) -> str:
        return f"Turn every {unlocked(self.cells, 'tile')} face down."


class Discard(OnCells):
    """Takes unlocked tiles out of the game, face up."""

    word = "discard"
    example = "discard: $flipped"

    def act(self, state: State, cell: int) -> None:
        state.move_tile(("cell", cell, 0), OUT)

    def describe(self) -> str:
        return f"Each {located(self.cells, 'tile')} leaves the game."


class Shuffle(TurnUp):
    """Mixes up face-down, unlocked tiles, so that nobody knows which is where."""

    word = "shuffle"
    example = "shuffle: {column: $flipped}"

    cells: Selector = param.cells("Which tiles. All of the main grid, unless given.", {})
    until: Condition | None = param.added_in(
        2,
        param.condition("Shuffle again until this holds for every side. It sees every tile.", None),
    )

    def prepare(self) -> None:
        reads = self.until.reads & Reads.EVERYTHING if self.until else Reads.NOTHING
        if reads & (Reads.TRACKS | Reads.ABILITIES) and reads != Reads.EVERYTHING:
            raise ValueError(
                "'until' cannot read tracks or abilities. Put the number in a variable first."
            )

    def run(self, state: State) -> None:
        if self.until:
            state.shuffle_until(self.chosen(state), lambda: self.is_met(state), self.again)
        elif self.possible(state):
            state.shuffle(self.chosen(state))

    def is_met(self, state: State) -> bool:
        """Whether a layout is one that this step could have left."""
        sides = range(len(state.seats) if self.until and self.until.reads & Reads.SIDE else 1)
        return self.until is None or all(self.until.holds(state, side) for side in sides)

    def possible(self, state: State) -> bool:
        return self.chosen(state).bit_count() > 1

    def describe(self) -> str:
        until = f", until a referee finds that {self.until.describe()}" if self.until else ""
        return f"Mix up the {unlocked(self.cells, 'face-down tiles')} unseen{until}."


class Swap(OnCells):
    """Exchanges two unlocked tiles in the open. Does nothing unless exactly two are given."""

    word = "swap"
    example = "swap: $flipped"

    behind: Selector | None = param.added_in(
        2, param.cells("Face-down tiles among which the others cannot tell which two moved.", None)
    )

    def run(self, state: State) -> None:
        if self.behind:
            screen = self.behind.select_among(state, self.eligible(state))
            state.swap_behind(self.chosen(state), screen)
        elif self.possible(state):
            state.swap(*bits(self.chosen(state)))

    def possible(self, state: State) -> bool:
        return self.chosen(state).bit_count() == 2

    def describe(self) -> str:
        unseen = self.behind and f" Nobody else sees which {gathered(self.behind, 'tiles')} move."
        return f"The two {gathered(self.cells, 'tiles')} change places.{unseen or ''}"


class MaySwap(Choice):
    """The player swaps two face-down tiles or not, in secret: `swap` or `keep`."""

    word = "may_swap"
    example = "may_swap: [a1, b1]"
    secret = True

    cells: Selector = param.cells("The two tiles. With any other number, the step is skipped.")

    def _pair(self, state: State) -> int:
        return self.cells.select_among(state, state.occupied & ~(state.showing | state.locked))

    def moves(self, state: State) -> tuple[str, ...]:
        return ("swap", "keep") if self._pair(state).bit_count() == 2 else ()

    def all_moves(self, sides: int) -> list[str]:
        return ["swap", "keep"]

    def play(self, state: State, move: str) -> Block | None:
        first, second = bits(self._pair(state))
        state.swap_in_secret(first, second, move == "swap")
        return None

    def question(self, state: State) -> str:
        cells = " and ".join(state.layout.names(self._pair(state), state.side))
        return f"Swap {cells}, or keep them in place"

    def describe(self) -> str:
        return f"Swap the two {self.cells.phrase('tiles')} or keep them; nobody else sees which."


ALL = (Flip, Find, Peek, Look, Pick, TurnUp, TurnDown, Discard, Shuffle, Swap, MaySwap)
