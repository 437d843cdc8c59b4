"""Steps that set variables, and say things."""

import re

from facedown.plugin import (
    EVERYONE,
    Choice,
    Clue,
    Json,
    Measure,
    Name,
    Reads,
    RuleError,
    Selector,
    Sides,
    State,
    Step,
    bits,
    english,
    listed,
    param,
)
from facedown_plugins.phrasing import amount, one_of, so_many, the
from facedown_plugins.selectors.faces import faces_by_value, seen_values, trait_name, values_by_face
from facedown_plugins.steps.moving import whole


class NameOne(Choice):
    """The player names any value that a trait has in this game, or one of a list: `name pear`."""

    word = "name"
    example = "name: {trait: type, as: wanted}"
    may_change = Reads.NOTHING

    trait: str = param.piece("Whose values can be named.", "trait", "type")
    among: list[Name] | None = param.names("These names, in place of a trait's values.", None)
    as_: str = param.variable("Remembers the name.", "name", "named")
    secret: bool = param.flag("Whether only the player's side learns it.")
    from_: Selector | None = param.cells(
        "Only a value that the player sees on one of these tiles.", None
    )

    def prepare(self) -> None:
        if any(name.variable for name in self.among or ()):
            raise ValueError("'among' takes names, not variables.")
        written = [name.text for name in self.among or ()]
        values = written or [trait_name(value) for value in self.kit.values(self.trait)]
        self._values = {f"name {value}": value for value in values}
        self.fixed_moves = () if self.from_ else tuple(self._values)
        self._faces = faces_by_value(self.kit, self.trait)
        self._names = tuple(map(trait_name, values_by_face(self.kit, self.trait)))

    def moves(self, state: State) -> tuple[str, ...]:
        if self.from_ is None:
            return self.fixed_moves
        held = seen_values(state, self.from_.cells(state), self._names)
        return tuple([move for move, value in self._values.items() if value in held])

    def all_moves(self, sides: int) -> list[str]:
        return list(self._values)

    def play(self, state: State, move: str) -> None:
        if self.from_ and not self.secret:  # all can tell that one of these has that value
            cells, faces = self.from_.cells(state), tuple(sorted(self._faces[self._values[move]]))
            is_open = state.privy == EVERYONE
            state.tell([Clue(cells & state.occupied, (faces,), 1, cells.bit_count())] * is_open)
        state.name(self.as_, self._values[move], self._values.values() if self.secret else ())

    def target(self, state: State, move: str) -> Json:
        return {"look": self._values[move]}

    def question(self, state: State) -> str:
        is_few = len(self._values) <= 5 and not self.from_
        what = self._names_listed() if is_few else english.a(self._noun())
        return f"Name {what}{' in secret' if self.secret else ''}"

    def describe(self) -> str:
        what = self._names_listed() if self.among else f"any {self._noun()}"
        what += f" that you see on {one_of(self.from_)}" if self.from_ else ""
        return f"Name {what}{' in secret' if self.secret else ''}."

    def describe_variable(self, parameter: str) -> str:
        return "what was named" if self.among else f"the {self._noun()} that was named"

    def _noun(self) -> str:
        is_art = all(tile.trait(self.trait) == tile.art for tile in self.kit.tiles)
        return "word" if self.among else "tile" if is_art else english.spoken(self.trait)

    def _names_listed(self) -> str:
        names = english.tile_names(self.kit) if self.trait in ("art", "type") else {}
        return listed([names.get(v) or english.spoken(v) for v in self._values.values()], "or")


class Mark(Step):
    """Remembers cells."""

    word = "mark"
    example = "mark: {face: up, as: open}"

    cells: Selector = param.cells("Which cells.")
    as_: str = param.variable("The variable.", "cells", param.REQUIRED)
    random: Measure | None = param.number("Only so many, picked at random.", None)

    def prepare(self) -> None:
        self.only_remembers, self.may_change = not self.random, Reads.NOTHING

    def run(self, state: State) -> None:
        cells = self.cells.cells(state)
        if self.random:
            picked = state.draw_lots(bits(cells))[: whole(self.random, state)]
            cells = sum(1 << cell for cell in picked)
        state.remember(self.as_, cells)

    def describe(self) -> str:
        if self.random:
            return f"Of {the(self.cells)}, pick {so_many(self.random, 'tile')} at random."
        return f"Remember {the(self.cells)}."

    def describe_variable(self, parameter: str) -> str:
        if self.random:
            return f"the tile{'s' * (self.random.as_constant() != 1)} picked at random"
        return the(self.cells)


