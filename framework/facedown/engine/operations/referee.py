"""The operations that look at hidden tiles, and tell everyone what they find."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from facedown.engine.errors import RuleError
from facedown.engine.grid import bits
from facedown.engine.history import EVERYONE, NOBODY, Clue
from facedown.engine.operations.flow import begin_pass
from facedown.engine.operations.looking import IN_PRIVATE, looking_as, note_unshown
from facedown.engine.operations.rehearsal import Rehearsal
from facedown.engine.operations.scenes import UNMARKED, may_begin_a_scene
from facedown.engine.operations.tiles import mix_up, report_shuffle
from facedown.engine.position import REFEREEING, Position
from facedown.engine.program import LOOKED, Block, Reads

T = TypeVar("T")

MAX_SHUFFLES = 10_000


def begin_refereeing(self: Position, again: Block) -> None:
    """Until `end_pass`, steps see every tile. Nobody learns more than what they then do."""
    begin_pass(self, again, IN_PRIVATE)


def consult(self: Position, cells: int) -> dict[int, int]:
    """By cell: the true faces. All that the step remembers is nobody's to know until it `tell`s."""
    cells &= self.occupied
    if self.scene is None:
        may_begin_a_scene(self)
    elif type(self.scene) is Rehearsal:
        self.scene.look(self, cells)
    self.privy, self.changed = NOBODY, self.changed | LOOKED
    self.consulted |= cells & ~self.showing
    end = cells.bit_length()
    start = end - cells.bit_count()
    if cells >> start << start == cells:  # a whole pile, or one tile
        return dict(enumerate(self._faces[start:end], start))
    return {cell: self._faces[cell] for cell in bits(cells)}


def tell(self: Position, clues: Iterable[Clue], text: str = "") -> None:
    """Announce what a look at hidden tiles showed: to bots in clues, to people in text.

    With no text nobody is told. Then the clues only help a bot to see what the sequel gives away.
    """
    self.privy = EVERYONE
    self.changed |= Reads.VARIABLES
    if type(self.scene) is Rehearsal:
        self.scene.answer(self, _on_hidden_tiles(self, clues := [*clues]), is_in_full=True)
    if text or self.scene is UNMARKED:  # a search takes it that the sequel gives it all away
        was_open, self.aware = self.aware == EVERYONE, EVERYONE
        self.log.append(
            ("told", EVERYONE, self.side, text, _on_hidden_tiles(self, clues) * was_open)
        )
    else:
        note_unshown(self, NOBODY)


def _on_hidden_tiles(state: Position, clues: Iterable[Clue]) -> tuple[Clue, ...]:
    in_view = state.showing & ~(state.laid_open | state.layout.offscreen)
    return tuple([clue for clue in clues if clue.cells & ~in_view])


def draw_lots(self: Position, items: list[T]) -> list[T]:
    """Some things in a random order, of which nobody is told."""
    note_unshown(self, NOBODY)
    return self.chance.shuffle(items)


def shuffle_until(self: Position, cells: int, holds: Callable[[], bool], again: Block) -> None:
    """Shuffle so that `holds`, which sees every tile, is true; each such order is as likely.

    The step that `again` belongs to must have a method `is_met(state)` that tests the same.
    """
    cells &= self.occupied & ~self.showing
    with looking_as(self, REFEREEING):
        for _ in range(MAX_SHUFFLES):
            mix_up(self, cells)
            if holds():
                break
        else:
            raise RuleError(f"None of {MAX_SHUFFLES:,} shuffles met this condition for every side.")
    report_shuffle(self, cells)
    variables = {name: v for name, v in self._variables.items() if name not in self.secrets}
    pieces = {"markers": dict(self.markers), "variables": variables, "showing": self.showing}
    in_play = self.occupied & ~self.layout.out.cells
    self.log.append(("assured", EVERYONE, self.side, in_play, again.entry.path, pieces))
