"""An outside plugin: a step, a win condition and a set."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from facedown.plugin import Measure, State, Step, WinCondition, hookimpl, param


class Slide(Step):
    """Tiles slide down their columns into the gaps, and stay as they lie."""

    word = example = "slide"

    def run(self, state: State) -> None:
        grid = self.kit.grid
        for cell in reversed(range(grid.size)):
            movable = state.filled & ~state.locked & grid.column(cell) & (1 << cell) - 1
            if movable and not state.filled >> cell & 1:
                source = movable.bit_length() - 1
                state.move_tile(source, cell, state.is_face_up(source))


class Closest(WinCondition):
    """The side whose measure is closest to a target wins."""

    word = "closest"
    example = "closest: {of: pairs, to: 3}"

    of: Measure = param.number("The measure.")
    to: int = param.integer("The target.")

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        misses = [abs(self.of.value(state, side) - self.to) for side in range(len(state.seats))]
        return [side for side, miss in enumerate(misses) if miss == min(misses)]

    def describe(self) -> str:
        return f"The side closest to {self.to} {self.of.describe()} wins."


@hookimpl
def facedown_steps() -> Iterable[type[Step]]:
    return [Slide]


@hookimpl
def facedown_win_conditions() -> Iterable[type[WinCondition]]:
    return [Closest]


@hookimpl
def facedown_sets() -> Iterable[Path]:
    return [Path(__file__).parent / "sets"]