class Note(Step):
    """Remembers a trait of a tile that the player can see: in secret, if it was a peek."""

    word = "note"
    example = "note: {cells: $flipped, trait: type, as: kind}"
    only_remembers = needs_every_face = True

    cells: Selector = param.cells("The tile. Of several, the first in reading order.")
    trait: str = param.piece("Which trait.", "trait", "type")
    as_: str = param.variable("The variable.", "name", param.REQUIRED)

    def prepare(self) -> None:
        self._values = [trait_name(value) for value in self.kit.values(self.trait)]
        self._names = tuple(map(trait_name, values_by_face(self.kit, self.trait)))

    def run(self, state: State) -> None:
        tiles = self.cells.cells(state) & state.occupied
        names = seen_values(state, tiles & -tiles, self._names, every=True)
        state.remember(self.as_, names[0] if names else None, could_be=self._values)

    def describe(self) -> str:
        return f"Remember {self.describe_variable('as_')}."

    def describe_variable(self, parameter: str) -> str:
        tile = the(self.cells) if self.cells.picks_one else f"the first of {the(self.cells)}"
        return f"the {'face' if self.trait == 'art' else english.spoken(self.trait)} of {tile}"


class Count(Step):
    """Remembers a number."""

    word = "count"
    example = "count: {number: pairs, as: before}"
    only_remembers = True

    number: Measure = param.number("The number.")
    as_: str = param.variable("The variable.", "number", param.REQUIRED)

    def run(self, state: State) -> None:
        number = self.number.value(state, state.side)
        state.remember(self.as_, number)

    def describe(self) -> str:
        return f"Remember {self.describe_variable('as_')}."

    def describe_variable(self, parameter: str) -> str:
        return amount(self.number)


class MarkSide(Step):
    """Remembers sides."""

    word = "mark_side"
    example = "mark_side: {sides: {most: tiles}, as: leaders}"
    only_remembers = True

    sides: Sides = param.sides("Which sides.")
    as_: str = param.variable("The variable.", "side", param.REQUIRED)

    def run(self, state: State) -> None:
        state.remember(self.as_, self.sides.get(state))

    def describe(self) -> str:
        return f"Remember {self.describe_variable('as_')}."

    def describe_variable(self, parameter: str) -> str:
        return self.sides.describe()


class MarkName(Step):
    """Remembers a name, or the one of a list that a number picks."""

    word = "mark_name"
    example = "mark_name: {name: $rolled, as: trump}"
    only_remembers = True

    name: list[Name] = param.names("The name, or with `number` a list of them.")
    as_: str = param.variable("The variable.", "name", param.REQUIRED)
    number: Measure | None = param.number("Which of the names, counting from 1.", None)

    def prepare(self) -> None:
        if len(self.name) > 1 and self.number is None:
            raise ValueError("A list of names needs a 'number' that says which one.")

    def run(self, state: State) -> None:
        number = 1 if self.number is None else self.number.value(state, state.side)
        if number not in range(1, len(self.name) + 1):
            message = f"These names go from 1 to {len(self.name)}, so none is number {number}."
            raise RuleError(message, self.place)
        written = [name.text for name in self.name if self.number and not name.variable]
        name = self.name[int(number) - 1]
        state.remember(self.as_, name.get(state), could_be=[*written, *name.could_be()])

    def describe(self) -> str:
        return f"Remember {self.describe_variable('as_')}."

    def describe_variable(self, parameter: str) -> str:
        names = [name.describe() for name in self.name]
        if self.number is None:
            return names[0]
        numbers = listed([str(number) for number in range(1, len(names) + 1)], "or")
        return f"{listed(names, 'or')} (as {amount(self.number)} is {numbers})"


class Disclose(Step):
    """Tells everyone a name that was secret: every side's, if each has its own."""

    word = "disclose"
    example = "disclose: $rolled"
    may_change = Reads.NOTHING

    name: Name = param.name("The variable.")

    def prepare(self) -> None:
        if self.name.variable and not self.name.text:
            raise ValueError("'disclose' needs a variable. Set one to this name first.")
        if not self.name.variable:
            raise ValueError(f"'disclose' needs a variable, such as '${self.name.text}'.")

    def run(self, state: State) -> None:
        state.disclose(self.name.text)

    def describe(self) -> str:
        return f"Tell everyone {self.name.describe()}."


class Say(Step):
    """Tells everyone something. `$name` in the text stands for a variable that all may know."""

    word = "say"
    example = "say: Night falls."
    may_change = Reads.NOTHING

    text: str = param.text("What is said.")

    def run(self, state: State) -> None:
        state.say(self.text)

    def describe(self) -> str:
        if re.search(r"\$\{?[^\W\d]", self.text):
            return ""  # it only reports values, which everyone at a real table can see
        return f"Say \u201c{self.text}\u201d{'.' * self.text[-1].isalnum()}"


ALL = (NameOne, Mark, Note, Count, MarkSide, MarkName, Disclose, Say)
