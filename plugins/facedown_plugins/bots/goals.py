"""What there is to play for, read from a ruleset's endings and from nothing else."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

from facedown.plugin import EMPTY, UNKNOWN, Chance, Kit, Reads, RuleError, State, suppose

# In units of one step toward an ending, such as one pair.
_ARRIVING = 3.0
_RANKED_BESIDE_A_RACE = 0.3
_TIE_BREAK = 0.1


def _likeness(kit: Kit) -> tuple[list[str], int]:
    """Tiles go by art, unless no two share one: then by the trait with the smallest groups."""
    deck = [kit.tiles[face] for face in kit.deal.deck]
    groupings = []
    if deck and len({tile.art for tile in deck}) == len(deck) and not (kit.stacks or kit.dice):
        for trait in dict.fromkeys(("type", *(trait for tile in deck for trait in tile.traits))):
            groupings.append((min(Counter(tile.trait(trait) for tile in deck).values()), trait))
    size, trait = min((each for each in groupings if each[0] > 1), default=(kit.deal.alike, "art"))
    return [str(tile.trait(trait)) for tile in kit.tiles], size


class Goals:
    """Scores each side's progress. Answers are cached, as a search asks the same ones often."""

    def __init__(self, state: State) -> None:
        sides, endings = range(len(state.seats)), state.rules.endings
        unranked = [ending for ending in endings if not ending.verdict.ranking()]
        winners = {ending.id: set(ending.verdict.winners(state, [0])) for ending in unranked}
        self.together = len(sides) == 1 or (
            len(unranked) == len(endings)
            and all(len(won) in (0, len(sides)) for won in winners.values())
        )
        """Whether all sides win or lose as one."""
        self._races = [
            (ending.when, 1.0 if 0 in winners[ending.id] else -1.0) for ending in unranked
        ]
        if not all(winners.values()):  # all can lose, so any ending that has a winner is welcome
            self._races += [(ending.when, 0.5) for ending in endings if ending.verdict.ranking()]
        racing = any(len(won) not in (0, len(sides)) for won in winners.values())
        weight = _RANKED_BESIDE_A_RACE if racing else 1.0
        self._ranked = [
            (measure, sign * weight * _TIE_BREAK**place)
            for ending in endings
            for place, (measure, sign) in enumerate(ending.verdict.ranking())
        ]
        self.arts, self.alike = _likeness(state.rules.kit)
        """What makes faces alike, and how many alike are collected together."""
        self._standings: dict[Hashable, float] = {}
        self._wants: dict[Hashable, dict[str, float]] = {}
        self._gains: dict[tuple[int, int], float] = {}
        layout, self._blank = state.layout, State(state.rules, state.seats, Chance(0))
        for stack in layout.stacks:
            self._blank = suppose(self._blank, stack, [UNKNOWN])
        cleared = suppose(self._blank, layout.grid, [EMPTY, *[UNKNOWN] * layout.grid.size])
        self._blank = suppose(self._blank, layout.grid, [UNKNOWN] * layout.grid.size)
        self.clearing = self._measure(cleared, 0) - self._measure(self._blank, 0)
        """What it is worth that the grid has one tile less."""
        reads = [when.reads for when, _ in self._races] + [m.reads for m, _ in self._ranked]
        beyond_the_key = Reads.FACES | Reads.MARKERS | Reads.VARIABLES
        self._is_cached = not (
            state.layout.declared or any(each & beyond_the_key for each in reads)
        )

    def standing(self, state: State, side: int) -> float:
        """How well `side` is doing, by its distance from each ending and the ranked measures."""
        if not self._is_cached:
            return self._measure(state, side)
        key = (
            side, state.areas, state.active[side], state.filled.bit_count(), state.turns_done,
            state.order, state.rounds,
            *map(len, state.stacks), *state.tracks.values(), *state.side_tracks[side].values(),
        )  # fmt: skip
        if key not in self._standings:
            self._standings[key] = self._measure(state, side)
        return self._standings[key]

    def gain(self, face: int, copies: int = 1) -> float:
        """What some copies of a face are worth in an empty area."""
        if (face, copies) not in self._gains:
            self._gains[face, copies] = self._with(self._blank, 0, (face,) * copies)
        return self._gains[face, copies]

    def wants(self, state: State, side: int) -> dict[str, float]:
        """The arts that are worth more to `side` for what it holds already, and by how much."""
        key = (side, state.areas if self.together else state.areas[side])
        if key not in self._wants:
            tiles = state.rules.kit.tiles
            held = {tiles[face].art: face for face in state.areas[side] if face >= 0}
            now = self._measure(state, side)
            extra = {
                art: self._with(state, side, (face,), now) - self.gain(face)
                for art, face in held.items()
            }
            self._wants[key] = {art: worth for art, worth in extra.items() if abs(worth) > 1e-9}
        return self._wants[key]

    def forget(self) -> None:
        """Drop what the next move is unlikely to ask for again."""
        self._standings.clear()
        self._wants.clear()

    def _with(
        self, state: State, side: int, faces: tuple[int, ...], now: float | None = None
    ) -> float:
        now = self._measure(state, side) if now is None else now
        held = state.areas[side] + faces
        richer = suppose(state, state.layout.areas[side], held, ~state.hidden[side])
        return self._measure(richer, side) - now

    def _measure(self, state: State, side: int) -> float:
        total = 0.0
        with suppress(RuleError):  # such as an average of nothing, so far
            for when, sign in self._races:
                distance = when.distance(state, side)
                total += sign * (-distance if distance else _ARRIVING)
            for measure, weight in self._ranked:
                total += weight * measure.value(state, side)
        return total
