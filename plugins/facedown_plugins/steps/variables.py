"""Steps that set variables, and say things."""

from facedown.plugin import (
    Choice,
    Json,
    Measure,
    Name,
    Selector,
    State,
    Step,
    called,
    listed,
    param,
)
from facedown_plugins.selectors.faces import seen_tiles, trait_name


class NameOne(Choice):
    """The player names any value that a trait has in this game, or one of a list: `name pear`."""

    word = "name"
    example = "name: {trait: type, as: wanted}"

    trait: str = param.piece("Whose values can be named.", "trait", "type")
    among: list[Name] | None = param.names("These names, in place of a trait's values.", None)
    as_: str = param.variable("Remembers the name.", "name", "named")
    secret: bool = param.flag("Whether only the player's side learns it.")

    def prepare(self) -> None:
        if any(name.variable for name in self.among or ()):
            raise ValueError("'among' takes names, not variables.")
        written = [name.text for name in self.among or ()]
        values = written or [trait_name(value) for value in self.kit.values(self.trait)]
        self._values = {f"name {value}": value for value in values}
        self.fixed_moves = tuple(self._values)

    def play(self, state: State, move: str) -> None:
        state.name(self.as_, self._values[move], self._values.values() if self.secret else ())

    def target(self, state: State, move: str) -> Json:
        return {"look": self._values[move]}

    def question(self, state: State) -> str:
        few = self.among or len(self._values) <= 5
        what = listed(list(self._values.values()), "or") if few else f"any {self.trait}"
        return f"Name {what}{' in secret' if self.secret else ''}"

    def describe(self) -> str:
        what = listed(list(self._values.values()), "or") if self.among else f"any {self.trait}"
        return f"Name {what}{' in secret' if self.secret else ''}{called(self.as_)}."


class Mark(Step):
    """Remembers cells until the turn ends."""

    word = "mark"
    example = "mark: {face: up, as: open}"

    cells: Selector = param.cells("Which cells.")
    as_: str = param.variable("The variable.", "cells", param.REQUIRED)

    def run(self, state: State) -> None:
        state.remember(self.as_, self.cells.cells(state))

    def describe(self) -> str:
        return f"The {self.cells.phrase('tiles')} now count as \u201c{self.as_}\u201d."


class Note(Step):
    """Remembers a trait of a tile that the player can see: in secret, if it was a peek."""

    word = "note"
    example = "note: {cells: $flipped, trait: type, as: kind}"

    cells: Selector = param.cells("The tile. Of several, the first in reading order.")
    trait: str = param.piece("Which trait.", "trait", "type")
    as_: str = param.variable("The variable.", "name", param.REQUIRED)

    def prepare(self) -> None:
        self._values = [trait_name(value) for value in self.kit.values(self.trait)]

    def run(self, state: State) -> None:
        cells = self.cells.cells(state)
        seen = cells & state.in_sight()
        first = seen_tiles(state, seen & -seen or cells)  # only the first, to look at no secret
        value = trait_name(first[0].trait(self.trait)) if first else None
        state.remember(self.as_, value, could_be=self._values)

    def describe(self) -> str:
        return f"Note the {self.trait} of the {self.cells.phrase('tile')}{called(self.as_)}."


class Count(Step):
    """Remembers a number until the turn ends."""

    word = "count"
    example = "count: {number: pairs, as: before}"

    number: Measure = param.number("The number.")
    as_: str = param.variable("The variable.", "number", param.REQUIRED)

    def run(self, state: State) -> None:
        number = self.number.value(state, state.side)
        state.remember(self.as_, number)

    def describe(self) -> str:
        return f"Count {self.number.describe()}{called(self.as_)}."


class Say(Step):
    """Tells everyone something. `$name` in the text stands for a variable that all may know."""

    word = "say"
    example = "say: Night falls."

    text: str = param.text("What is said.")

    def run(self, state: State) -> None:
        state.say(self.text)

    def describe(self) -> str:
        return f"Announce: {self.text}"


ALL = (NameOne, Mark, Note, Count, Say)
