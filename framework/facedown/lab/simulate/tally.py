"""Adds outcomes up. The sums are exact, so their order and grouping cannot change a figure."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from facedown.engine.kit import Json
from facedown.lab.estimates import Mean, PooledMean, even_rate
from facedown.lab.match import Match, MatchOutcome


@dataclass
class Tally:
    """The sums of a run. Its size does not depend on the number of games."""

    counts: Counter[tuple[Any, ...]] = field(default_factory=Counter)
    means: dict[tuple[Any, ...], Mean] = field(default_factory=dict)
    unfinished_seeds: list[int] = field(default_factory=list)

    @property
    def games(self) -> int:
        """How many games have been added."""
        return self.counts["games",]

    def add(self, outcome: MatchOutcome) -> None:
        """Take in one game. An unfinished one counts in no win rate."""
        result, counts = outcome.result, self.counts
        counts.update([("games",), ("turns", result.turns), ("ending", result.ending)])
        self._mean("turns").add(result.turns)
        counts.update(("held", name) for held in outcome.abilities for name in held)
        counts.update({(kind, name): times for (name, kind), times in outcome.counts.items()})
        if result.unfinished:
            counts["unfinished",] += 1
            self.unfinished_seeds = [*self.unfinished_seeds, outcome.seed][:5]
            return
        won = [seats[0] in result.winners for seats in outcome.sides]
        shares = [Fraction(1, sum(won)) if side_won else 0 for side_won in won]
        counts["no_winner",] += not any(won)
        counts["shared",] += sum(won) > 1
        counts["split",] += any(won) and not all(won)
        self._mean("first", outcome.rotation).add(shares[0] if any(won) else Fraction(1, len(won)))
        sides = [seat % len(won) for seat in range(len(outcome.bots))]
        for seat, side in enumerate(sides):
            self._mean("seat", seat).add(won[side])
            self._mean("seat share", seat).add(shares[side])
        for bot in dict.fromkeys(outcome.bots):
            own = [side for side, spec in zip(sides, outcome.bots, strict=True) if spec == bot]
            self._mean("bot", bot).add(_average(won[side] for side in own))
            self._mean("bot share", bot).add(_average(shares[side] for side in own))
        for name in dict.fromkeys(name for held in outcome.abilities for name in held):
            holders = [side for side, held in enumerate(outcome.abilities) if name in held]
            if len(holders) < len(won):
                self._mean("ability", name).add(_average(shares[side] for side in holders))

    def merge(self, other: "Tally") -> None:
        """Take in later games."""
        self.counts.update(other.counts)
        for key, mean in other.means.items():
            own = self._mean(*key)
            own += mean
        self.unfinished_seeds = [*self.unfinished_seeds, *other.unfinished_seeds][:5]

    @classmethod
    def pooled(cls, tallies: Sequence["Tally"]) -> "Tally":
        """The games of runs that were played on the same seeds."""
        total = cls()
        for tally in tallies:
            total.merge(tally)
        for key in total.means:
            parts = [mean for tally in tallies if (mean := tally.means.get(key)) and mean.count]
            if len(parts) > 1:
                total.means[key] = PooledMean(parts)
        return total

    def summary(self, match: Match) -> Json:
        """The figures, as `simulate --json` prints them."""
        lengths = dict(sorted(self._counted("turns").items()))
        plan, turns = match.plan, self._mean("turns")
        interval = turns.interval()
        one_kind = not plan.rotate or len(set(plan.bots)) == 1
        return {
            "games": self.games,
            **{key: self.counts[key,] for key in ("unfinished", "no_winner", "shared", "split")},
            "unfinished_seeds": self.unfinished_seeds,
            "turns": {
                "mean": turns.mean,
                "interval": interval and [max(interval[0], 0), interval[1]],
                "sd": turns.deviation,
                "min": min(lengths, default=None),
                "max": max(lengths, default=None),
                "counts": {str(length): games for length, games in lengths.items()},
            },
            "endings": dict(sorted(self._counted("ending").items())),
            "seats": [
                {"bot": bot if one_kind else "rotating", **self._rates("seat", seat)}
                for seat, bot in enumerate(plan.bots)
            ],
            "bots": [{"bot": bot, **self._rates("bot", bot)} for bot in dict.fromkeys(plan.bots)],
            "first_player_advantage": self._advantage(match),
            "abilities": [self._ability(name) for name in match.ruleset.rules.abilities],
        }

    def _advantage(self, match: Match) -> Json:
        """Nothing, unless the seat is all that sets the first side apart."""
        parts = [self._mean("first", rotation) for rotation in range(match.rotations)]
        sides = len(match.sides)
        is_mixed_up = match.pins_skill_to_seats or sides % match.contenders
        if is_mixed_up or not self.counts["split",] or not all(part.count for part in parts):
            return {"mean": None, "interval": None}
        share, interval = even_rate(parts)
        return {"mean": share - 1 / sides, "interval": [end - 1 / sides for end in interval]}

    def _rates(self, kind: str, key: object) -> Json:
        wins, share = self._mean(kind, key), self._mean(f"{kind} share", key)
        return {
            "win_rate": wins.mean,
            "interval": wins.wilson(),
            "share": share.mean,
            "share_interval": share.wilson(),
        }

    def _ability(self, name: str) -> Json:
        held, wins = self.counts["held", name], self._mean("ability", name)
        return {
            "id": name,
            "held": held,
            **{k: self.counts[k, name] / held if held else None for k in ("refreshed", "used")},
            "contested": wins.count,
            "win_rate": wins.mean,
            "interval": wins.wilson(),
        }

    def _counted(self, kind: str) -> dict[Any, int]:
        return {key[1]: count for key, count in self.counts.items() if key[0] == kind}

    def _mean(self, *key: object) -> Mean:
        if key not in self.means:
            self.means[key] = Mean()
        return self.means[key]


def _average(values: Iterable[Fraction | int]) -> Fraction | int:
    every = list(values)
    return every[0] if len(every) == 1 else Fraction(sum(every), len(every))
