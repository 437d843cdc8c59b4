"""Watches some random games for rules that run, but never do what they seem to say."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from facedown.engine.chance import Chance
from facedown.engine.errors import Place, RuleError
from facedown.engine.program import Instruction
from facedown.engine.scheduler import Runner, begin, play
from facedown.engine.setup import lay_out
from facedown.engine.state import State
from facedown.language.problems import Problem
from facedown.loading.ruleset import Ruleset

_GAMES, _MOVES = 12, 5000
_ENOUGH = 10  # times that a rule must have run before "never" means anything
_IDLE = "This step never had anything to act on, in the {} times that it came up in trial games."


class _Tally:
    """The rules that did something suspicious every time that they ran."""

    def __init__(self) -> None:
        self._runs: Counter[Place] = Counter()
        self._cleared: set[Place] = set()

    def add(self, place: Place, suspicious: bool) -> None:
        if suspicious:
            self._runs[place] += 1
        else:
            self._cleared.add(place)

    def always(self) -> Iterator[tuple[Place, int]]:
        return ((p, n) for p, n in self._runs.items() if n >= _ENOUGH and p not in self._cleared)


def rule_slips(ruleset: Ruleset) -> list[Problem]:
    """The warnings. The ruleset is fitted with probes, so it is for nothing else afterwards."""
    idle = _Tally()
    for instruction in ruleset.rules.instructions.values():
        _probe(instruction, idle)
    if not _play(ruleset):
        return []  # such a step may only be waiting for the end
    return [Problem(place, _IDLE.format(times)) for place, times in idle.always()]


def _play(ruleset: Ruleset) -> bool:
    """Whether any of the games came to its end."""
    counts, moves_left, finished = ruleset.player_counts, _MOVES, False
    for seed in range(max(_GAMES, len(counts))):
        state = lay_out(ruleset.rules, counts[seed % len(counts)], None, seed)
        chance = Chance(seed)
        with suppress(RuleError):  # the trial games report it, and a slip may be its cause
            begin(state)
            while state.result is None and moves_left:
                moves_left -= 1
                play(Runner(state), state.moves[chance.below(len(state.moves))])
        finished = finished or state.result is not None
    return finished


def _probe(instruction: Instruction, idle: _Tally) -> None:
    def noting(act: Callable[[State], Any], is_choice: bool) -> Callable[[State], Any]:
        def noted(state: State) -> Any:
            privy, possible = state.privy, is_choice or instruction.step.possible(state)
            state.privy = privy
            result = act(state)
            idle.add(instruction.place, not (result if is_choice else possible))
            return result

        return noted

    if instruction.step and instruction.run:
        instruction.run = noting(instruction.run, False)
    elif instruction.step and instruction.moves and not instruction.fixed:
        instruction.moves = noting(instruction.moves, True)
