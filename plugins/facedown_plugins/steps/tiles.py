"""Steps that turn, look at and rearrange tiles. None touches a locked tile."""

from collections import defaultdict

from facedown.plugin import (
    EVERYONE,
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
    english,
    listed,
    param,
    place_name,
)
from facedown_plugins.phrasing import (
    REFEREE,
    is_narrowed,
    the,
    with_its_purpose,
)
from facedown_plugins.selectors.faces import faces_by_value
from facedown_plugins.text import tr, tr_as


def _all_unlocked(cells: Selector, lying: str = "") -> str:
    """Locks go unmentioned in a game whose markers have none."""
    if getattr(cells, "parts", None) == []:
        unlocked = "unlocked " * any(cells.kit.markers.values())
        return f"all {cells.phrase_in_place(f'{unlocked}{lying}tiles')}"
    return the(cells)


class Flip(CellChoice):
    """The player turns a face-down, unlocked tile up: `flip b2`."""

    word = verb = "flip"
    example = "flip: {count: 2, as: flipped}"
    action, noun = "Flip", "face-down tile"

    def eligible(self, state: State) -> int:
        return state.occupied & ~(state.showing | state.locked)

    def moves(self, state: State) -> tuple[str, ...]:
        # The commonest question of all, kept short.
        down = state.occupied ^ state.showing
        if state.locked or state.memo:
            down &= ~(state.locked | (state.memo or 0))
        if self.cells is None:
            moves = self._in_grid
            return moves(down & self._grid)
        return self.moves_on(state, self.cells.select_among(state, down))

    act = staticmethod(State.turn_up)  # type: ignore[assignment]

    def question(self, state: State) -> str:
        cards = state.rules.has_cards
        if is_narrowed(self.cells):
            return (
                tr("Flip one of the marked cards") if cards else tr("Flip one of the marked tiles")
            )
        return tr("Flip a face-down card") if cards else tr("Flip a face-down tile")

    def describe_variable(self, parameter: str) -> str:
        return f"the tile{'s' * (self.count > 1)} you turned up"


class Find(Flip):
    """The player flips one tile in search of something. A miss is shown and turned back."""

    word = "find"
    example = "find: {is: $rolled, as: found, then: [collect: $found]}"
    count, cells = 1, None

    is_: Name = param.name("The value that is looked for.")
    in_: Selector | None = param.cells("Narrows the cells that can be chosen.", None)
    trait: str = param.piece("The trait that must have it.", "trait", "type")
    then: Steps = param.steps("What a hit leads to. The tile is face up.", [])

    def prepare(self) -> None:
        self.cells = self.in_
        super().prepare()
        self._variable = self.is_.text if self.is_.variable else ""
        self._faces = defaultdict(frozenset, faces_by_value(self.kit, self.trait))
        self._tile_names = english.tile_names(self.kit) if self.trait in ("art", "type") else {}

    def play(self, state: State, move: str) -> Block | None:
        try:
            cell = self._cell_of[move]
        except KeyError:
            cell = self.cell_of(state, move)
        wanted = state.recall(self._variable) if self._variable else self.is_.get(state)
        if not state.try_for(cell, self._faces[wanted]):
            return None
        if self.as_:
            state.remember(self.as_, 1 << cell, (), True)  # in the open
        return self.then

    def question(self, state: State) -> str:
        if not (wanted := self.is_.get(state)):
            return super().question(state)
        name = state.rules.called(wanted)
        if state.rules.has_cards:
            return tr("Flip a card to find “{name}”", name=name)
        if wanted in self._tile_names:
            return tr("Flip a tile to find “{name}”", name=name)
        # Translators: where an article would have to agree with the name, use a colon.
        return tr("Flip a tile to find the {thing}", thing=name)

    def describe(self) -> str:
        test = "it shows" if self.trait == "art" else f"its {english.spoken(self.trait)} is"
        return f"{super().describe()} Unless {test} {self.is_.describe()}, turn it back."

    def describe_variable(self, parameter: str) -> str:
        return "the tile you found"

    def sections(self) -> list[tuple[str, Steps]]:
        return [("If you found it:", self.then)] if self.then.lines else []


class Peek(Flip):
    """The player looks in secret at a face-down, unlocked tile: `peek b2`."""

    word = verb = "peek"
    example = "peek: {count: 2, as: seen}"
    action = "Look in secret at"

    act = staticmethod(State.peek)

    def question(self, state: State) -> str:
        if state.rules.has_cards:
            return tr("Choose a card to look at in secret")
        return tr("Choose a tile to look at in secret")

    def describe_variable(self, parameter: str) -> str:
        return f"the tile{'s' * (self.count > 1)} you looked at"


class Look(OnCells):
    """The player looks in secret at some face-down, unlocked tiles, with no choice."""

    word = "look"
    example = "look: {row: a3}"

    def eligible(self, state: State) -> int:
        return state.occupied & ~(state.showing | state.locked)

    act = staticmethod(State.peek)  # type: ignore[assignment]

    def describe(self) -> str:
        return f"Look in secret at {the(self.cells)}."


