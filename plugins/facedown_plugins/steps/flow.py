"""Steps that group, repeat and branch."""

from facedown.plugin import (
    Block,
    Choice,
    Condition,
    Group,
    Measure,
    State,
    Step,
    Steps,
    listed,
    param,
)


class Do(Group):
    """Groups steps, so that one `if` or `id` covers them all."""

    word = "do"
    example = "do: [collect: $flipped, play_again]"

    steps: Steps = param.steps("The steps.", [])

    def describe(self) -> str:
        return ""


class Run(Do):
    """Runs one of the ruleset's `routines`."""

    word = "run"
    example = "run: tidy-up"

    steps: Steps = param.routine("The routine's name.")


class Repeat(Step):
    """Runs steps a number of times, or while a condition holds, whichever ends first."""

    word = "repeat"
    example = "repeat: {times: 2, do: [flip]}"

    do: Steps = param.steps("The steps.", loops=True)
    times: Measure | None = param.number("At most this often.", None)
    while_: Condition | None = param.condition("Checked before each pass.", None)

    def prepare(self) -> None:
        if not (self.times or self.while_):
            raise ValueError("'repeat' needs 'times' or 'while'.")
        self.do.counted = self.times is not None

    def run(self, state: State) -> Block | None:
        last = state.end_pass(self.again)
        passes = last.memo if last else 0
        more = (self.times is None or passes + 1 <= self.times.value(state, state.side)) and (
            self.while_ is None or self.while_.holds(state, state.side)
        )
        if not more:
            return None
        state.begin_pass(self.again, passes + 1)
        return self.do

    def describe(self) -> str:
        times = f" {self.times.describe()} times" if self.times else ""
        return f"Repeat{times}{f' while {self.while_.describe()}' if self.while_ else ''}:"


class Choose(Choice):
    """The player picks a branch by name. One with nothing to act on is left out."""

    word = "choose"
    example = "choose: {risk: [flip], stop: []}"

    between: dict[str, Steps] = param.branches("The steps of each branch.")

    def moves(self, state: State) -> tuple[str, ...]:
        return tuple(name for name, steps in self.between.items() if steps.possible(state))

    def all_moves(self, sides: int) -> list[str]:
        return list(self.between)

    def play(self, state: State, move: str) -> Block:
        state.announce(move)
        return self.between[move]

    def question(self, state: State) -> str:
        return f"Choose {listed(self.moves(state), 'or')}"

    def describe(self) -> str:
        return "Choose one:"

    def sections(self) -> list[tuple[str, Steps]]:
        return [(f"{name.capitalize()}:", steps) for name, steps in self.between.items()]


class PlayAgain(Step):
    """The same player also takes the next turn."""

    word = example = "play_again"

    def run(self, state: State) -> None:
        state.play_again()

    def describe(self) -> str:
        return "You take another turn after this one."


class EndTurn(Step):
    """Skips the rest of the turn, and of the ability that it is in."""

    word = example = "end_turn"

    def run(self, state: State) -> Block:
        return self.end_of_turn

    def describe(self) -> str:
        return "Your turn ends at once."


ALL = (Do, Run, Repeat, Choose, PlayAgain, EndTurn)
