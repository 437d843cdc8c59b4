"""The operations that look at hidden tiles, and tell everyone what they find."""

from collections.abc import Callable, Iterable

from facedown.engine.errors import RuleError
from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE, NOBODY, Clue
from facedown.engine.looking import looking_as
from facedown.engine.position import REFEREEING, Position
from facedown.engine.program import LOOKED, Block, Reads
from facedown.engine.tile_operations import decided, mix_up, report_shuffle

MAX_SHUFFLES = 10_000


def consult(self: Position, cells: int) -> dict[int, int]:
    """By cell: the true faces. All that the step remembers is nobody's to know until it `tell`s."""
    self.privy, self.changed = NOBODY, self.changed | LOOKED
    self.consulted |= cells & self.occupied & ~self.showing
    faces, found = self._faces, {}
    for cell in bits(cells & self.occupied):
        found[cell] = faces[cell] if faces[cell] >= 0 else decided(self, cell)
    return found


def tell(self: Position, clues: Iterable[Clue], text: str = "") -> None:
    """Announce what a look at hidden tiles showed: to bots in clues, to people in text."""
    self.privy = EVERYONE
    self.changed |= Reads.VARIABLES
    hidden = tuple([clue for clue in clues if clue.cells & ~self.showing])
    self.log.append(("told", EVERYONE, self.side, text, hidden))


def shuffle_until(self: Position, cells: int, holds: Callable[[], bool], again: Block) -> None:
    """Shuffle so that `holds`, which sees every tile, is true; each such order is as likely.

    The step that `again` belongs to must have a method `is_met(state)` that tests the same.
    """
    cells &= self.occupied & ~self.showing
    with looking_as(self, REFEREEING):
        for _ in range(MAX_SHUFFLES):
            mix_up(self, cells)
            if self.is_sketch or holds():
                break
        else:
            raise RuleError(f"None of {MAX_SHUFFLES:,} shuffles met this condition for every side.")
    report_shuffle(self, cells)
    variables = {name: v for name, v in self._variables.items() if name not in self.secrets}
    pieces = {"markers": dict(self.markers), "variables": variables, "showing": self.showing}
    in_play = self.occupied & ~self.layout.out.cells
    self.log.append(("assured", EVERYONE, self.side, in_play, again.entry.path, pieces))
