"""The moments that went by while somebody was not there."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from facedown.engine.errors import SaveError
from facedown.presenting.stage import Moment, Stage
from facedown.table.table import Table


class Progress(NamedTuple):
    """How far somebody has watched: all before `move`, and some moments of it. 0 is the set-up."""

    move: int
    moments: int = 0

    @classmethod
    def up_to_date(cls, table: Table) -> "Progress":
        """That of somebody who has seen every move so far."""
        return cls(len(table.moves) + 1)


def numbered(moments: Sequence[Moment], move: int) -> list[tuple[Progress, Moment]]:
    """A move's moments, each with the progress of somebody who has just seen it."""
    return [(Progress(move, count), moment) for count, moment in enumerate(moments, 1)]


def missed_moments(
    table: Table, people: Sequence[int], seen: Progress, nameless: Container[str] = ()
) -> list[tuple[Progress, Moment]]:
    """What these people have yet to see. Whoever made a move has seen all that came before it."""
    if seen >= Progress.up_to_date(table):
        return []
    try:
        replay = table.rewound()
    except SaveError:
        return []
    for move in table.moves[: max(seen.move - 1, 0)]:
        replay.play(move)
    stage = Stage(replay, people, nameless)
    missed = [] if seen.move else numbered(stage.latest(), 0)
    for move in table.moves[len(replay.moves) :]:
        stage.now()
        if replay.seat in people:
            missed = []
        replay.play(move)
        missed += numbered(stage.latest(), len(replay.moves))
    return [(progress, moment) for progress, moment in missed if progress > seen]
