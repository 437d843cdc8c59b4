"""Steps that write on cells and on the backs of tiles."""

import re

from facedown.plugin import Measure, Name, Selector, Sides, State, Step, param
from facedown_plugins.phrasing import amount, the

_LONGEST = 24
_VARIABLE = re.compile(r"(\$\{[^\W\d][\w-]*\}|\$[^\W\d]\w*)")


class Erase(Step):
    """Rubs out what is written on some cells, and on the tiles there."""

    word = "erase"
    example = "erase: {row: a1}"

    on: Selector = param.cells("Which cells.")
    for_: Sides | None = param.sides("Only what was written for these sides.", None)

    def write(self, state: State, text: str, on_tile: bool) -> None:
        """For everyone, or for each of the sides."""
        cells = self.on.cells(state)
        for reader in self.for_.get(state) if self.for_ else [None]:
            state.write(cells, state.worded_for(reader, text)[:_LONGEST], on_tile, reader)

    def run(self, state: State) -> None:
        self.write(state, "", on_tile=False)

    def describe(self) -> str:
        whom = f" for {self.for_.describe()} alone" if self.for_ else ""
        return f"Rub out what is written{whom} on {the(self.on)}."


class Write(Erase):
    """Shows a word, a sign or a number on some cells, in place of what was written there.

    A text that has a look, or is a tile's art, is drawn as that.
    """

    word = "write"
    example = "write: {text: hit, on: $flipped}"

    text: str | None = param.text("What is written. `$name` stands for a variable.", None)
    number: Measure | None = param.number("A number, in place of a text.", None)
    back: bool = param.flag(
        "True to write on the tile's back, so that it goes with the tile. Not on a `ground`."
    )
    for_: Sides | None = param.sides("Only these sides see it, and no rule reads it.", None)

    def prepare(self) -> None:
        if (self.text is None) == (self.number is None):
            raise ValueError("'write' needs either a 'text' or a 'number'.")
        if self.text and "$" not in self.text and len(self.text) > _LONGEST:
            raise ValueError(f"A mark has room for {_LONGEST} characters. For more, use 'say'.")
        self.texts_written = [self.text or "$number"]
        self._parts = [
            Name(part.strip("${}").lower(), self.place, variable=True)
            if index % 2
            else part.strip()
            for index, part in enumerate(_VARIABLE.split(self.text or ""))
        ]
        self.variables_in_text = [part for part in self._parts if isinstance(part, Name)]

    def run(self, state: State) -> None:
        text = str(self.number.value(state, state.side)) if self.number else self.text or ""
        self.write(state, text, self.back)

    def describe(self) -> str:
        parts = (
            p.describe() if isinstance(p, Name) else p and f"\u201c{p}\u201d" for p in self._parts
        )
        what = amount(self.number) if self.number else " followed by ".join(filter(None, parts))
        whom = f", so that only {self.for_.describe()} can read it" if self.for_ else ""
        return f"Write {what} on {'the back of ' * self.back}{the(self.on)}{whom}."


ALL = (Write, Erase)
