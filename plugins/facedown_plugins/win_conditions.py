"""The built-in win conditions."""

import re
from collections.abc import Sequence

from facedown.plugin import Measure, Reads, Sides, State, WinCondition, param
from facedown_plugins.phrasing import amount, is_one, theirs


class Everybody(WinCondition):
    """All sides win together."""

    word = example = "everybody"

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        return range(len(state.seats))

    def describe(self) -> str:
        return "Everybody wins."


class Nobody(WinCondition):
    """All sides lose together."""

    word = example = "nobody"

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        return ()

    def describe(self) -> str:
        return "Nobody wins."


class Achiever(WinCondition):
    """The side that meets the condition wins; the acting side, if it is not about a side."""

    word = example = "achiever"

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        return achievers

    def describe(self) -> str:
        return "Each side that meets this condition wins."

    def describe_for_actor(self) -> str:
        """The sentence after a condition that is not about a side."""
        return "The side that is acting then wins."


class Others(WinCondition):
    """The side that meets the condition loses, and all others win."""

    word = example = "others"

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        return [side for side in range(len(state.seats)) if side not in achievers]

    def describe(self) -> str:
        return "Each side that meets this condition loses, and all others win."

    def describe_for_actor(self) -> str:
        """The sentence after a condition that is not about a side."""
        return "The side that is acting then loses, and all others win."


class TheseSides(WinCondition):
    """Some sides win, such as those that have not dropped out."""

    word, since_release = "sides", 2
    example = "sides: playing"

    which: Sides = param.sides("The winners.")

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        return self.which.get(state)

    def describe(self) -> str:
        winners = "winner is" if is_one(self.which) else "winners are"
        return f"The {winners} {self.which.describe()}."


class Most(WinCondition):
    """The highest measure wins. Further measures break ties; sides that are still tied share."""

    word = "most"
    example = "most: [pairs, active_abilities]"
    sign = 1

    of: list[Measure] = param.numbers("The measure, then the tie-breaks.")

    def _leaders(self, state: State) -> tuple[list[int], Measure]:
        """The winning sides, and the last measure that was needed."""
        leaders = list(range(len(state.seats)))
        for measure in self.of:
            scores = {side: self.sign * measure.value(state, side) for side in leaders}
            best = max(scores.values())
            leaders = [side for side in leaders if scores[side] == best]
            if len(leaders) == 1:
                break
        return leaders, measure

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        return self._leaders(state)[0]

    def ranking(self) -> Sequence[tuple[Measure, int]]:
        return [(measure, self.sign) for measure in self.of]

    def explain(self, state: State) -> str:
        leaders, measure = self._leaders(state)
        if len(leaders) > 1:
            return "It is a tie, so the win is shared."
        if measure.reads & Reads.UNSHOWN:
            return ""
        tie = "" if measure is self.of[0] else "The tie is broken. "
        score = measure.value(state, leaders[0])
        return f"{tie}{self.word.capitalize()} {measure.describe()}: {score}."

    def describe(self) -> str:
        order = "; then ".join(theirs(self._describe_lead(measure)) for measure in self.of)
        return f"The winner is the side with {order}. Sides that are still tied share the win."

    def _describe_lead(self, measure: Measure) -> str:
        label, best = measure.describe(), "the highest" if self.sign > 0 else "the lowest"
        if label.startswith(("the number ", "the remainder ")):
            return f"{best} {label.removeprefix('the ')}"
        if label == amount(measure):
            return f"{best} value of {label}"
        named = getattr(measure, "number", None)
        meaning = f" ({named.describe()})" if isinstance(named, Measure) else ""
        is_counted = re.search(r"(s|ed)\b", label)  # "most pairs", but "the highest score"
        return f"{self.word if is_counted else best} {label}{meaning}"


class Fewest(Most):
    """Like `most`, but the lowest measure wins."""

    word = "fewest"
    example = "fewest: tiles"
    sign = -1


ALL = (Everybody, Nobody, Achiever, Others, TheseSides, Most, Fewest)
