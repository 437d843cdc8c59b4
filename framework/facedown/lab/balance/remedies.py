"""Tries nearby values of the options, for the one that brings some win rates nearest to an aim."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from facedown.lab.balance.evidence import Key
from facedown.lab.balance.findings import BalanceFigure, Finding, Verdict
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.trial_design import ADULT, Change, Trial
from facedown.lab.estimates import FEWEST_GAMES, Estimate, counted, percent
from facedown.loading.building.options import Option
from facedown.loading.ruleset import compiled_of
from facedown.text.lists import listed

_FIRST_LOOK, _FULL_LOOK = 20, 300  # games, for every value and for those that may be the best
_WORTH_A_LOOK = 0.03  # by which a value may still beat the best
_SMALLEST_REACH = 4
_FAR_OFF = 0.1  # from the aim. If the best value is, one step further out is tried.


class _Try:
    """One value of one option, or with no `change` the game as it is."""

    def __init__(self, inquiry: Inquiry, trial: Trial, keys: Sequence[Key], aim: float) -> None:
        self.trial, self.change, self.evidence = trial, trial.change, inquiry.of(trial)
        self.rates = [Estimate.rate(self.evidence.mean(*key)) for key in keys]
        self.worst = max(range(len(keys)), key=lambda n: round(abs(self.rates[n].value - aim), 6))
        self.is_over = self.rates[0].value > aim
        self.miss = abs(self.rates[self.worst].value - aim)
        self.miss_at_best = max(max(rate.low - aim, aim - rate.high) for rate in self.rates)

    def spoils(self, present: "_Try") -> bool:
        """A game that does not end, or ends in ties, is fair to no purpose."""
        own, usual = self.evidence, present.evidence
        if own.games < FEWEST_GAMES:
            return bool(own.count("broken off"))
        return any(
            own.count(key) * usual.games < part * usual.count(key) * own.games
            for key, part in (("finished", 0.8), ("split", 0.5))
        )


def remedy(
    inquiry: Inquiry, players: int, winners: dict[str, Key], aim: float
) -> Iterator[Finding]:
    """`winners` has the words and the key for each rate. Nothing if no option can be changed.

    All values are played on the same deals, and one that has fallen behind is played no further.
    """

    def tried(change: Change | None) -> _Try:
        return _Try(inquiry, Trial(players, ADULT, change=change), [*winners.values()], aim)

    def can_be_played(changes: Sequence[Change]) -> list[_Try]:
        return [tried(each) for each in dict.fromkeys(changes) if inquiry.allows(each, players)]

    options, present = compiled_of(inquiry.ruleset).options, tried(None)
    nearby = _nearby(options, 1)
    nearby += [t.change for t in inquiry.evidence if t.change and t.players == players]
    if not (tries := can_be_played(nearby)):
        return
    sound = [present, *(each for each in tries if not each.spoils(present))]
    new = [each for each in sound if each.evidence.games < _FIRST_LOOK]
    best = min((each for each in sound if each not in new), key=lambda t: t.miss, default=present)
    new = new or can_be_played(_between(best, [present, *tries], options))
    if not new and best.miss_at_best > _FAR_OFF:
        further = can_be_played(_nearby(options, 2))
        new = [each for each in further if not each.evidence.games]
    rivals = [t for t in sound if t is best or t.miss_at_best + _WORTH_A_LOOK < best.miss]
    asks = [each.trial for each in new or rivals if each.evidence.games < _FULL_LOOK]

    who, rate = [*winners][best.worst], best.rates[best.worst]
    result = f"{who} {rate} of {counted(rate.games, 'game')}"
    names = listed([*dict.fromkeys(each.change[0] for each in tries if each.change)], "or")
    goal = "fairer" if len(winners) > 1 else f"nearer to {percent(aim)}"
    gap = best.rates[present.worst] - present.rates[present.worst]
    verdict, figures = Verdict.UNSURE if asks else Verdict.NOTE, [BalanceFigure(who, rate, aim)]
    is_promising = bool(asks) and not gap.low <= 0 <= gap.high
    if best.change and (is_promising or gap.is_no_fluke(0, len(tries))):
        text = (
            f"With {spelt(best.change)}, {result}. No other nearby value of {names} is {goal}"
            f"{' so far' * bool(asks)}."
        )
        yield Finding("remedy", verdict, text, figures, players, asks, best.change)
    else:
        text = f"No nearby value of {names} is shown to be {goal}{' so far' * bool(asks)}."
        yield Finding("no-remedy", verdict, text, about=players, asks=asks)


def spelt(change: Change) -> str:
    """As it is typed."""
    name, value = change
    return f"--set {name}={str(value).lower()}"


def _nearby(options: dict[str, Option], times: int) -> list[Change]:
    """A number goes up and down by so many times itself. `_between` then closes in."""
    found: list[Change] = []
    for name, option in options.items():
        now = option.value
        values: Sequence[int | str] = option.choices
        if isinstance(now, bool):
            values = [not now]
        elif isinstance(now, int):
            reach = times * max(abs(now), _SMALLEST_REACH)
            values = [min(max(now + step, option.min), option.max) for step in (-reach, reach)]
        found += [(name, value) for value in values if value != now]
    return found


def _between(best: _Try, tries: list[_Try], options: dict[str, Option]) -> list[Change]:
    """The numbers half-way from the best value to its neighbours, or across the aim."""
    found: list[Change] = []
    for name, option in options.items():
        changes = ((each.change or (name, option.value), each) for each in tries)
        tried = {n: each for (own, n), each in changes if own == name and isinstance(n, int)}
        for low, high in pairwise(sorted(tried)):
            is_telling = (
                best in (tried[low], tried[high]) or tried[low].is_over != tried[high].is_over
            )
            if is_telling and high - low > 1:
                found.append((name, (low + high) // 2))
    return found
