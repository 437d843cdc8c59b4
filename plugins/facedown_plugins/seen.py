"""The word `seen`, which lets a number, a condition or a selector pass over hidden tiles."""

from facedown.plugin import Condition, Measure, Number, Reads, Selector, State, english, param
from facedown_plugins.phrasing import amount
from facedown_plugins.selectors.faces import SEEN

_ONLY = "(counting only face-up tiles and others that you can see)"


class SeenMeasure(Measure):
    """A number that leaves out the tiles which the player cannot see. Scoring shows none for it."""

    word = "seen"
    example = "seen(total(row(a1).points))"
    reads = Reads.NOTHING

    of: Measure = param.number("The number.")

    def value(self, state: State, side: int) -> Number:
        with state.passing_over_unseen():
            return self.of.value(state, side)

    def ceiling(self) -> Number | None:
        return self.of.ceiling()

    def describe(self) -> str:
        return f"{self.of.describe()} {_ONLY}"

    def describe_amount(self) -> str:
        """See `amount`."""
        return f"{amount(self.of)} {_ONLY}"

    def describe_lead(self, highest: bool) -> str:
        return f"{self.of.describe_lead(highest)} {english.theirs(_ONLY)}"


class SeenCondition(Condition):
    """A condition that leaves out the tiles which the player cannot see."""

    word = "seen"
    example = "seen(same(row(a1)))"
    reads = Reads.NOTHING

    condition: Condition = param.condition("The condition.")

    def holds(self, state: State, side: int) -> bool:
        with state.passing_over_unseen():
            return self.condition.holds(state, side)

    def distance(self, state: State, side: int) -> float:
        with state.passing_over_unseen():
            return self.condition.distance(state, side)

    def describe(self) -> str:
        return f"{self.condition.describe()} {_ONLY}"

    def describe_opposite(self) -> str:
        return f"{self.condition.describe_opposite()} {_ONLY}"

    def conjunction(self, is_so: bool) -> str:
        return self.condition.conjunction(is_so)


class SeenSelector(Selector):
    """Those of some tiles that the player can see: face up, in their hand, or being peeked at."""

    word = "seen"
    example = "seen: {row: a1}"
    reads = SEEN

    cells_: Selector = param.cells("The tiles.", {})

    def prepare(self) -> None:
        self.names_a_zone = self.cells_.names_a_zone

    def zones_searched(self, state: State) -> int:
        with state.passing_over_unseen():
            return self.cells_.zones_searched(state)

    def select(self, state: State, among: int) -> int:
        with state.passing_over_unseen():
            return self.cells_.select(state, among) & state.in_sight()

    def describe(self) -> str:
        return self.phrase("")

    def phrase(self, noun: str) -> str:
        return f"{self.cells_.phrase(noun)} that you can see".strip()
