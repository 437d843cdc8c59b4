"""The unit of work that a process or a cluster's worker is sent."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from facedown.lab.match import Match, Outcome, Plan
from facedown.lab.tally import Tally
from facedown.loading import portable
from facedown.loading.registry import Registry

Row = dict[str, str | int]


@dataclass(frozen=True)
class Batch:
    """Some games of a run. The resolved ruleset comes along, so a worker needs no mod files."""

    exported: str
    plan: Plan
    games: range
    with_rows: bool


class Harvest(NamedTuple):
    """What a batch brings back."""

    tally: Tally
    rows: list[Row]


def play_batch(batch: Batch) -> Harvest:
    """What a worker runs."""
    return play_games(_match(batch.exported, batch.plan), batch.games, batch.with_rows)


def play_games(match: Match, games: range, with_rows: bool) -> Harvest:
    """Play some games of a match."""
    harvest = Harvest(Tally(), [])
    for game in games:
        outcome = match.play(match.plan.seed_of(game))
        harvest.tally.add(outcome)
        if with_rows:
            harvest.rows.append(_row(game, outcome))
    return harvest


@lru_cache(maxsize=4)
def _match(exported: str, plan: Plan) -> Match:
    return Match(portable.rebuild(json.loads(exported), Registry(), "the ruleset"), plan)


def _row(game: int, outcome: Outcome) -> Row:
    result = outcome.result
    row: Row = {
        "game": game + 1,
        "seed": outcome.seed,
        "turns": result.turns,
        "ending": result.ending,
        "unfinished": int(result.unfinished),
    }
    for seat, bot in enumerate(outcome.bots):
        row[f"bot_{seat + 1}"] = bot
        row[f"won_{seat + 1}"] = "" if result.unfinished else int(seat in result.winners)
    for side, held in enumerate(outcome.abilities):
        row[f"abilities_{side + 1}"] = " ".join(held)
    return row
