"""A review's trials, with all that they have shown so far."""

from collections.abc import Callable

from facedown.lab.balance.evidence import Evidence
from facedown.lab.balance.task_player import alternatives
from facedown.lab.balance.trial_design import Style, Trial, TrialDesign
from facedown.loading.ruleset import Ruleset

_GAMES_TO_TELL_THE_STYLE = 10


class Inquiry:
    """What the questions are answered from."""

    def __init__(self, ruleset: Ruleset, design: TrialDesign) -> None:
        self.ruleset, self.rules, self.design = ruleset, ruleset.rules, design
        self.evidence: dict[Trial, Evidence] = {}

    def sides(self, players: int | None = None) -> int:
        """How many sides these players form; by default, those of the focus."""
        return len(self.rules.players.seat(players or self.design.focus, self.design.teams))

    @property
    def has_losers(self) -> bool:
        """Whether some game was won by some sides and not by others."""
        return any(each.count("split") for each in self.evidence.values())

    @property
    def style(self) -> Style | None:
        """Told from the games, since a plugin's win condition may do anything."""
        if self.sides() == 1:
            return Style.TOGETHER
        if self.has_losers:
            return Style.RIVALS
        finished = sum(e.finished for t, e in self.evidence.items() if self.sides(t.players) > 1)
        return Style.TOGETHER if finished >= _GAMES_TO_TELL_THE_STYLE else None

    def weights(self) -> dict[Trial, float]:
        """The trials that this game calls for, as far as is known."""
        has_abilities = any(len(names) > 1 for names in alternatives(self.rules).values())
        return self.design.weights(self.style, has_abilities)

    def add(self, trial: Trial, evidence: Evidence) -> None:
        """Take in some games. The sum is built aside, so that Ctrl-C cannot leave half of them."""
        self.evidence[trial] = Evidence.of_all([self.of(trial), evidence])

    def of(self, trial: Trial) -> Evidence:
        """One trial's games."""
        return self.evidence.get(trial) or Evidence()

    def table(self, bot: str, players: int | None = None) -> Evidence:
        """The games with this bot in every seat."""
        return self.of(Trial(players or self.design.focus, bot))

    def pooled(self, wanted: Callable[[Trial], bool] = lambda trial: True) -> Evidence:
        """The games of some trials, less those whose abilities were not dealt by the rules."""
        parts = {t: e for t, e in self.evidence.items() if wanted(t) and not t.handout}
        total = Evidence.of_all(parts.values())
        # That the expert thinks too long says nothing of the game.
        total.counts["broken off",] -= sum(
            evidence.count("broken off") for trial, evidence in parts.items() if trial.has_expert
        )
        return total
