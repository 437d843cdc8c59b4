"""Fills an inquiry with games: for some seconds, or up to a number of games."""

import sys
from collections.abc import Callable
from time import monotonic

from facedown.engine.errors import FacedownError, RuleError
from facedown.lab.balance.crew import Crew
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.playing import Player
from facedown.lab.balance.schedule import Schedule
from facedown.lab.balance.trials import RANDOM
from facedown.lab.workers import MOST_ON_WINDOWS
from facedown.table.seats import BotError

Progress = Callable[[float, int], None]
"""Is told the seconds that have passed and the games that have been played."""

_GLANCE_SECONDS = 0.2
_NOMINAL_SECONDS, _NOMINAL_RANDOM_SECONDS = 0.05, 0.005


def run_for(inquiry: Inquiry, seconds: float, jobs: int, progress: Progress) -> None:
    """Play until the time is up. Even one job is a process, so that any move can be cut short."""
    began, schedule = monotonic(), Schedule(inquiry, seconds, jobs)
    jobs = min(jobs, MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    crew = Crew(inquiry.ruleset, inquiry.design)
    try:
        while (left := began + seconds - monotonic()) > 0:
            if is_hiring := crew.size < jobs:
                crew.hire()
            while crew.has_room and (task := schedule.next_task()):
                crew.give(task)
            if crew.has_room and not crew.is_busy:
                break
            for task, result, spent in crew.collect(0 if is_hiring else min(left, _GLANCE_SECONDS)):
                if isinstance(result, RuleError) and not isinstance(result, BotError):
                    crew.close()
                    Player(inquiry.ruleset, inquiry.design).play(task)  # fails with file and line
                if isinstance(result, FacedownError):
                    raise result
                schedule.take(task, result, spent)
            progress(monotonic() - began, sum(each.games for each in inquiry.evidence.values()))
    finally:
        crew.close()


def run_games(inquiry: Inquiry, games: int) -> None:
    """Play about this many games of thinking bots, in this process and whatever the time.

    The result follows from the seed alone, as each game is charged a nominal time.
    """
    schedule, player = Schedule(inquiry), Player(inquiry.ruleset, inquiry.design)
    while games > 0 and (task := schedule.next_task()):
        is_random = task.trial.bot == RANDOM
        each = _NOMINAL_RANDOM_SECONDS if is_random else _NOMINAL_SECONDS
        schedule.take(task, player.play(task), each * len(task.games))
        games -= 0 if is_random else len(task.games)
