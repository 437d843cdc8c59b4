"""Steps that group, repeat and branch, and those that set variables."""

from facedown.plugin import (
    Block,
    Choice,
    Condition,
    Group,
    Json,
    Measure,
    Name,
    Selector,
    State,
    Step,
    Steps,
    called,
    listed,
    param,
)
from facedown_plugins.selectors import seen_tiles, trait_name


class Do(Group):
    """Groups steps, so that one `if` or `id` covers them all."""

    word = "do"
    example = "do: [collect: $flipped, play_again]"

    steps: Steps = param.steps("The steps.", [])

    def describe(self) -> str:
        return ""


class Run(Do):
    """Runs one of the ruleset's `routines`."""

    word = "run"
    example = "run: tidy-up"

    steps: Steps = param.routine("The routine's name.")


class Repeat(Step):
    """Runs steps a number of times, or while a condition holds, whichever ends first."""

    word = "repeat"
    example = "repeat: {times: 2, do: [flip]}"

    do: Steps = param.steps("The steps.", loops=True)
    times: Measure | None = param.number("At most this often.", None)
    while_: Condition | None = param.condition("Checked before each pass.", None)

    def prepare(self) -> None:
        if not (self.times or self.while_):
            raise ValueError("'repeat' needs 'times' or 'while'.")
        self.do.counted = self.times is not None

    def run(self, state: State) -> Block | None:
        last = state.end_pass(self.again)
        passes = last.memo if last else 0
        more = (self.times is None or passes + 1 <= self.times.value(state, state.side)) and (
            self.while_ is None or self.while_.holds(state, state.side)
        )
        if not more:
            return None
        state.begin_pass(self.again, passes + 1)
        return self.do

    def describe(self) -> str:
        times = f" {self.times.describe()} times" if self.times else ""
        return f"Repeat{times}{f' while {self.while_.describe()}' if self.while_ else ''}:"


class Choose(Choice):
    """The player picks a branch by name. One with nothing to act on is left out."""

    word = "choose"
    example = "choose: {risk: [flip], stop: []}"

    between: dict[str, Steps] = param.branches("The steps of each branch.")

    def moves(self, state: State) -> tuple[str, ...]:
        return tuple(name for name, steps in self.between.items() if steps.possible(state))

    def all_moves(self, sides: int) -> list[str]:
        return list(self.between)

    def play(self, state: State, move: str) -> Block:
        state.announce(move)
        return self.between[move]

    def question(self, state: State) -> str:
        return f"Choose {listed(self.moves(state), 'or')}"

    def describe(self) -> str:
        return "Choose one:"

    def sections(self) -> list[tuple[str, Steps]]:
        return [(f"{name.capitalize()}:", steps) for name, steps in self.between.items()]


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


class PlayAgain(Step):
    """The same player also takes the next turn."""

    word = example = "play_again"

    def run(self, state: State) -> None:
        state.play_again()

    def describe(self) -> str:
        return "You take another turn after this one."


class EndTurn(Step):
    """Skips the rest of the turn, and of the ability that it is in."""

    word = example = "end_turn"

    def run(self, state: State) -> Block:
        return self.end_of_turn

    def describe(self) -> str:
        return "Your turn ends at once."


ALL = (Do, Run, Repeat, Choose, NameOne, Mark, Note, Count, Say, PlayAgain, EndTurn)
