"""Measures of the pieces, the sides and the course of play."""

from facedown.plugin import Measure, Number, Reads, State, param, tidy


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
        if self.kit.tracks[self.track].per_side:
            self.reads |= Reads.SIDE

    def value(self, state: State, side: int) -> Number:
        return state.track(self.track, side)

    def ceiling(self) -> int | None:
        return self.kit.tracks[self.track].length

    def describe(self) -> str:
        return self.track if self.kit.tracks[self.track].per_side else f"{self.track} steps"


class Turns(Measure):
    """The turns that have been completed."""

    word = example = "turns"
    reads = Reads.TURNS

    def value(self, state: State, side: int) -> int:
        return state.turns_done

    def describe(self) -> str:
        return f"{self.word} played"


class Rounds(Turns):
    """The rounds that have been completed. In a round, every side has its turn."""

    word = example = "rounds"

    def value(self, state: State, side: int) -> int:
        return state.rounds


class Sides(Measure):
    """How many sides play."""

    word = example = "sides"
    reads = Reads.NOTHING

    def value(self, state: State, side: int) -> int:
        return len(state.seats)

    def describe(self) -> str:
        return "sides"


class Together(Measure):
    """A measure, added up over all sides."""

    word = "together"
    example = "together: pairs"
    reads = Reads.NOTHING

    of: Measure = param.number("The measure.")

    def value(self, state: State, side: int) -> Number:
        return tidy(sum(self.of.value(state, each) for each in range(len(state.seats))))

    def describe(self) -> str:
        return f"{self.of.describe()} of all sides together"


class BestRival(Together):
    """The highest value of a measure among the other sides; 0 when there is none."""

    word = "best_rival"
    example = "best_rival: pairs"
    reads = Reads.SIDE

    def value(self, state: State, side: int) -> Number:
        return max((self.of.value(state, rival) for rival in state.rivals(side)), default=0)

    def describe(self) -> str:
        return f"the best other side's {self.of.describe()}"


ALL = (ActiveAbilities, TrackPosition, Turns, Rounds, Sides, Together, BestRival)
