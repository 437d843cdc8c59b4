"""Fills an inquiry with games: for some seconds, or up to a number of games."""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from time import monotonic

from facedown.engine.errors import FacedownError, RuleError
from facedown.lab.balance.evidence import Evidence
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.playing import Task, TaskPlayer
from facedown.lab.balance.schedule import Schedule
from facedown.lab.balance.trials import RANDOM, Design
from facedown.lab.processes import Job, Pool
from facedown.loading import portable
from facedown.loading.registry import Registry
from facedown.table.seats import BotError

Progress = Callable[[float, int], None]
"""Is told the seconds that have passed and the games that have been played."""

_GLANCE_SECONDS = 0.2
_NOMINAL_SECONDS, _NOMINAL_RANDOM_SECONDS = 0.05, 0.005


def run_for(inquiry: Inquiry, seconds: float, jobs: int, progress: Progress) -> None:
    """Play until the time is up. Even one job is a process, so that any move can be cut short."""
    began, schedule = monotonic(), Schedule(inquiry, seconds, jobs)
    exported, design = json.dumps(portable.export(inquiry.ruleset)), inquiry.design
    under_way: dict[Job, Task] = {}
    with Pool(jobs, partial(_player, exported, design)) as pool:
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
def _player(exported: str, design: Design) -> TaskPlayer:
    return TaskPlayer(portable.rebuild(json.loads(exported), Registry(), "the ruleset"), design)


def _play(exported: str, design: Design, task: Task) -> tuple[Evidence, float]:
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
