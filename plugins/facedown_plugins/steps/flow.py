"""Steps that group, repeat and branch."""

from facedown.plugin import (
    Block,
    Choice,
    Condition,
    Group,
    Measure,
    Reads,
    Selector,
    State,
    Step,
    Steps,
    english,
    listed,
    param,
)
from facedown_plugins.phrasing import so_many, the


class Do(Group):
    """Groups steps, so that one `if` or `id` covers them all."""

    word = "do"
    example = "do: [collect: $flipped, play_again]"

    steps: Steps = param.steps("The steps.", [])


class Run(Do):
    """Runs one of the ruleset's `routines`."""

    word = "run"
    example = "run: tidy-up"

    steps: Steps = param.routine("The routine's name.")


class Repeat(Step):
    """Runs steps a number of times, or while a condition holds, whichever ends first."""

    word = "repeat"
    example = "repeat: {times: 2, do: [flip]}"
    may_change = Reads.NOTHING

    do: Steps = param.steps("The steps.", loops=True)
    times: Measure | None = param.number("At most this often.", None)
    recount: bool = param.flag(
        "True to work `times` out anew before each pass, and not just at the start."
    )
    while_: Condition | None = param.condition("Checked before each pass.", None)

    def prepare(self) -> None:
        if not (self.times or self.while_):
            raise ValueError("'repeat' needs 'times' or 'while'.")
        self.do.counted = self.times is not None
        is_fixed = self.times is None or self.times.as_constant() is not None
        self.keeps_a_variable = not (is_fixed or self.recount)

    def run(self, state: State) -> Block | None:
        path = self.again.entry.path
        times = state.recall(path) if self.keeps_a_variable else None
        last = state.end_pass(self.again)
        if self.times and (times is None or not last):
            times = self.times.value(state, state.side)
            if self.keeps_a_variable:
                state.remember(path, times)
        passes = last.memo if last else 0
        more = (times is None or passes + 1 <= times) and (
            self.while_ is None or self.while_.holds(state, state.side)
        )
        if not more:
            return None
        state.begin_pass(self.again, passes + 1)
        return self.do

    def describe(self) -> str:
        times = f" {so_many(self.times, 'time')}".replace("one time", "once") if self.times else ""
        times += " (counted anew each time)" * bool(self.recount and self.times)
        if not self.while_:
            return f"Do this{times}:"
        return f"As long as {self.while_.describe()}, do this{f', at most{times}' * bool(times)}:"


class EachTile(Step):
    """Runs steps once for each of some tiles, in the order of their cells."""

    word = "each_tile"
    example = "each_tile: {cells: $flipped, as: one, do: [swap: [$one, c3]]}"
    may_change = Reads.NOTHING

    cells: Selector = param.cells("Which tiles. They are picked once, at the start.")
    do: Steps = param.steps("The steps.", loops=True)
    as_: str = param.variable("Holds each tile in turn.", "cells", "tile")

    def prepare(self) -> None:
        self.do.counted = True

    def possible(self, state: State) -> bool:
        return bool(self.cells.select_among(state, state.occupied))

    def run(self, state: State) -> Block | None:
        last = state.end_pass(self.again)
        waiting = last.cells if last else self.cells.select_among(state, state.occupied)
        if not waiting:
            return None
        state.begin_pass(self.again, cells=waiting & waiting - 1)
        state.remember(self.as_, waiting & -waiting)
        return self.do

    def describe(self) -> str:
        return f"For {'' if self.cells.picks_one else 'each of '}{the(self.cells)}:"

    def describe_variable(self, parameter: str) -> str:
        return "that tile"


class OnlyIf(Step):
    """Like `if`, but a branch of `choose` or an ability that starts so is offered only then."""

    word = "only_if"
    example = "only_if: {has: {face: up}, do: [take]}"
    may_change = Reads.NOTHING

    when: Condition = param.condition("The condition.")
    do: Steps = param.steps("The steps.", [])

    def possible(self, state: State) -> bool:
        return self.when.holds(state, state.side) and self.do.possible(state)

    def run(self, state: State) -> Block | None:
        return self.do if self.when.holds(state, state.side) else None

    def describe(self) -> str:
        return f"Only if {self.when.describe()}:"


class Choose(Choice):
    """The player picks a branch by name. One with nothing to act on is left out."""

    word = "choose"
    example = "choose: {risk: [flip], stop: []}"
    may_change = Reads.NOTHING

    between: dict[str, Steps] = param.branches("The steps of each branch.")

    def moves(self, state: State) -> tuple[str, ...]:
        moves: tuple[str, ...] = ()
        for name, steps in self.between.items():
            if steps.possible(state):
                moves += (name,)
        return moves

    def all_moves(self, sides: int) -> list[str]:
        return list(self.between)

    def play(self, state: State, move: str) -> Block:
        state.announce(move)
        return self.between[move]

    def question(self, state: State) -> str:
        branches = self.moves(state) or self.between  # an onlooker may know of none that is open
        return f"Choose: {listed([*map(english.spoken, branches)], 'or')}"

    def describe(self) -> str:
        return "Choose one:"

    def sections(self) -> list[tuple[str, Steps]]:
        branches = self.between.items()
        return [(f"{english.spoken(name).capitalize()}:", steps) for name, steps in branches]


class PlayAgain(Step):
    """The same player also takes the next turn."""

    word = example = "play_again"
    may_change = Reads.NOTHING

    def run(self, state: State) -> None:
        state.play_again()

    def describe(self) -> str:
        who = "The current player takes" if self.is_out_of_turn else "Take"
        return f"{who} another turn after this one."


class EndTurn(Step):
    """Skips the rest of the turn, and of the ability that it is in."""

    word = example = "end_turn"
    jumps_out_of = "turn"
    may_change = Reads.NOTHING

    def run(self, state: State) -> Block:
        return self.end_of_turn

    def describe(self) -> str:
        return "The current turn ends." if self.is_out_of_turn else "Your turn ends."


class EndRound(Step):
    """Ends the round at once. Its scoring follows."""

    word = example = "end_round"
    jumps_out_of = "round"

    def prepare(self) -> None:
        if self.end_of_round is None:
            raise ValueError("'end_round' needs a 'round', and this game has none.")

    def run(self, state: State) -> Block | None:
        return self.end_of_round

    def describe(self) -> str:
        return "The round ends."


ALL = (Do, Run, Repeat, EachTile, OnlyIf, Choose, PlayAgain, EndTurn, EndRound)
