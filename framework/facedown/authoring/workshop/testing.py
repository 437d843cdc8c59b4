"""Runs a mod's scenarios for the workshop, where no fault in them may keep the author from play."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.authoring.scenarios.running import run_scenario, scenarios_of
from facedown.engine.scheduler import failure
from facedown.language.nodes import Map
from facedown.language.problems import ModError, Problem
from facedown.loading.files.source import Source
from facedown.loading.library import Library


@dataclass(frozen=True)
class Tested:
    """How the scenarios went."""

    count: int = 0
    """0 also if their file cannot be read."""
    failed: int = 0
    problems: Sequence[Problem] = field(default_factory=list)


def try_scenarios(source: Source, library: Library) -> Tested:
    """As `facedown check` runs them, and so without the workshop's flags."""
    try:
        outcomes = [_outcome(each, source, library) for each in scenarios_of(source, library)]
    except ModError as error:
        return Tested(problems=error.problems)
    problems = dict.fromkeys(problem for outcome in outcomes for problem in outcome)
    return Tested(len(outcomes), sum(map(bool, outcomes)), [*problems])


def _outcome(scenario: Map, source: Source, library: Library) -> list[Problem]:
    try:
        return run_scenario(scenario, source, library)
    except Exception as error:  # a plugin's word may fail while the table is looked at
        reason = failure(scenario.place, error).reason
        return [Problem(scenario.place, f"Scenario '{scenario['name']}': {reason}")]
