"""Measures of what runs through the edges of tiles, and of marks."""

from facedown.plugin import Measure, Number, Selector, State, as_number, param, tidy
from facedown_plugins.phrasing import the
from facedown_plugins.selectors.faces import SEEN
from facedown_plugins.selectors.shapes import MARKS, Joined


class OpenEnds(Measure):
    """How many edges of what is `joined` lie against an empty cell, or a ground."""

    word = "open_ends"
    example = "open_ends: {joined: {of: $flipped, by: road}}"
    reads = SEEN

    of: Joined = param.cells("A `joined`.")

    def prepare(self) -> None:
        if not isinstance(self.of, Joined):
            raise ValueError("'open_ends' needs a 'joined', which says what ends.")

    def value(self, state: State, side: int) -> int:
        across = [other for _, other in self.of.ends(state) if other is not None]
        layout, filled = state.layout, state.occupied
        if on_a_ground := layout.grounded and layout.grounded & sum({1 << c for c in across}):
            filled = filled & ~on_a_ground | state.whole_tiles(on_a_ground)
        return sum(not filled >> other & 1 for other in across)

    def describe(self) -> str:
        return f"open ends of {self.of.name()}"

    def describe_count(self, quantity: str, is_one: bool) -> str:
        """See `AtLeast`."""
        return (
            f"{self.of.name()} has {quantity} open end{'' if is_one or quantity == 'no' else 's'}"
        )


class WrittenNumber(Measure):
    """The number that is written on a cell for all to see; of several, their sum."""

    word = "written"
    example = "written: $flipped"
    reads = MARKS

    on: Selector = param.cells("The cells.")

    def value(self, state: State, side: int) -> Number:
        cells = self.on.cells(state)
        return tidy(
            sum(as_number(t) or 0 for cell, t in state.writing().items() if cells >> cell & 1)
        )

    def describe(self) -> str:
        return f"the {'number' if self.on.picks_one else 'total'} written on {the(self.on)}"


ALL = (OpenEnds, WrittenNumber)
