"""The built-in conditions that compare two numbers."""

from collections.abc import Iterable
from operator import eq, ge, gt, le, lt

from facedown.plugin import (
    Condition,
    Measure,
    Problem,
    Reads,
    State,
    param,
)
from facedown_plugins.measures.tiles import Holdings
from facedown_plugins.phrasing import amount

_RELATIONS = {"at least": ge, "at most": le, "exactly": eq, "more than": gt, "less than": lt}
_OPPOSITES = {
    "at least": "less than",
    "less than": "at least",
    "at most": "more than",
    "more than": "at most",
    "exactly": "not",
}


class AtLeast(Condition):
    """The first number is at least the second."""

    word = "at_least"
    example = "at_least: [pairs, 3]"
    reads, relation = Reads.NOTHING, "at least"

    numbers: list[Measure] = param.numbers("The two numbers.", count=2)

    def prepare(self) -> None:
        self.left, self.right = self.numbers
        self._fixed = self.right.as_constant()

    def doubts(self) -> Iterable[Problem]:
        most, needed = self.left.ceiling(), self.right.ceiling()
        fixed = self.right.reads == Reads.NOTHING
        if self.word == "at_least" and fixed and None not in (most, needed):
            assert most is not None and needed is not None
            if most < needed:
                message = (
                    f"This can never happen: it needs {needed} for '{self.left.describe()}', "
                    f"but the pieces can supply only {most}."
                )
                yield Problem(self.right.place, message, (self.left.place,))

    def holds(self, state: State, side: int) -> bool:
        right = self.right.value(state, side) if self._fixed is None else self._fixed
        return self.left.value(state, side) >= right

    def distance(self, state: State, side: int) -> float:
        return max(self.right.value(state, side) - self.left.value(state, side), 0)

    def describe(self) -> str:
        return self._compared(self.relation)

    def describe_opposite(self) -> str:
        return self._compared(_OPPOSITES[self.relation])

    def _compared(self, relation: str) -> str:
        """A measure that counts things can say it in its own way: "no tiles are left"."""
        number, counting = self._fixed, getattr(self.left, "describe_count", None)
        if counting and number is not None and number >= 0 and relation != "not":
            is_none = (relation, number) in (("at most", 0), ("exactly", 0), ("less than", 1))
            bound = relation.replace("less", "fewer")
            if (relation, number) == ("more than", 0) and isinstance(self.left, Holdings):
                bound, number = "at least", 1
            quantity = f"{bound} {'one' if number == 1 else number}"
            clause: str = counting("no", False) if is_none else counting(quantity, number == 1)
            if clause:
                return clause
        return f"{amount(self.left)} is {relation} {amount(self.right)}"

    def as_constant(self) -> bool | None:
        left, right = (number.as_constant() for number in self.numbers)
        return None if left is None or right is None else _RELATIONS[self.relation](left, right)


class AtMost(AtLeast):
    """The first number is at most the second."""

    word = "at_most"
    example = "at_most: [stacks_left, 1]"
    relation = "at most"

    def holds(self, state: State, side: int) -> bool:
        right = self.right.value(state, side) if self._fixed is None else self._fixed
        return self.left.value(state, side) <= right

    def distance(self, state: State, side: int) -> float:
        return max(self.left.value(state, side) - self.right.value(state, side), 0)


class Equal(AtLeast):
    """Two numbers are equal."""

    word = "equal"
    example = "equal: [cells(face = up), 2]"
    relation = "exactly"

    def holds(self, state: State, side: int) -> bool:
        return self.left.value(state, side) == self.right.value(state, side)

    def distance(self, state: State, side: int) -> float:
        return abs(self.left.value(state, side) - self.right.value(state, side))


class MoreThan(AtLeast):
    """The first number is greater than the second."""

    word = "more_than"
    example = "more_than: [pairs, best_rival(pairs)]"
    relation = "more than"

    def holds(self, state: State, side: int) -> bool:
        return self.left.value(state, side) > self.right.value(state, side)

    def distance(self, state: State, side: int) -> float:
        return 0 if self.holds(state, side) else super().distance(state, side) + 1


class LessThan(AtMost):
    """The first number is less than the second."""

    word = "less_than"
    example = "less_than: [tiles, 2.5]"
    relation = "less than"

    def holds(self, state: State, side: int) -> bool:
        return self.left.value(state, side) < self.right.value(state, side)

    def distance(self, state: State, side: int) -> float:
        return 0 if self.holds(state, side) else super().distance(state, side) + 1
