"""What a bot remembers: a belief, fed by events alone, that can be made to forget."""

from collections.abc import Sequence
from math import inf
from operator import index
from typing import TypeVar

from facedown.plugin import SHOWING, Belief, Chance, Json, Rules

T = TypeVar("T")

_CLUES_FOR_A_TILE = 4


class Memory:
    """Keeps `capacity` hidden tiles from turn to turn, and loses each with the chance `fading`."""

    def __init__(self, rules: Rules, capacity: float, fading: float, chance: Chance) -> None:
        self._rules, self._chance = rules, chance
        self._capacity, self._fading = capacity, fading
        self._belief: Belief | None = None
        self._sides = self._side = 0
        self._unread: list[Json] = []  # a belief needs the number of sides, which a sight brings

    def observe(self, events: Sequence[Json]) -> None:
        """Take in events."""
        if self._belief is None:
            self._unread += events
            return
        start = 0
        for end, event in enumerate(events if self._fading or self._capacity < inf else ()):
            if event["kind"] == "turn_began":
                self._belief.observe(events[start:end])
                self._fade(self._belief)
                start = end
        self._belief.observe(events[start:])

    def belief(self, sides: int, side: int) -> Belief:
        """What is left of all that `side` witnessed."""
        if self._belief is None:
            self._belief, self._sides, self._side = Belief(self._rules, sides), sides, side
            unread, self._unread = self._unread, []
            self.observe(unread)
        return self._belief

    def save(self) -> Json:
        """Everything, as JSON."""
        belief = self._belief and self._belief.to_json()
        sides, side = self._sides, self._side
        return {"belief": belief, "unread": self._unread[:], "sides": sides, "side": side}

    def load(self, saved: Json) -> None:
        """Take back what `save` returned."""
        self._sides, self._unread, self._belief = index(saved["sides"]), [], None
        if saved["belief"] is None:  # damage is to show now
            Belief(self._rules, self._rules.players.most).observe(saved["unread"])
        else:
            self._side = range(self._sides)[saved["side"]]
            self._belief = Belief(self._rules, self._sides)
            self._belief.load(saved["belief"])
        self.observe(saved["unread"])

    def _fade(self, belief: Belief) -> None:
        own = self._rules.kit.layout(self._sides).private_to[self._side]
        witnesses = belief.witnesses
        hidden = [c for c in belief.faces if witnesses.get(c) != SHOWING and not own >> c & 1]
        for cell in self._lost(hidden, self._capacity):
            del belief.faces[cell]
        # "No more than three of these" comes often and says little, so it makes room first.
        clues = sorted(belief.clues, key=lambda clue: _is_telling(*belief.clues[clue]))
        blurred: set[int] = set()
        for clue in self._lost(clues, self._capacity * _CLUES_FOR_A_TILE):
            least, most = belief.clues.pop(clue)
            blurred |= clue[0] if least == most > 0 else set()
        # One that a secret value hangs on is needed to imagine that value at all.
        scenes = [scene for scene in belief.scenes if not scene.links]
        lost = self._lost(scenes, self._capacity)
        for scene in scenes:
            # A lost count would have to be worked out from its scene again, for every deal.
            is_blurred = any(scene.trail.cells[tile] in blurred for tile in scene.tiles)
            if scene in lost or (is_blurred and not scene.trail.taken):
                belief.scenes.remove(scene)

    def _lost(self, oldest_first: list[T], capacity: float) -> list[T]:
        """What fades, and then what has no room."""
        kept: list[T] = []
        faded: list[T] = []
        for each in oldest_first:
            fades = self._fading and self._chance.below(1000) < self._fading * 1000
            (faded if fades else kept).append(each)
        return faded + kept[: len(kept) - int(min(capacity, len(kept)))]


def _is_telling(least: int, most: int) -> bool:
    return least > 0 or most == 0
