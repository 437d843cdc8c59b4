"""The operations that decide who acts, and those that keep a step's place."""

from typing import Any

from facedown.engine.position import Frame, Position
from facedown.engine.program import Block, Reads


def keep(self: Position, memo: Any) -> None:
    """Keep public JSON as `memo` while a choice asks again. No ability is offered meanwhile."""
    self.memo = memo


def hand_to(self: Position, side: int) -> None:
    """Let another side act, until it is handed back or the ability or turn ends."""
    self.side = side
    self.changed |= Reads.FACES  # it may see other tiles


def play_again(self: Position) -> None:
    """Give the next turn to the same player."""
    self.extra_turn = True


def end_pass(self: Position, again: Block) -> Frame | None:
    """For a looping step: close its last pass and return that frame, or None before the first."""
    if not self.frames or self.frames[-1].slot or self.frames[-1].back is not again.entry:
        return None
    frame, self.frames = self.frames[-1], self.frames[:-1]
    return frame


def begin_pass(self: Position, again: Block, memo: Any = None, cells: int = 0) -> None:
    """For a looping step: keep public JSON, some tiles and the acting side until `end_pass`."""
    self.frames += (Frame("", again.entry, memo, self.side, cells),)
