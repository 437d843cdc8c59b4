"""What a simulation can tell, from its own games, about how far to trust its figures."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from facedown.engine.kit import Json
from facedown.lab.estimates import (
    ENOUGH_GAMES,
    RARE,
    Estimate,
    counted,
    percent,
    widest_margin,
)
from facedown.lab.match import Match
from facedown.lab.simulate.figures import point_label
from facedown.language.nodes import one_line
from facedown.loading.ruleset import registry_of
from facedown.table.seats import BotRecipe

_RANDOM = "random"
_CLEARLY = 0.6  # of the wins
_MUCH = 7 / 3  # times the wins: between two sides, 70%


def warnings_for(figures: Json, match: Match, points: int) -> list[Json]:
    """For the figures of one configuration, among the `points` of a run."""
    found = [*_about_the_games(figures), *_about_the_bots(figures, match, points)]
    return [{"id": kind, "text": one_line(text)} for kind, text in found]


def across_a_sweep(points: Sequence[Json]) -> list[Json]:
    """Each kind of warning once, as the first point that has it gives it."""
    by_kind: dict[str, dict[str, str]] = {}
    for point in points:
        for warning in point["warnings"]:
            texts = by_kind.setdefault(warning["id"], {})
            texts.setdefault(one_line(point_label(point)), warning["text"])
    found = []
    for kind, texts in by_kind.items():
        (label, text), *others = texts.items()
        more = f" and {counted(len(others), 'other point')}" * bool(others)
        found.append({"id": kind, "text": f"{text} (At {label}{more}.)"})
    return found


def _about_the_games(figures: Json) -> Iterator[tuple[str, str]]:
    games, unfinished = figures["games"], figures["unfinished"]
    if unfinished and unfinished >= RARE * games:
        share = Estimate.share(unfinished, games)
        yield "stalls", f"{share} of the games did not end, so the win rates tell only of the rest."
    if 0 < (finished := games - unfinished) < ENOUGH_GAMES:
        margin = f"{100 * widest_margin(finished):.0f} points"
        yield "few-games", f"With {counted(finished, 'game')}, a win rate may be {margin} off."


def _about_the_bots(figures: Json, match: Match, points: int) -> Iterator[tuple[str, str]]:
    """Bots can be compared only as rivals that each have every seat."""
    finished = figures["games"] - figures["unfinished"]
    if figures["split"] and match.pins_skill_to_seats:
        yield (
            "skill-or-seat",
            "Different bots keep their seats, so these figures cannot tell skill from the seat. "
            "Add --rotate.",
        )
    if not (match.plan.rotate and figures["split"] and len(match.sides) == match.plan.players):
        return
    registry = registry_of(match.ruleset)
    entries = [(BotRecipe.read(each["bot"], registry), each) for each in figures["bots"]]
    for (own, own_figures), (other, other_figures) in permutations(entries, 2):
        # Its part of the two bots' wins, over the games that either won.
        wins = own_figures["share"] + other_figures["share"]
        part = Estimate.share(round(own_figures["share"] * finished), round(wins * finished))
        shares = f"{percent(own_figures['share'])} against {percent(other_figures['share'])}"
        if other.kind.name == _RANDOM != own.kind.name:
            if part.is_held_back(_CLEARLY, comparisons=points):
                yield (
                    "no-better-than-random",
                    f"'{own.spec}' does little or no better than random play, winning {shares}. "
                    "Either choices hardly matter, or the bot misses how they do.",
                )
        elif _only_tries_harder(own, other) and part.is_favoured(0.5, _MUCH, points):
            yield (
                "gains-from-effort",
                f"'{own.spec}' still gains much on '{other.spec}', winning {shares}. Figures "
                "from less effort are not those of strong play.",
            )


def _only_tries_harder(own: BotRecipe, other: BotRecipe) -> bool:
    effort = other.settings.get("effort")
    if own.kind is not other.kind or effort is None:
        return False
    return own.settings["effort"] > effort and {**own.settings, "effort": effort} == other.settings
