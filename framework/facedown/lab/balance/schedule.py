"""Fills an inquiry with games, and shares the review's time among its trials."""

import json
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf
from time import monotonic

from facedown.engine.errors import FacedownError, RuleError
from facedown.lab.balance.evidence import Evidence
from facedown.lab.balance.gains import GainSize, gain
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.task_player import TaskPlayer, TrialTask
from facedown.lab.balance.trial_design import ADULT, PERFECT, RANDOM, Style, Trial, TrialDesign
from facedown.lab.estimates import ENOUGH_GAMES, FEWEST_GAMES
from facedown.lab.process_pool import Job, WorkerPool
from facedown.loading import portable
from facedown.loading.registry import Registry
from facedown.table.seats import BotError

MOST_GAMES = 10_000  # of one trial: a rate is then known to a point
_BATCH_SECONDS = 0.25
_EXPERT_COST = 8  # against the other bots, until it has been measured
_FEWEST_EXPERT_GAMES = 5
Progress = Callable[[float, int], None]
"""Is told the seconds that have passed and the games that have been played."""

_GLANCE_SECONDS = 0.2
_NOMINAL_SECONDS, _NOMINAL_RANDOM_SECONDS = 0.05, 0.005


class Schedule:
    """Gives the next task to the trial that has had least of its share."""

    def __init__(self, inquiry: Inquiry, seconds: float = inf, jobs: int = 1) -> None:
        """`seconds` is the time of the whole review, of which one game may take only a part."""
        self._inquiry, self._seconds, self._jobs = inquiry, seconds, jobs
        self._begun: Counter[Trial] = Counter()
        self._under_way: Counter[Trial] = Counter()
        self._spent: dict[Trial, float] = {}

    def next_task(self) -> TrialTask | None:
        """None when every trial has had all the games that it needs."""
        weights = {t: w for t, w in self._inquiry.weights().items() if self._is_open(t)}
        seconds_each = self._seconds * self._jobs / sum(weights.values(), 1e-9)
        weights = {t: w for t, w in weights.items() if self._is_worth(t, w * seconds_each)}
        if not weights:
            return None
        doubts = self._doubts()
        trial = min(weights, key=lambda t: self._charge(t) / (weights[t] * doubts.get(t, 1)))
        first, played = self._begun[trial], self._inquiry.of(trial).games
        size = min(int(_BATCH_SECONDS / max(self._cost(trial), 1e-4)), played, MOST_GAMES - first)
        games = range(first, first + max(size, 1))
        self._begun[trial] += len(games)
        self._under_way[trial] += len(games)
        part = 12 if trial.bot == RANDOM else 4 if trial.has_expert else 3
        return TrialTask(trial, games, self._seconds / part)

    def take(self, task: TrialTask, evidence: Evidence, seconds: float) -> None:
        """Record a task that is over."""
        self._under_way[task.trial] -= len(task.games)
        self._spent[task.trial] = self._spent.get(task.trial, 0) + seconds
        self._inquiry.add(task.trial, evidence)

    def _is_open(self, trial: Trial) -> bool:
        """Where the expert is too slow to finish a game, it gets no more time to waste."""
        if trial.has_expert and self._begun[trial] and not self._inquiry.of(trial).finished:
            return False
        return self._begun[trial] < MOST_GAMES

    def _is_worth(self, trial: Trial, seconds: float) -> bool:
        """Where games are slow, a few of every kind would settle nothing."""
        focus = self._inquiry.design.focus
        if trial.has_expert:
            is_priced = Trial(focus, ADULT) in self._spent
            is_affordable = seconds >= _FEWEST_EXPERT_GAMES * self._cost(trial)
            return trial in self._spent or (is_priced and is_affordable)
        if trial.players == focus or trial.bot == RANDOM:
            return True
        at_the_focus = Trial(focus, trial.bot)
        if at_the_focus not in self._spent:
            return False
        has_enough = self._inquiry.of(at_the_focus).finished >= ENOUGH_GAMES
        return has_enough or seconds >= FEWEST_GAMES * self._cost(at_the_focus)

    def _charge(self, trial: Trial) -> float:
        """The time that it will have had after one more game."""
        return self._spent.get(trial, 0) + self._cost(trial) * (self._under_way[trial] + 1)

    def _cost(self, trial: Trial) -> float:
        """Seconds for a game. An untried trial is taken to be like the cheapest of its kind."""
        games = {t: max(self._inquiry.of(t).games, 1) for t in self._spent}
        costs = {t: spent / games[t] for t, spent in self._spent.items()}
        if trial in costs:
            return costs[trial]
        alike = (cost for t, cost in costs.items() if (t.bot == RANDOM) == (trial.bot == RANDOM))
        guess = 1e-6 if trial.bot == RANDOM else 1e-3
        return min(alike, default=guess) * (_EXPERT_COST if trial.has_expert else 1)

    def _doubts(self) -> dict[Trial, float]:
        """Factors on the weights, by how much is still to be learnt."""
        inquiry, focus, doubts = self._inquiry, self._inquiry.design.focus, {}
        for trial, evidence in inquiry.evidence.items():
            share = evidence.mean("own share")
            if share.count >= FEWEST_GAMES:  # a one-sided duel is settled sooner than a close one
                low, high = share.wilson()
                doubts[trial] = (high - low) ** 2 * share.count / 4
            if trial.handout and _has_a_suspect(evidence):
                doubts[trial] = 3
        if inquiry.table(ADULT).finished >= ENOUGH_GAMES:
            doubts[Trial(focus, ADULT)] = 0.5
        skill = gain(inquiry, PERFECT, RANDOM)
        if skill and skill.size is GainSize.UNSURE:  # all else rests on it
            doubts[Trial(focus, PERFECT, RANDOM)] = 4
            if inquiry.style is Style.TOGETHER:
                doubts |= {Trial(focus, PERFECT): 2, Trial(focus, RANDOM): 2}
        return doubts


