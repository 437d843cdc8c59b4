"""What a side can have chosen in secret, while the table is still as it was for that choice.

A step that only sets its variable says by `could_set(state, value)` whether a value was on offer.
"""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from facedown.engine.errors import RuleError
from facedown.engine.kit import own_key
from facedown.engine.operations.hands import holds_cells
from facedown.engine.operations.rehearsal import Rehearsal
from facedown.engine.position import ASKING
from facedown.engine.program import Instruction, Rules, Test
from facedown.engine.state import State


class Offer(NamedTuple):
    """A step that asks for a secret choice, and how each test must go for play to reach it."""

    step: Any
    tests: tuple[tuple[Test, bool], ...]

    def is_reached(self, table: State) -> bool:
        """Whether the tests go so."""
        return all(bool(test.holds(table, table.side)) == way for test, way in self.tests)


def choices_just_made(
    known: State, unknown: Container[str], at_rest: bool
) -> dict[str, list[Offer]]:
    """By unknown variable: the offers, of which one has just set it.

    A scene would have begun at such a step if it had been skipped. At rest, nothing shows that.
    """
    made = {}
    for name, (steps, are_all) in _choices_before(known.rules, known.at).items() if unknown else ():
        key = own_key(name, known.side) if name in known.rules.personal else name
        secret = known.secrets.get(key) if key in unknown and (are_all or not at_rest) else None
        if secret and secret.candidates and secret.since == known.now:
            made[key] = steps
    return made


def legal_values(table: State, key: str, offers: list[Offer]) -> list[Any] | None:
    """Of a variable's candidates, with the faces of `table`. None if no face bears on that."""
    table, candidates = table.copy(), table.secrets[key].candidates
    table.mode, table.memo, table.listed_by = ASKING, None, 0
    table.scene = rehearsal = Rehearsal(table.secrets)
    try:
        steps = [offer.step for offer in offers if offer.is_reached(table)]
        legal = [value for value in candidates if any(s.could_set(table, value) for s in steps)]
    except RuleError:
        return None
    goes_by_a_secret_value = any(question.secret for question in rehearsal.questions)
    return legal if table.listed_by and not goes_by_a_secret_value else None


def lists_every_choice(table: State, key: str) -> bool:
    """Of picks of several tiles, only so many are candidates as stand for all in a mixed hand."""
    first = table.secrets[key].candidates[0]
    return not holds_cells(table, key) or first.bit_count() == 1


@lru_cache(maxsize=256)
def _choices_before(rules: Rules, here: Instruction) -> dict[str, tuple[list[Offer], bool]]:
    """By variable, if only such steps lead here: those, and whether no other sets it."""
    every, ways_in, reached = [*rules.instructions.values()], [], [here]
    for later in reached:
        earlier = _leading_to(later, every)
        paths = {at.path for at in earlier} - {f"{later.path}/if"}
        if not earlier or any(path.startswith(f"{later.path}/") for path in paths):
            return {}  # a branch or a loop begins here
        reached += [at for at in earlier if hasattr(at, "test") and at not in reached]
        ways_in += [at for at in earlier if not hasattr(at, "test")]
    if rules.triggers or not all(hasattr(at.step, "could_set") and not at.offers for at in ways_in):
        return {}  # an ability may have come between
    offers = [Offer(at.step, (*_tests_before(at, every),)) for at in ways_in]
    return {
        name: (offers, all(at in ways_in for at in every if name in at.sets))
        for name in ways_in[0].sets
        if all(name in at.sets for at in ways_in)
    }


def _tests_before(here: Instruction, every: list[Instruction]) -> Iterator[tuple[Test, bool]]:
    """Those that lie on the only way here, with no step between."""
    while len(earlier := _leading_to(here, every)) == 1 and hasattr(fork := earlier[0], "test"):
        if fork.after is not fork.next:
            yield fork.test, fork.after is here
        here = fork


def _leading_to(here: Instruction, every: list[Instruction]) -> list[Instruction]:
    return [at for at in every if here in (getattr(at, way, None) for way in ("next", "after"))]
