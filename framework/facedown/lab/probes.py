"""Counts how the rules that can go two ways go in play. `check` and `balance` share it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from facedown.engine.errors import Place
from facedown.engine.program import Instruction, Reads
from facedown.engine.state import State
from facedown.lab.estimates import counted
from facedown.language.words import Condition, Name, Steps, Word
from facedown.loading.ruleset import Ruleset, compiled_of

Outcomes = Counter[tuple[str, bool]]
"""By a probe's path and by how it went: the number of times."""
_ENOUGH_TIMES, _ENOUGH_GAMES = 2000, 100


@dataclass(frozen=True)
class Probe:
    """An `if`, which holds or not; or else a step, which has something to act on or not."""

    path: str
    place: Place
    subject: Condition | Instruction
    move: str = ""
    """For a branch of a choice: its name. It is on offer, or not."""


@dataclass(frozen=True)
class OneWay:
    """A rule that went the same way whenever it came up."""

    uses: list[Probe]
    """A routine's rule is written once, and has a probe for each use."""
    outcome: bool
    times: int
    games: int

    @property
    def is_well_tried(self) -> bool:
        """Whether the other way is shown to be rarer than about one time in 500."""
        return self.times >= _ENOUGH_TIMES and self.games >= _ENOUGH_GAMES

    @property
    def how(self) -> str:
        """What an `if` did."""
        return "always held" if self.outcome else "never held"

    @property
    def tries(self) -> str:
        """The evidence, as a clause."""
        games = counted(self.games, "whole game") if self.games else "games that did not end"
        return f"it came up {counted(self.times, 'time')}, in {games}"


def if_probes(ruleset: Ruleset) -> list[Probe]:
    """Every `if` that the options leave open: beside a step, as a step, or of an ability."""
    guards: dict[str, Any] = {
        f"abilities/{read.ability.id}/if": read.guard for read in compiled_of(ruleset).abilities
    }
    for path, at in ruleset.rules.instructions.items():
        arguments = [*at.step.given_arguments.values()] if at.step else []
        guards[path] = getattr(at, "test", None)
        if any(isinstance(each, Steps) and not each.loops for each in arguments):
            guards[path] = next((each for each in arguments if isinstance(each, Condition)), None)
    return [
        Probe(path, guard.place, guard)
        for path, guard in guards.items()
        if guard and not (is_fixed(guard) and uses_an_option(guard, ruleset))
    ]


def step_probes(ruleset: Ruleset) -> list[Probe]:
    """The steps that can find nothing to act on. One that is an `if` has a probe as such."""
    ifs = {probe.path for probe in if_probes(ruleset)}
    return [
        Probe(path, at.place, at)
        for path, at in ruleset.rules.instructions.items()
        if at.step and not (at.fixed or path in ifs or _is_switched_off(at))
    ]


def branch_probes(ruleset: Ruleset) -> list[Probe]:
    """The branches that a player can choose, but for those that open with an `if` of their own."""
    found = []
    for path, at in ruleset.rules.instructions.items():
        arguments = (
            at.step.given_arguments.values() if at.step and at.moves and not at.fixed else ()
        )
        for branches in (each for each in arguments if isinstance(each, dict)):
            for name, steps in branches.items():
                first = steps.lines[0].step if isinstance(steps, Steps) and steps.lines else None
                if first and not any(
                    isinstance(v, Condition) for v in first.given_arguments.values()
                ):
                    found.append(Probe(f"{path} {name}", first.place, at, name))
    return found


def _is_switched_off(at: Instruction) -> bool:
    arguments = at.step.given_arguments.values()
    return any(isinstance(each, Condition) and is_fixed(each) for each in arguments)


def is_fixed(guard: Condition) -> bool:
    """Whether nothing that happens in a game bears on it."""
    return guard.as_constant() is not None or guard.reads == Reads.NOTHING


def uses_an_option(guard: Condition, ruleset: Ruleset) -> bool:
    """An option's value keeps the place where it was set."""
    places = {option.place for option in compiled_of(ruleset).options.values()}
    return any(part.place in places for part in parts_of(guard))


def parts_of(word: Word | Name) -> Iterator[Word | Name]:
    """The word, and then all that is written inside it."""
    yield word
    for value in (*getattr(word, "given_arguments", {}).values(), getattr(word, "parts", None)):
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, Word | Name):
                yield from parts_of(each)


def one_way(probes: Iterable[Probe], times: Outcomes, games: Outcomes) -> list[OneWay]:
    """In the order of the file. One that never came up is left out: the cause lies before it."""
    by_place: dict[object, list[Probe]] = {}
    for probe in probes:
        by_place.setdefault(
            (probe.place if probe.place.line else probe.path, probe.move), []
        ).append(probe)
    found = []
    for uses in sorted(by_place.values(), key=lambda uses: uses[0].place):
        ways = {way for use in uses for way in (False, True) if times[use.path, way]}
        if len(ways) == 1:
            way = ways.pop()
            keys = [(use.path, way) for use in uses]
            total, most = sum(times[key] for key in keys), max(games[key] for key in keys)
            found.append(OneWay(uses, way, total, most))
    return found


def still_open(probes: Iterable[Probe], times: Outcomes) -> list[Probe]:
    """Those that are worth watching further."""
    return [each for each in probes if not (times[each.path, False] and times[each.path, True])]


@contextmanager
def counting(probes: Iterable[Probe]) -> Iterator[Outcomes]:
    """Count all that their ruleset does meanwhile. No bot may think then, as that would count."""
    outcomes: Outcomes = Counter()

    def count(probe: Probe, _: State, outcome: bool) -> None:
        outcomes[probe.path, outcome] += 1

    with listening(probes, count):
        yield outcomes


@contextmanager
def listening(
    probes: Iterable[Probe], hear: Callable[[Probe, State, bool], None]
) -> Iterator[None]:
    """Fit the probes for the time of the block."""
    with ExitStack() as stack:
        for probe in probes:
            subject = probe.subject
            name = "holds" if isinstance(subject, Condition) else "run" if subject.run else "moves"
            stack.callback(setattr, subject, name, getattr(subject, name))
            setattr(subject, name, _heard(probe, getattr(subject, name), name == "run", hear))
        yield


def _heard(
    probe: Probe, act: Any, is_silent: bool, hear: Callable[[Probe, State, bool], None]
) -> Callable[..., Any]:
    """A step that `is_silent` does not tell whether it had anything to act on, so it is asked."""
    subject: Any = probe.subject

    def heard(state: State, *side: int) -> Any:
        if is_silent:
            privy, is_possible = state.privy, subject.step.possible(state)
            state.privy = privy
            hear(probe, state, bool(is_possible))
            return act(state)
        result = act(state, *side)
        hear(probe, state, probe.move in result if probe.move else bool(result))
        return result

    return heard