def _has_a_suspect(evidence: Evidence) -> bool:
    """Whether an ability has won nearly all of the few games that it has had."""
    shares = (mean for key, mean in evidence.means.items() if key[0] == "holders")
    return any(each.count < 3 * FEWEST_GAMES and (each.mean or 0) >= 0.85 for each in shares)


def run_for(inquiry: Inquiry, seconds: float, jobs: int, progress: Progress) -> None:
    """Play until the time is up. Even one job is a process, so that any move can be cut short."""
    began, schedule = monotonic(), Schedule(inquiry, seconds, jobs)
    exported, design = json.dumps(portable.export(inquiry.ruleset)), inquiry.design
    under_way: dict[Job, TrialTask] = {}
    with WorkerPool(jobs, partial(_player, exported, design)) as pool:
        while (left := began + seconds - monotonic()) > 0:
            while len(under_way) < jobs and (task := schedule.next_task()):
                call = partial(_play, exported, design, task)
                under_way[pool.submit(call, "the review's games", task.most_seconds)] = task
            if not under_way:
                break
            for job in pool.finished(under_way, min(left, _GLANCE_SECONDS)):
                task = under_way.pop(job)
                try:
                    evidence, spent = job.future.result()
                except TimeoutError:
                    evidence, spent = Evidence(), task.most_seconds
                    evidence.note("broken off")
                except RuleError as error:
                    if not isinstance(error, BotError):
                        TaskPlayer(inquiry.ruleset, design).play(task)  # fails with file and line
                    raise
                schedule.take(task, evidence, spent)
            progress(monotonic() - began, sum(each.games for each in inquiry.evidence.values()))


@lru_cache(maxsize=1)
def _player(exported: str, design: TrialDesign) -> TaskPlayer:
    return TaskPlayer(portable.rebuild(json.loads(exported), Registry(), "the ruleset"), design)


def _play(exported: str, design: TrialDesign, task: TrialTask) -> tuple[Evidence, float]:
    """What another process runs. It also says how many seconds that took."""
    began = monotonic()
    try:
        return _player(exported, design).play(task), monotonic() - began
    except FacedownError:
        raise
    except Exception as error:  # such as from a plugin's word, when a view is made
        reason = f"{type(error).__name__}: {error}"
        raise FacedownError(f"A game could not be followed: {reason}") from None


def run_games(inquiry: Inquiry, games: int) -> None:
    """Play about this many games of thinking bots, in this process and whatever the time.

    The result follows from the seed alone, as each game is charged a nominal time.
    """
    schedule, player = Schedule(inquiry), TaskPlayer(inquiry.ruleset, inquiry.design)
    while games > 0 and (task := schedule.next_task()):
        is_random = task.trial.bot == RANDOM
        each = _NOMINAL_RANDOM_SECONDS if is_random else _NOMINAL_SECONDS
        schedule.take(task, player.play(task), each * len(task.games))
        games -= 0 if is_random else len(task.games)
