"""The built-in conditions."""

from collections.abc import Iterable

from facedown.plugin import (
    Condition,
    Name,
    Problem,
    Reads,
    Selector,
    Sides,
    State,
    clauses_of,
    english,
    listed,
    param,
)
from facedown_plugins.comparisons import AtLeast, AtMost, Equal, LessThan, MoreThan
from facedown_plugins.phrasing import is_one
from facedown_plugins.selectors.faces import SEEN, faces_by_value, unknown_value, values_by_face


class Is(Condition):
    """Two names are the same. A trait that a tile lacks matches no other."""

    word = "is"
    example = "is: [$rolled, moon]"
    reads = Reads.NOTHING

    names: list[Name] = param.names("The two names.", count=2)

    def prepare(self) -> None:
        self._is_of_tiles = any(name.could_be() for name in self.names)

    def doubts(self) -> Iterable[Problem]:
        for name, other in (self.names, self.names[::-1]):
            if trait := getattr(getattr(other, "measure", None), "trait", ""):
                yield from unknown_value(trait, name, faces_by_value(self.kit, trait))

    def holds(self, state: State, side: int) -> bool:
        first, second = self.names
        name = first.get(state)
        return name == second.get(state) and not (name is None and self._is_of_tiles)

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
    example = "has($flipped, type = sun)"
    reads = Reads.NOTHING

    cells: Selector = param.cells("The cells.")

    def prepare(self) -> None:
        self._knows_better = type(self.cells).picks_any is not Selector.picks_any

    def holds(self, state: State, side: int) -> bool:
        return self.cells.picks_any(state) if self._knows_better else self.cells.cells(state) != 0

    def describe(self) -> str:
        return self.cells.describe_presence()

    def describe_opposite(self) -> str:
        return self.cells.describe_presence(False)


class Same(Condition):
    """Two or more tiles all share a trait. That is not so while the player cannot see one."""

    word = "same"
    example = "same($flipped.type)"
    reads = SEEN

    cells: Selector = param.cells("The tiles.")
    by: str = param.piece("Which trait.", "trait", "art")

    def prepare(self) -> None:
        self._values = values_by_face(self.kit, self.by)
        self._matching, self.matches_by = self.kit.matching(self.by), self.by
        self._tangled = self._matching.tangled

    def holds(self, state: State, side: int) -> bool:
        cells = self.cells.cells(state)
        if cells & state.showing != cells and state.overlooks(cells):
            return False
        faces, shared = state.seen_faces(cells), None
        if self._tangled and not self._tangled.isdisjoint(faces):
            return len(faces) > 1 and self._matching.all_match(faces)
        for face in faces:
            value = self._values[face]
            if value is None or (shared is not None and value != shared):
                return False
            shared = value
        return len(faces) > 1

    def describe(self) -> str:
        verb = "is by itself a set of tiles that " * self.cells.picks_one
        return f"{self.cells.describe_whole(as_subject=True)} {verb}{self._sameness()}"

    def describe_opposite(self) -> str:
        verb = "is not by itself a set of tiles that" if self.cells.picks_one else "do not"
        return f"{self.cells.describe_whole(as_subject=True)} {verb} {self._sameness()}"

    def _sameness(self) -> str:
        return "match" if self.by == "art" else f"have the same {english.spoken(self.by)}"


class Active(Condition):
    """The side's ability of a type is active."""

    word = "active"
    example = "active(sun)"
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

    word = "anyone"
    example = "anyone: {among: rivals, where: pairs >= 1}"
    reads = Reads.NOTHING

    sides: Sides = param.sides("The sides.")

    def holds(self, state: State, side: int) -> bool:
        return bool(self.sides.get(state))

    def describe(self) -> str:
        if chosen := self._just_chosen():
            return f"there is {english.a(chosen)}"
        return f"somebody is {self._one_of_them()}"

    def describe_opposite(self) -> str:
        chosen = self._just_chosen()
        return f"there is no {chosen}" if chosen else f"nobody is {self._one_of_them()}"

    def _just_chosen(self) -> str:
        has_no_name = not getattr(getattr(self.sides, "mention", None), "label", "")
        return self.sides.describe().removeprefix("the ") * (is_one(self.sides) and has_no_name)

    def _one_of_them(self) -> str:
        return f"{'' if self.sides.picks_one else 'among '}{self.sides.describe()}"


