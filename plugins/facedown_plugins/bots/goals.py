"""What there is to play for, read from a ruleset's endings and from nothing else."""

from facedown.plugin import Reads, RuleError, State, Yardstick, aims_of

# In units of one step toward an ending, such as one pair.
_RANKED_BESIDE_A_RACE = 0.3
_TIE_BREAK = 0.1
_NO_SCORE = 20
_MOST_CACHED = 500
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
        races = [aim.race for aim in unranked if aim.is_personal or aim not in divisive]
        terms, self._sprints = [*races], [race for race in races if race.weight < 0]
        for aim in aims:
            for place, ranked in enumerate(aim.ranking):
                scale = (_RANKED_BESIDE_A_RACE if divisive else 1) * _TIE_BREAK**place
                terms.append(ranked._replace(weight=ranked.weight * scale))
            # Where all can lose, any ending that has a winner is welcome.
            if aim.ranking and not all(each.winners for each in unranked):
                terms.append(aim.nearness._replace(weight=-0.5))
        self._terms = terms
        are_plain = not start.layout.declared  # else `reads` does not tell the zones apart
        self._by_areas = [t for t in terms if are_plain and not t.reads & _BEYOND_THE_AREAS]
        self._others = [term for term in terms if term not in self._by_areas]
        first, last = start.layout.areas[0], start.layout.areas[-1]
        self.areas = slice(first.first, last.first + last.size)
        """The cells of all sides' areas."""
        self._cached: dict[tuple[int, ...], tuple[list[float], list[bool]]] = {}

    def standings(self, state: State, areas: tuple[int, ...]) -> list[float]:
        """By side; more is better. `areas` are the faces in `self.areas`."""
        cached, others = self._of_areas(state, areas)[0], self._others
        return [cached[side] + _sum(others, state, side) for side in self._sides]

    def standing(self, state: State, side: int) -> float:
        """One side's, worked out afresh."""
        return _sum(self._terms, state, side)

    def is_about_to_win(self, state: State, side: int, areas: tuple[int, ...]) -> bool:
        """Whether one more step in its area would bring an ending that `side` wins."""
        return self._of_areas(state, areas)[1][side]

    def _of_areas(self, state: State, areas: tuple[int, ...]) -> tuple[list[float], list[bool]]:
        found = self._cached.get(areas)
        if found is None:
            if len(self._cached) > _MOST_CACHED:
                self._cached.clear()
            totals, are_close = [], []
            for side in self._sides:
                values = [(term, _sum([term], state, side)) for term in self._by_areas]
                totals.append(sum([value for _, value in values]))
                are_close.append(any(v >= -1 for term, v in values if term in self._sprints))
            found = self._cached[areas] = totals, are_close
        return found


def _sum(terms: list[Yardstick], state: State, side: int) -> float:
    total = 0.0
    for term in terms:  # a side without a value must not pass for the one with the lowest
        try:
            total += term.of(state, side, _NO_SCORE * term.weight if term.weight < 0 else 0)
        except RuleError:
            pass
    return total
