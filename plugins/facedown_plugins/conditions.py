"""The built-in conditions."""

from collections.abc import Iterable
from operator import eq, ge, gt, le, lt

from facedown.plugin import (
    Condition,
    Measure,
    Name,
    Problem,
    Reads,
    Selector,
    Sides,
    State,
    english,
    listed,
    param,
)
from facedown_plugins.measures.tiles import Holdings
from facedown_plugins.phrasing import amount, is_one
from facedown_plugins.selectors.faces import SEEN, values_by_face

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
    example = "equal: [{cells: {face: up}}, 2]"
    relation = "exactly"

    def holds(self, state: State, side: int) -> bool:
        return self.left.value(state, side) == self.right.value(state, side)

    def distance(self, state: State, side: int) -> float:
        return abs(self.left.value(state, side) - self.right.value(state, side))


class MoreThan(AtLeast):
    """The first number is greater than the second."""

    word, since_release = "more_than", 2
    example = "more_than: [pairs, {best_rival: pairs}]"
    relation = "more than"

    def holds(self, state: State, side: int) -> bool:
        return self.left.value(state, side) > self.right.value(state, side)

    def distance(self, state: State, side: int) -> float:
        return 0 if self.holds(state, side) else super().distance(state, side) + 1


class LessThan(AtMost):
    """The first number is less than the second."""

    word, since_release = "less_than", 2
    example = "less_than: [tiles, 2.5]"
    relation = "less than"

    def holds(self, state: State, side: int) -> bool:
        return self.left.value(state, side) < self.right.value(state, side)

    def distance(self, state: State, side: int) -> float:
        return 0 if self.holds(state, side) else super().distance(state, side) + 1


class Is(Condition):
    """Two names are the same."""

    word = "is"
    example = "is: [$rolled, moon]"
    reads = Reads.NOTHING

    names: list[Name] = param.names("The two names.", count=2)

    def holds(self, state: State, side: int) -> bool:
        first, second = self.names
        return first.get(state) == second.get(state)

    def describe(self) -> str:
        return " is ".join(name.describe() for name in self.names)

    def describe_opposite(self) -> str:
        return " is not ".join(name.describe() for name in self.names)

    def as_constant(self) -> bool | None:
        first, second = self.names
        return None if first.variable or second.variable else first.text == second.text


class Has(Condition):
    """There is at least one such cell."""

    word = "has"
    example = "has: {in: $flipped, type: sun}"
    reads = Reads.NOTHING

    cells: Selector = param.cells("The cells.")

    def holds(self, state: State, side: int) -> bool:
        return self.cells.cells(state) != 0

    def describe(self) -> str:
        return self.cells.describe_presence()

    def describe_opposite(self) -> str:
        return self.cells.describe_presence(False)


class Same(Condition):
    """Two or more tiles that the player can see all share a trait."""

    word = "same"
    example = "same: {cells: $flipped, by: type}"
    reads = SEEN

    cells: Selector = param.cells("The tiles.")
    by: str = param.piece("Which trait.", "trait", "art")

    def prepare(self) -> None:
        self._values = values_by_face(self.kit, self.by)

    def holds(self, state: State, side: int) -> bool:
        faces, shared = state.seen_faces(self.cells.cells(state)), None
        for face in faces:
            value = self._values[face]
            if value is None or (shared is not None and value != shared):
                return False
            shared = value
        return len(faces) > 1

    def describe(self) -> str:
        return f"{self.cells.describe_whole(as_subject=True)} {self._sameness()}"

    def describe_opposite(self) -> str:
        return f"{self.cells.describe_whole(as_subject=True)} do not {self._sameness()}"

    def _sameness(self) -> str:
        return "match" if self.by == "art" else f"have the same {english.spoken(self.by)}"