class Pick(CellChoice):
    """The player points at an unlocked tile, for later steps to act on: `pick b2`."""

    word = "pick"
    example = "pick: {face: up, verb: take, as: taken}"

    verb: str = param.text("The word that the move starts with.", "pick")
    gaps: bool = param.flag("Whether an empty cell can be picked too.")

    def prepare(self) -> None:
        self.verb = "-".join(self.verb.lower().split())
        self.action = english.spoken(self.verb).capitalize()
        self.noun = "place" if self.gaps else "tile"
        super().prepare()

    def eligible(self, state: State) -> int:
        return (state.occupied | state.layout.boards * self.gaps) & ~state.locked

    def act(self, state: State, cell: int) -> None:
        if state.aware == EVERYONE:
            state.point_at(cell)

    def could_set(self, state: State, cells: int) -> bool:
        """Whether these could be picked now. A rival's secret pick is imagined by this."""
        return not cells & ~self.choosable(state)

    def question(self, state: State) -> str:
        if self.gaps:
            asked = tr("Choose one of the marked places")
        elif state.rules.has_cards:
            asked = tr("Choose one of the marked cards")
        else:
            asked = tr("Choose one of the marked tiles")
        return asked if self.verb == "pick" else with_its_purpose(self.kit, asked, self.verb)

    def chosen_cells(self, state: State) -> int:
        """What it has picked so far, and what a pick just before it did."""
        cells: int = state.memo or 0
        for before in state.rules.instructions.values():
            if isinstance(before.step, Pick) and before.next is state.at and before.step.as_:
                cells |= state.recall(before.step.as_) or 0
        return cells

    def describe(self) -> str:
        # Whatever its verb, this step only points: later ones act.
        return f"Choose{super().describe().removeprefix(self.action)}"

    def describe_variable(self, parameter: str) -> str:
        return f"the {self.noun}{'s' * (self.count > 1)} you chose"


class TurnUp(OnCells):
    """Turns unlocked tiles face up."""

    word = "turn_up"
    example = "turn_up: {row: $flipped}"

    def eligible(self, state: State) -> int:
        return state.occupied & ~(state.showing | state.locked)

    act = staticmethod(State.turn_up)  # type: ignore[assignment]

    def describe(self) -> str:
        return f"Turn {_all_unlocked(self.cells)} face up."


class TurnDown(OnCells):
    """Turns unlocked tiles face down."""

    word = "turn_down"
    example = "turn_down"

    cells: Selector = param.cells("Which tiles. All, unless given.", {})

    def eligible(self, state: State) -> int:
        return state.showing & ~state.locked

    act = staticmethod(State.turn_down)  # type: ignore[assignment]

    def describe(self) -> str:
        return f"Turn {_all_unlocked(self.cells)} face down."


class Discard(OnCells):
    """Takes unlocked tiles out of the game, face up."""

    word = "discard"
    example = "discard: $flipped"
    moves_tiles = True

    def act(self, state: State, cell: int) -> None:
        state.move_tile(cell, state.layout.out.first)

    def describe(self) -> str:
        return f"Put {the(self.cells)} out of the game."


class Shuffle(TurnUp):
    """Mixes up face-down, unlocked tiles, so that nobody knows which is where."""

    word = "shuffle"
    example = "shuffle: {column: $flipped}"
    rulebook_terms = REFEREE

    cells: Selector = param.cells("Which tiles. All of the main grid, unless given.", {})
    until: Condition | None = param.condition(
        "Shuffle again until this holds for every side. It sees every tile.", None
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
        elif (cells := self.chosen(state)).bit_count() > 1:
            state.shuffle(cells)

    def is_met(self, state: State) -> bool:
        """Whether a layout is one that this step could have left."""
        sides = range(len(state.seats) if self.until and self.until.reads & Reads.SIDE else 1)
        return self.until is None or all(self.until.holds(state, side) for side in sides)

    def possible(self, state: State) -> bool:
        return self.chosen(state).bit_count() > 1

    def describe(self) -> str:
        until = f", until the referee finds that {self.until.describe()}" if self.until else ""
        tiles = _all_unlocked(self.cells, "face-down ")
        zone = getattr(self.cells, "zone", None)
        are_down = "face-down" in tiles or (zone and zone.seen_by != "all")
        return f"Shuffle {tiles if are_down else f'those of {tiles} that lie face down'}{until}."


class Swap(OnCells):
    """Exchanges two unlocked tiles in the open. Does nothing unless exactly two are given."""

    word = "swap"
    example = "swap: $flipped"

    behind: Selector | None = param.cells(
        "Face-down tiles among which the others cannot tell which two moved.", None
    )

    def run(self, state: State) -> None:
        if self.behind:
            screen = self.behind.select_among(state, self.eligible(state))
            state.swap_behind(self.chosen(state), screen)
        elif (cells := self.chosen(state)).bit_count() == 2:
            state.swap(*bits(cells))

    def possible(self, state: State) -> bool:
        return self.chosen(state).bit_count() == 2

    def describe(self) -> str:
        unseen = f" Nobody else sees which of {the(self.behind)} move." if self.behind else ""
        return f"Swap {the(self.cells)}.{unseen}"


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
        places = [
            place_name(self.kit, state.layout, c, state.side) for c in bits(self._pair(state))
        ]
        return tr("Swap {places}, or keep them in place", places=listed(places))

    def move_label(self, state: State, move: str) -> str:
        return tr_as("button", "Swap") if move == "swap" else tr("Keep them in place")

    def chosen_cells(self, state: State) -> int:
        return self._pair(state)

    def describe(self) -> str:
        return f"You may swap {the(self.cells)}, without letting anyone see whether you do."


ALL = (Flip, Find, Peek, Look, Pick, TurnUp, TurnDown, Discard, Shuffle, Swap, MaySwap)