class IsSide(Anyone):
    """The side in question is one of some sides."""

    word = "is_side"
    example = "is_side: {most: tiles}"
    reads = Reads.SIDE

    def holds(self, state: State, side: int) -> bool:
        return side in self.sides.get(state)

    def describe(self) -> str:
        return f"you are {self._one_of_them()}"

    def describe_opposite(self) -> str:
        return f"you are not {self._one_of_them()}"


class LastTurnsOver(Condition):
    """Since `last_turns`, every other side has had its turn."""

    word = example = "last_turns_over"
    reads = Reads.TURNS

    def holds(self, state: State, side: int) -> bool:
        return state.order.is_over

    def describe(self) -> str:
        return "everyone has had their last turn"

    def describe_opposite(self) -> str:
        return "someone is still to have their last turn"


class TurnOver(Condition):
    """No turn is under way. An ending that has this lets the present turn finish."""

    word = example = "turn_over"
    reads = Reads.TURNS

    def holds(self, state: State, side: int) -> bool:
        return state.turns_done == state.turn

    def describe(self) -> str:
        return "a turn has ended"

    def describe_opposite(self) -> str:
        return "a turn is under way"


class AnyOf(Condition):
    """At least one of several conditions holds. For all of them, a plain list will do."""

    word = "any"
    adds_no_clause = True
    example = "any: [active(sun), has(face = up)]"
    reads = Reads.NOTHING

    of: list[Condition] = param.conditions("The conditions.")

    def holds(self, state: State, side: int) -> bool:
        for condition in self.of:
            if condition.holds(state, side):
                return True
        return False

    def distance(self, state: State, side: int) -> float:
        return distance_to_any([condition.distance(state, side) for condition in self.of])

    def describe(self) -> str:
        if tests := self._tests_of_one_name():
            values = listed([value.describe() for _, value in tests], "or")
            return f"{tests[0][0].describe()} is {values}"
        return ", or ".join(clauses_of(self.of, "or", True))

    def describe_opposite(self) -> str:
        return ", and ".join(clauses_of(self.of, "and", False))

    def conjunction(self, is_so: bool) -> str:
        if len(self.of) == 1:
            return self.of[0].conjunction(is_so)
        return "or" * (not self._tests_of_one_name()) if is_so else "and"

    def _tests_of_one_name(self) -> list[list[Name]]:
        tests = [each.names for each in self.of if isinstance(each, Is)]
        is_one_name = len({first.describe() for first, _ in tests}) == 1
        return tests if is_one_name and len(tests) == len(self.of) else []

    def alternatives(self) -> tuple[str, list[Condition]]:
        are_names = all(isinstance(each, Is) for each in self.of)  # short at any length
        return "at least one of these is", [] if are_names else self.of

    def as_constant(self) -> bool | None:
        known = {each.as_constant() for each in self.of}
        return True if True in known else None if None in known else False


class Not(Condition):
    """Another condition does not hold."""

    word = "not"
    adds_no_clause = True
    example = "not active(sun)"
    reads = Reads.NOTHING

    condition: Condition = param.condition("The condition.")

    def holds(self, state: State, side: int) -> bool:
        return not self.condition.holds(state, side)

    def describe(self) -> str:
        return self.condition.describe_opposite()

    def describe_opposite(self) -> str:
        return self.condition.describe()

    def conjunction(self, is_so: bool) -> str:
        return self.condition.conjunction(not is_so)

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
    TurnOver,
    AnyOf,
    Not,
)


def distance_to_any(distances: list[float]) -> float:
    """The least counts most. The others count too, as each has a unit of its own."""
    least = min(distances)
    return least and least + (sum(distances) - least) / len(distances)
