"""Measures of the pieces, the sides and the course of play."""

from facedown.plugin import Measure, Number, Reads, Sides, State, param, tidy
from facedown_plugins.phrasing import term, theirs


class ActiveAbilities(Measure):
    """The side's active ability tokens."""

    word = example = "active_abilities"
    reads = Reads.ABILITIES | Reads.SIDE

    def value(self, state: State, side: int) -> int:
        return sum(state.abilities[side][slot].token for slot in state.active[side])

    def ceiling(self) -> int:
        return len(self.kit.slots)

    def describe(self) -> str:
        return "active abilities"


class TrackPosition(Measure):
    """The position on a track: the shared one, or the side's own."""

    word = "track"
    example = "track: night"
    reads = Reads.TRACKS

    track: str = param.piece("Which track.", "track")

    def prepare(self) -> None:
        self._is_shared = not self.kit.tracks[self.track].per_side
        self.reads |= Reads.NOTHING if self._is_shared else Reads.SIDE
        self.reads |= Reads.UNSHOWN if self.kit.tracks[self.track].hidden else Reads.NOTHING

    def value(self, state: State, side: int) -> Number:
        return state.tracks[self.track] if self._is_shared else state.track(self.track, side)

    def ceiling(self) -> int | None:
        return self.kit.tracks[self.track].length

    def describe(self) -> str:
        return self.track if self.kit.tracks[self.track].per_side else f"{self.track} steps"

    def describe_amount(self) -> str:
        """See `amount`."""
        is_own = self.kit.tracks[self.track].per_side
        return f"the position on the {self.track} track" if is_own else self.describe()


class Turns(Measure):
    """The turns that have been completed."""

    word = example = "turns"
    reads = Reads.TURNS

    def value(self, state: State, side: int) -> int:
        return state.turns_done

    def describe(self) -> str:
        return f"{self.word} played"


class Rounds(Turns):
    """The rounds that have been completed. With no `round`, one is a turn for every side."""

    word = example = "rounds"

    def value(self, state: State, side: int) -> int:
        return state.rounds


class SideCount(Measure):
    """How many sides play, or how many there are of some."""

    word = example = "sides"
    reads = Reads.NOTHING

    which: Sides = param.added_in(2, param.sides("Only these.", "all"))

    def value(self, state: State, side: int) -> int:
        return len(self.which.get(state))

    def describe(self) -> str:
        sides = self.which.describe().removeprefix("all ").removeprefix("the ")
        return sides if "sides" in sides else f"sides among {self.which.describe()}"

    def describe_amount(self) -> str:
        """See `amount`."""
        return f"the number of {self.describe()}"


class Seat(Measure):
    """The side's number, from 1."""

    word = example = "seat"
    since_release, reads = 2, Reads.SIDE

    def value(self, state: State, side: int) -> int:
        return side + 1

    def describe(self) -> str:
        return "your seat's number"


class Together(Measure):
    """A measure, added up over all sides or some. Of one side, it is that side's."""

    word = "together"
    example = "together: pairs"
    reads = Reads.NOTHING

    of: Measure = param.number("The measure.")
    among: Sides = param.added_in(2, param.sides("Which sides.", "all"))

    def value(self, state: State, side: int) -> Number:
        return tidy(sum(self.of.value(state, each) for each in self.among.get(state)))

    def describe(self) -> str:
        return f"{theirs(term(self.of, self.of.describe()))} of {self.among.describe()} together"


class BestRival(Measure):
    """The highest value of a measure among the other sides; 0 when there is none."""

    word = "best_rival"
    example = "best_rival: pairs"
    reads = Reads.SIDE

    of: Measure = param.number("The measure.")

    def value(self, state: State, side: int) -> Number:
        return max((self.of.value(state, rival) for rival in state.rivals(side)), default=0)

    def describe(self) -> str:
        return f"the best other side's {theirs(term(self.of, self.of.describe()))}"


ALL = (ActiveAbilities, TrackPosition, Turns, Rounds, SideCount, Seat, Together, BestRival)