class Active(Condition):
    """The side's ability of a type is active."""

    word = "active"
    example = "active: sun"
    reads = Reads.ABILITIES | Reads.SIDE

    ability: str = param.piece("The ability's type.", "ability")

    def holds(self, state: State, side: int) -> bool:
        return self.ability in state.active[side]

    def describe(self) -> str:
        return f"your {english.spoken(self.ability)} ability is active"

    def describe_opposite(self) -> str:
        return f"your {english.spoken(self.ability)} ability is inactive"


class Anyone(Condition):
    """There is at least one such side."""

    word, since_release = "anyone", 2
    example = "anyone: {among: rivals, where: {at_least: [pairs, 1]}}"
    reads = Reads.NOTHING

    sides: Sides = param.sides("The sides.")

    def holds(self, state: State, side: int) -> bool:
        return bool(self.sides.get(state))

    def describe(self) -> str:
        if is_one(self.sides):
            return f"there is {english.a(self.sides.describe().removeprefix('the '))}"
        return f"anyone is among {self.sides.describe()}"

    def describe_opposite(self) -> str:
        if is_one(self.sides):
            return f"there is no {self.sides.describe().removeprefix('the ')}"
        return f"nobody is among {self.sides.describe()}"


class IsSide(Anyone):
    """The side in question is one of some sides."""

    word, since_release = "is_side", 2
    example = "is_side: {most: tiles}"
    reads = Reads.SIDE

    def holds(self, state: State, side: int) -> bool:
        return side in self.sides.get(state)

    def describe(self) -> str:
        return f"you are {'' if is_one(self.sides) else 'among '}{self.sides.describe()}"

    def describe_opposite(self) -> str:
        return self.describe().replace("you are", "you are not", 1)


class LastTurnsOver(Condition):
    """Since `last_turns`, every other side has had its turn."""

    word = example = "last_turns_over"
    since_release, reads = 2, Reads.TURNS

    def holds(self, state: State, side: int) -> bool:
        return state.order.is_over

    def describe(self) -> str:
        return "everyone has had their last turn"

    def describe_opposite(self) -> str:
        return "someone is still to have their last turn"


class AnyOf(Condition):
    """At least one of several conditions holds. For all of them, a plain list will do."""

    word = "any"
    example = "any: [active: sun, has: {face: up}]"
    reads = Reads.NOTHING

    of: list[Condition] = param.conditions("The conditions.")

    def holds(self, state: State, side: int) -> bool:
        for condition in self.of:
            if condition.holds(state, side):
                return True
        return False

    def distance(self, state: State, side: int) -> float:
        return min(condition.distance(state, side) for condition in self.of)

    def describe(self) -> str:
        tests = [each.names for each in self.of if isinstance(each, Is)]
        if len(tests) == len(self.of) and len({first.text for first, _ in tests}) == 1:
            values = listed([value.describe() for _, value in tests], "or")
            return f"{tests[0][0].describe()} is {values}"
        clauses = [
            f"({each.describe()})" if hasattr(each, "parts") else each.describe()
            for each in self.of
        ]
        return ", or ".join(clauses)

    def describe_opposite(self) -> str:
        return ", and ".join(each.describe_opposite() for each in self.of)

    def as_constant(self) -> bool | None:
        known = {each.as_constant() for each in self.of}
        return True if True in known else None if None in known else False


class Not(Condition):
    """Another condition does not hold."""

    word = "not"
    example = "not: {active: sun}"
    reads = Reads.NOTHING

    condition: Condition = param.condition("The condition.")

    def holds(self, state: State, side: int) -> bool:
        return not self.condition.holds(state, side)

    def describe(self) -> str:
        return self.condition.describe_opposite()

    def describe_opposite(self) -> str:
        return self.condition.describe()

    def as_constant(self) -> bool | None:
        known = self.condition.as_constant()
        return None if known is None else not known


ALL = (
    AtLeast,
    AtMost,
    Equal,
    MoreThan,
    LessThan,
    Is,
    Has,
    Same,
    Active,
    Anyone,
    IsSide,
    LastTurnsOver,
    AnyOf,
    Not,
)
