"""What `[]` gives to a variable of each kind: what it holds before it is set."""

from facedown.engine.program import Reads
from facedown.engine.state import State
from facedown.language.forms import Constant
from facedown.language.sides import Sides
from facedown.language.words import Selector, Word

NO_TILES = "no tiles"


class _NoCells(Selector):
    reads = Reads.NOTHING

    def select(self, state: State, among: int) -> int:
        return 0

    def describe(self) -> str:
        return "nowhere"

    def describe_whole(self, as_subject: bool = False) -> str:
        return NO_TILES


class _NoSides(Sides):
    def get(self, state: State) -> list[int]:
        return []

    def describe(self) -> str:
        return "nobody"


class _NoName(Word):
    reads = Reads.NOTHING

    def get(self, state: State) -> None:
        return None

    def could_be(self) -> list[str]:
        return []

    def describe(self) -> str:
        return "nothing"


def empty(kind: str) -> Word:
    """The empty value of a kind."""
    if kind == "number":
        return Constant(0)
    return _NoCells() if kind == "cells" else _NoSides() if kind == "side" else _NoName()
