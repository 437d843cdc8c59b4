"""Measures that work a number out from others."""

from math import prod

from facedown.plugin import Measure, Number, Reads, State, param, tidy


class Plus(Measure):
    """The sum of numbers, held within a million billion either way."""

    word = "plus"
    example = "plus: [pairs, active_abilities]"
    reads = Reads.NOTHING

    numbers: list[Measure] = param.numbers("The numbers.")

    def value(self, state: State, side: int) -> Number:
        return tidy(sum(number.value(state, side) for number in self.numbers))

    def describe(self) -> str:
        return f" {self.word} ".join(number.describe() for number in self.numbers)


class Minus(Plus):
    """The first number, less the others."""

    word = "minus"
    example = "minus: [tiles, pairs]"

    def value(self, state: State, side: int) -> Number:
        first, *others = (number.value(state, side) for number in self.numbers)
        return tidy(first - sum(others))


class Times(Plus):
    """The product of numbers, held within a billion either way."""

    word = "times"
    example = "times: [pairs, 2]"

    def value(self, state: State, side: int) -> Number:
        product = prod(number.value(state, side) for number in self.numbers)
        return tidy(max(-(10**9), min(product, 10**9)))


ALL = (Plus, Minus, Times)
