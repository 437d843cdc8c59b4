"""The kinds of game that a review plays, and how much of its time each deserves."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from facedown.engine.errors import SetupError
from facedown.loading.ruleset import Ruleset, registry_of

RANDOM, CHILD, ADULT, PERFECT, EXPERT = "random", "child", "adult", "perfect", "expert"
SECONDS_FOR_FULL_EFFORT = 300
_TIMES_HARDER = 4


class Style(StrEnum):
    """Whether sides play against each other, or win and lose as one."""

    RIVALS = "rivals"
    TOGETHER = "together"


@dataclass(frozen=True)
class Trial:
    """One way of seating the bots. It holds only plain data, for the workers' sake."""

    players: int
    bot: str
    rival: str | None = None
    """With a rival, `bot` has one side, a different one from game to game, and the rival all
    the others."""
    handout: Style | None = None
    """Abilities are dealt out: different ones to rivals, or the same to all."""

    @property
    def bots(self) -> tuple[str, ...]:
        """Who takes part."""
        return (self.bot, self.rival) if self.rival else (self.bot,)

    @property
    def is_careful(self) -> bool:
        """Whether every seat tries to win."""
        return RANDOM not in self.bots

    @property
    def has_expert(self) -> bool:
        """Whether its games are far dearer than the others."""
        return self.bot.startswith(EXPERT)


@dataclass(frozen=True)
class TrialDesign:
    """What is to be reviewed."""

    counts: tuple[int, ...]
    """The numbers of players."""
    focus: int
    """The one of them at which the questions are asked that are asked only once."""
    teams: int | None
    seed: int
    harder: str | None
    """The perfect bot with more effort, if it has such a setting."""
    expert: str | None
    """The expert at the effort that the review can afford, if there is such a bot."""
    is_expert_curbed: bool
    """Whether that is below its usual effort: it can then show a gain, but not rule one out."""

    @classmethod
    def of(
        cls, ruleset: Ruleset, players: int | None, teams: int | None, seed: int, seconds: float
    ) -> "TrialDesign":
        """Raises SetupError for numbers of players or teams that cannot play."""
        seating, counts = ruleset.rules.players, []
        wanted = ruleset.player_counts if players is None else [players]
        for count in wanted:
            try:
                seating.seat(count, teams)
                counts.append(count)
            except SetupError:
                if count == wanted[-1] and not counts:
                    raise
        focus = seating.usual if seating.usual in counts else counts[0]
        return cls(tuple(counts), focus, teams, seed, *_stronger_bots(ruleset, seconds))

    def weights(self, style: Style | None, has_abilities: bool) -> dict[Trial, float]:
        """The trials, the most telling first. Without a style, those that any game needs."""
        return dict(self._weights(style, has_abilities))

    def _weights(self, style: Style | None, has_abilities: bool) -> Iterator[tuple[Trial, float]]:
        focus, others = self.focus, [count for count in self.counts if count != self.focus]
        share, together = 1 / max(len(others), 2), style is Style.TOGETHER
        yield Trial(focus, RANDOM), 0.4
        yield Trial(focus, ADULT), 4
        if style is Style.RIVALS:
            yield Trial(focus, PERFECT, RANDOM), 1.5
            yield Trial(focus, PERFECT, CHILD), 1
        yield Trial(focus, PERFECT), 2 if together else 0.5
        yield Trial(focus, CHILD), 2 if together else 0.3
        if style and has_abilities:
            yield Trial(focus, ADULT, handout=style), 2
        for count in others:
            yield Trial(count, RANDOM), (0.3 if together else 1.2) * share
            yield Trial(count, ADULT), 3 * share
            if together:
                yield Trial(count, CHILD), 2 * share
        for bot, weight in ((self.harder, 1.5), (self.expert, 1.5)):
            if style and bot:
                yield Trial(focus, bot, None if together else PERFECT), weight


def _stronger_bots(ruleset: Ruleset, seconds: float) -> tuple[str | None, str | None, bool]:
    """A short review gives the expert a part of its usual effort, but no less than the others."""
    efforts = {
        name: bot.settings.get("effort") for name, bot in registry_of(ruleset).bots().items()
    }
    usual, expert = efforts.get(PERFECT), efforts.get(EXPERT)
    if expert:
        expert = max(expert * min(seconds / SECONDS_FOR_FULL_EFFORT, 1), usual or 1)
    return (
        f"{PERFECT}:effort={usual * _TIMES_HARDER:.0f}" if usual else None,
        f"{EXPERT}:effort={expert:.0f}" if expert else None,
        bool(expert and expert < (efforts[EXPERT] or 0)),
    )
