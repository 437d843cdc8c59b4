"""What a review has to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from facedown.engine.kit import Json
from facedown.lab.estimates import Estimate
from facedown.language.nodes import one_line


class Verdict(StrEnum):
    """How much a finding should worry the designer."""

    WARNING = "warning"
    """The review itself is in doubt."""
    FLAW = "flaw"
    NOTE = "note"
    """Worth knowing, and perhaps meant."""
    OK = "ok"
    UNSURE = "unsure"
    """Too few games to tell, or none."""


class BalanceFigure(NamedTuple):
    """A figure behind a finding, with what it would be if nothing were favoured."""

    label: str
    estimate: Estimate
    fair: float | None = None

    def to_json(self) -> Json:
        """As `balance --json` prints it."""
        return {
            "label": one_line(self.label),
            "unit": "rate" if self.estimate.is_rate else "number",
            "value": self.estimate.value,
            "interval": [self.estimate.low, self.estimate.high],
            "games": self.estimate.games,
            "fair": self.fair,
        }


@dataclass(frozen=True)
class Finding:
    """A sentence or two. Its `id` says what kind of thing was found, and `about` of what."""

    id: str
    verdict: Verdict
    text: str
    figures: Sequence[BalanceFigure] = ()
    about: str | int | None = None

    def to_json(self) -> Json:
        """As `balance --json` prints it."""
        return {
            "id": self.id,
            "verdict": self.verdict.value,
            "about": self.about,
            "text": one_line(self.text),
            "figures": [figure.to_json() for figure in self.figures if figure.estimate.games],
        }


def not_measured(why: str, about: str | int | None = None) -> Finding:
    """For a question that no game bears on."""
    return Finding("not-measured", Verdict.UNSURE, why, about=about)


def ok_if(is_shown: bool) -> Verdict:
    """All is well only where the figures show it."""
    return Verdict.OK if is_shown else Verdict.UNSURE
