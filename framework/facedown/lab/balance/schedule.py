"""Shares a review's time among the trials that its open questions ask for."""

from collections import Counter
from collections.abc import Iterator

from facedown.lab.balance.evidence import Evidence
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.review import asked_for
from facedown.lab.balance.task_player import TrialTask
from facedown.lab.balance.trial_design import MOST_DEALS, RANDOM, Style, Trial
from facedown.lab.estimates import ENOUGH_GAMES, FEWEST_GAMES

_BATCH_SECONDS = 0.25
_FINE_GAMES, _ROUGH_GAMES = 600, 150  # for a rate to 4 points either way, and to 8
_MAIN_SHARE, _UTMOST_SHARE = 0.8, 0.97  # of the time, until the main trial has them
# Against a question's 1. Remedies and abilities have many answers to give, from games of their own.
_FLOOR_WEIGHT, _OTHER_PLAYERS_WEIGHT, _OWN_GAMES_WEIGHT = 0.2, 0.5, 3
_FEWEST_EXPERT_DEALS = 2
_STALE = 1.1  # the questions are asked again when the time spent has grown by this factor


class Schedule:
    """Gives the next task to the trial that has had least of its share."""

    def __init__(self, inquiry: Inquiry, seconds: float, jobs: int = 1) -> None:
        """`seconds` is the time of the whole review, of which one game may take only a part."""
        self._inquiry, self._seconds, self._budget = inquiry, seconds, seconds * jobs
        self._begun: Counter[Trial] = Counter()
        self._under_way: Counter[Trial] = Counter()
        self._asked: list[list[Trial]] = []
        self._asked_at = -1.0

    def next_task(self) -> TrialTask | None:
        """None when nothing is left that more games would settle in the time."""
        inquiry, spent = self._inquiry, sum(self._inquiry.spent.values())
        is_stale = spent > self._asked_at * _STALE + _BATCH_SECONDS
        if spent != self._asked_at and (is_stale or not self._weights()):
            self._asked, self._asked_at = asked_for(inquiry), spent
        if not (weights := self._weights()):
            return None
        trial = min(weights, key=lambda each: self._charge(each) / weights[each])
        first, played = self._begun[trial], inquiry.of(trial).deals
        size = min(int(_BATCH_SECONDS / inquiry.cost(trial)), played // 2, MOST_DEALS - first)
        deals = range(first, first + max(size, 1))
        self._begun[trial] += len(deals)
        self._under_way[trial] += len(deals)
        part = 12 if trial.bot == RANDOM or trial.change else 4 if trial.has_expert else 3
        return TrialTask(trial, deals, self._seconds / part)

    def take(self, task: TrialTask, evidence: Evidence, seconds: float) -> None:
        """Record a task that is over."""
        self._under_way[task.trial] -= len(task.deals)
        self._inquiry.add(task.trial, evidence, seconds)

    def _weights(self) -> dict[Trial, float]:
        """A trial that serves several questions has a share from each."""
        weights: dict[Trial, float] = {}
        for trial, weight in self._shares():
            weights[trial] = weights.get(trial, 0) + weight
        main, total = self._inquiry.design.main, sum(weights.values())
        if lead := self._lead_of_main():
            weights[main] = max(weights.get(main, 0), lead * (total - weights.get(main, 0)), 1)
        left = self._budget - sum(self._inquiry.spent.values())
        return {t: w for t, w in weights.items() if self._is_worth(t, left * w / max(total, 1e-9))}

    def _shares(self) -> Iterator[tuple[Trial, float]]:
        inquiry, focus = self._inquiry, self._inquiry.design.focus
        floors = inquiry.design.floors(inquiry.style).items()
        short = [t for t, deals in floors if inquiry.of(t).deals + self._under_way[t] < deals]
        for trials in (short, *self._asked):
            others = sum(trial.players != focus for trial in trials)
            for trial in trials:
                weight = _OWN_GAMES_WEIGHT if trial.change or trial.handout else 1.0
                if trials is short:
                    weight = _FLOOR_WEIGHT * len(short)
                if trial.players == focus:
                    yield trial, weight / (len(trials) - others)
                else:
                    yield trial, weight * _OTHER_PLAYERS_WEIGHT / others

    def _lead_of_main(self) -> float:
        """How many times as much as all others the main trial gets, for the figure of the seats."""
        inquiry, main = self._inquiry, self._inquiry.design.main
        evidence = inquiry.of(main)
        telling = evidence.mean("side", 0).count
        if inquiry.style is not Style.RIVALS or not telling:
            telling = evidence.finished
        each = inquiry.cost(main) * (evidence.games + 1) / (telling + 1)
        seeks_remedy = any(trial.change for trials in self._asked for trial in trials)
        if not seeks_remedy and _FINE_GAMES * each <= _MAIN_SHARE * self._budget:
            return _MAIN_SHARE / (1 - _MAIN_SHARE) * (telling < _FINE_GAMES)
        needed, left = (_ROUGH_GAMES - telling) * each, self._budget - sum(inquiry.spent.values())
        if _ROUGH_GAMES * each > _UTMOST_SHARE * self._budget:
            return float(needed > 0)  # out of reach, so the other questions keep half
        share = _UTMOST_SHARE if needed > _MAIN_SHARE * left else _MAIN_SHARE
        return share / (1 - share) * (needed > 0)

    def _is_worth(self, trial: Trial, seconds: float) -> bool:
        """Where games are slow, a few of every kind would settle nothing."""
        inquiry, main = self._inquiry, self._inquiry.design.main
        if self._begun[trial]:
            is_hopeless = trial.has_expert and not inquiry.of(trial).finished
            return self._begun[trial] < MOST_DEALS and not is_hopeless
        if trial.has_expert:
            return main in inquiry.spent and seconds >= _FEWEST_EXPERT_DEALS * inquiry.cost(trial)
        if trial.players == main.players or trial.bot == RANDOM:
            return True
        is_affordable = main in inquiry.spent and seconds >= FEWEST_GAMES * inquiry.cost(trial)
        return is_affordable or inquiry.of(main).games >= ENOUGH_GAMES

    def _charge(self, trial: Trial) -> float:
        """The time that it will have had after one more deal."""
        inquiry = self._inquiry
        return inquiry.spent.get(trial, 0) + inquiry.cost(trial) * (self._under_way[trial] + 1)
