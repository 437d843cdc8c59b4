"""All that a seat has witnessed, which is made into a belief only when somebody asks."""

from __future__ import annotations

from facedown.engine.history import first_index
from facedown.engine.imagining.belief import Belief
from facedown.engine.knowledge.redaction import events_of, witnessed_records
from facedown.engine.state import State


class Recollection:
    """Some records, less what is secret from the seat, on top of the earlier ones."""

    __slots__ = ("_belief", "_earlier", "_from_the_deal", "_occupied", "_records", "end")

    def __init__(self, state: State, seat: int | None, earlier: Recollection | None) -> None:
        start = earlier.end if earlier else first_index(state.past)
        self._earlier, self._records = earlier, witnessed_records(state, seat, start)
        self._occupied = state.occupied
        self._from_the_deal = state.dealt_as_usual and start == 0
        self._belief: Belief | None = None
        self.end: int = start + len(self._records)

    def belief(self, known: State) -> Belief:
        """What follows from the records. It is shared, so copy it to change it."""
        unread = [self]
        while unread[-1]._belief is None and unread[-1]._earlier:
            unread.append(unread[-1]._earlier)
        oldest = unread[-1]
        if oldest._belief is None:
            belief = Belief(known.rules, len(known.seats), oldest._from_the_deal)
        else:
            belief = oldest._belief.copy()
            unread.pop()
        for each in reversed(unread):
            belief.observe(events_of(known, each._records, each._occupied))
        self._belief, self._earlier = belief, None
        return belief
