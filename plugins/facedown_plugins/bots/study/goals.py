"""What there is to play for, read from a ruleset's endings and from nothing else."""

from functools import reduce
from operator import or_

from facedown.plugin import Node, Reads, Region, RuleError, State, Yardstick, aims_of, suppose
from facedown_plugins.bots import weights
from facedown_plugins.conditions import distance_to_any

_MOST_CACHED, _MOST_TRIED = 500, 64
_BEYOND_THE_AREAS = Reads.EVERYTHING & ~(Reads.AREAS | Reads.SIDE)


class Goals:
    """Scores each side's progress: its distance from each ending, and the ranked measures."""

    def __init__(self, start: State, has_losers: bool) -> None:
        """`has_losers` says that some sides were seen to win while others lost."""
        self._sides, aims = range(len(start.seats)), aims_of(start)
        unranked = [aim for aim in aims if not aim.ranking]
        divisive = [aim for aim in unranked if len(aim.winners) not in (0, len(self._sides))]
        self.together = len(self._sides) == 1 or not (
            len(unranked) < len(aims) or divisive or has_losers
        )
        """Whether all sides win or lose as one."""
        # What comes nearer for all alike, though they do not fare alike, is nobody's progress.
        races = [aim for aim in unranked if aim.is_personal or aim not in divisive]
        wins = [aim for aim in races if aim in divisive and aim.race.weight < 0]
        terms = [aim.race for aim in races if aim not in wins]
        terms += [_any_of([aim.race for aim in wins])] if wins else []
        for aim in aims:
            for place, ranked in enumerate(aim.ranking):
                scale = (weights.RANKED_BESIDE_A_RACE if divisive else 1) * weights.TIE_BREAK**place
                terms.append(ranked._replace(weight=ranked.weight * scale))
            # Where all can lose, any ending that has a winner is welcome.
            if aim.ranking and not all(each.winners for each in unranked):
                terms.append(aim.nearness._replace(weight=-weights.WELCOME_END))
        self._terms = terms
        are_plain = not start.layout.declared  # else `reads` does not tell the zones apart
        self._by_collections = [t for t in terms if are_plain and not t.reads & _BEYOND_THE_AREAS]
        self._others = [term for term in terms if term not in self._by_collections]
        self.collections = self._collections(start)
        """By side: the pile or hand in which it gathers the tiles that count for it."""
        first, last = self.collections[0], self.collections[-1]
        self._collected = slice(first.first, last.first + last.size)
        self._cached: dict[tuple[int, ...], list[float]] = {}

    def _collections(self, start: State) -> list[Region]:
        """The first such zone that it pays to fill, or else the first."""
        own = [r for r in start.layout.regions if r.owner == 0 and not r.board]
        tiles = sorted(start.deal.deck)[:_MOST_TRIED]

        def pays(region: Region) -> bool:
            full, empty = (suppose(start, region, faces, -1) for faces in (tiles, []))
            return self.standing(full, 0) > self.standing(empty, 0)

        return start.layout.of_zone(next(filter(pays, own), own[0]).zone.name)

    def collected(self, node: Node) -> tuple[int, ...]:
        """The faces in all cells of the `collections`."""
        return tuple(node.faces[self._collected])

    def standings(self, state: State, collected: tuple[int, ...]) -> list[float]:
        """By side; more is better."""
        cached, others = self._of_collections(state, collected), self._others
        return [cached[side] + _sum(others, state, side) for side in self._sides]

    def standing(self, state: State, side: int) -> float:
        """One side's, worked out afresh."""
        return _sum(self._terms, state, side)

    def _of_collections(self, state: State, collected: tuple[int, ...]) -> list[float]:
        found = self._cached.get(collected)
        if found is None:
            if len(self._cached) > _MOST_CACHED:
                self._cached.clear()
            found = [_sum(self._by_collections, state, side) for side in self._sides]
            self._cached[collected] = found
        return found


def _any_of(races: list[Yardstick]) -> Yardstick:
    """Of several ways to win, it pays to go on with the one that is furthest on."""
    if len(races) == 1:
        return races[0]

    def distance(state: State, side: int) -> float:
        return distance_to_any([race.measure(state, side) for race in races])

    return Yardstick(distance, -1.0, reduce(or_, [race.reads for race in races]))


def _sum(terms: list[Yardstick], state: State, side: int) -> float:
    total = 0.0
    for term in terms:
        try:
            total += term.of(state, side, weights.NO_SCORE * term.weight if term.weight < 0 else 0)
        except RuleError:
            pass
    return total
