"""What the steps that ask for a cell have in common."""

from facedown.plugin import Block, Choice, Json, Selector, State, param

_NUMBERS = ("no", "a", "two", "three", "four", "five", "six")


class CellChoice(Choice):
    """Asks for `count` different cells, one at a time, and acts on each."""

    verb: str
    action: str
    """What the player does, as in "Look at"."""
    noun = "tile"

    cells: Selector | None = param.cells("Narrows the cells that can be chosen.", None)
    count: int = param.integer("How many, one after the other.", 1, low=1, high=676)
    as_: str | None = param.variable("Remembers the chosen cells.", "cells")

    def prepare(self) -> None:
        self._moves = self.kit.grid.moves(self.verb)
        self._cell_of = {f"{self.verb} {name}": cell for name, cell in self.kit.grid.index.items()}

    def eligible(self, state: State) -> int:
        """The cells that the step can act on at all."""
        raise NotImplementedError

    def act(self, state: State, cell: int) -> None:
        """Act on a chosen cell."""

    def objection(self, state: State, cell: int) -> str:
        """Why a cell is not eligible."""
        if not state.filled >> cell & 1:
            return "is empty"
        if state.locked >> cell & 1:
            return f"is locked by {state.lock_cause(cell)}"
        return "is already face up" if state.face_up >> cell & 1 else "is face down"

    def moves(self, state: State) -> tuple[str, ...]:
        cells = self.eligible(state)
        if state.memo:
            cells &= ~state.memo
        return self._moves(cells if self.cells is None else self.cells.select(state, cells))

    def all_moves(self, sides: int) -> list[str]:
        return list(self._cell_of)

    def possible(self, state: State) -> bool:
        return len(self.moves(state)) >= self.count

    def play(self, state: State, move: str) -> Block | None:
        cell = self._cell_of[move]
        chosen = 1 << cell | (state.memo or 0)
        self.act(state, cell)
        if self.as_:
            state.remember(self.as_, chosen)
        if self.count > 1 and chosen.bit_count() < self.count:
            state.keep(chosen)
            return self.again
        return None

    def refusal(self, state: State, move: str) -> str:
        name, names = move.partition(" ")[2], self.kit.grid.names
        if move not in self._cell_of:
            start = f"There is no cell '{name[:20]}'" if name else f"'{self.verb}' needs a cell"
            return f"{start}: the grid runs from {names[0]} to {names[-1]}."
        cell = self._cell_of[move]
        if not self.eligible(state) >> cell & 1:
            return f"{name} {self.objection(state, cell)}."
        if (state.memo or 0) >> cell & 1:
            return f"{name} has been chosen already."
        return f"{name} is not {self._wanted('a')}."

    def target(self, state: State, move: str) -> Json:
        return {"cell": self.kit.grid.names[self._cell_of[move]]}

    def question(self, state: State) -> str:
        question = f"{self.action} {self._wanted('a', brief=True)}"
        if self.count == 1:
            return question
        return f"{question} ({(state.memo or 0).bit_count() + 1} of {self.count})"

    def describe(self) -> str:
        number = _NUMBERS[self.count] if self.count < len(_NUMBERS) else str(self.count)
        return f"{self.action} {self._wanted(number)}{called(self.as_)}."

    def _wanted(self, number: str, brief: bool = False) -> str:
        noun = self.noun if number == "a" else f"{self.noun}s"
        phrase = self.cells.phrase(noun) if self.cells else noun
        if brief and (len(phrase) > 40 or "\u201c" in phrase):
            phrase = noun  # players know the glowing cells, not the rules' variables
        return f"{'an' if number == 'a' and phrase[0] in 'aeiou' else number} {phrase}"


def called(variable: str | None) -> str:
    """How a rulebook introduces a variable."""
    return f" (\u201c{variable}\u201d)" if variable else ""
