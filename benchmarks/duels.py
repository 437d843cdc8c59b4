"""One bot against another: `python -m benchmarks.duels GAME FIRST SECOND GAMES`.

A bot is a spec such as `adult:capacity=6`, or `folk` or `zwick-paterson`.
"""

import argparse
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from math import nan
from typing import NamedTuple

import facedown
from benchmarks.folk import FOLK
from benchmarks.zwick_paterson import ZwickPaterson
from facedown.lab.estimates import Mean
from facedown.loading.ruleset import registry_of
from facedown.table.seats import BotRecipe, SeatedBot


class Played(NamedTuple):
    """One game, from the first bot's seat."""

    share: float | None
    """None if nobody won."""
    unfinished: bool
    turns: int
    moves: int
    seconds: float
    slowest_move: float


@dataclass(frozen=True)
class Duel:
    """How the first bot did. Games that nobody won count only towards the times."""

    games: int
    share: float
    """Of the wins, with shared ones split."""
    interval: tuple[float, float]
    unfinished: int
    turns: float
    mean_move: float
    """In seconds of CPU time, with the taking in of events. Forced moves count too."""
    slowest_move: float

    def __str__(self):
        low, high = self.interval
        return (
            f"{self.share:.1%} ({low:.1%} to {high:.1%}) of {self.games:,} games, "
            f"{self.unfinished:,} unfinished, {self.turns:.2f} turns; a move takes "
            f"{1000 * self.mean_move:.2f} ms, at most {1000 * self.slowest_move:.1f} ms"
        )


def duel(game, first, second, games, options=None, players=2, jobs=None):
    """`first` takes each seat in turn, and `second` all the others.

    Every game has a deal of its own, so the games are independent. The results, but for the times,
    are the same for any number of `jobs`; by default there is one for each core.
    """
    if games < 1:
        raise facedown.SetupError("A duel needs at least one game.")
    contest = (str(game), tuple((options or {}).items()), first, second)
    prepared(*contest)  # so that a slip is reported before any worker starts
    play_seed = partial(play, contest, players)
    jobs = min(jobs or os.cpu_count() or 1, games)
    if jobs == 1:
        return summary([*map(play_seed, range(games))])
    with ProcessPoolExecutor(jobs) as pool:
        return summary([*pool.map(play_seed, range(games), chunksize=1 + games // (16 * jobs))])


@cache
def prepared(game, options, first, second):
    ruleset = facedown.load(game, dict(options))
    return ruleset, recipe_for(first, ruleset), recipe_for(second, ruleset)


def recipe_for(spec, ruleset):
    if spec == ZwickPaterson.name:
        return BotRecipe(spec, ZwickPaterson, {})
    if spec != "folk":
        return BotRecipe.read(spec, registry_of(ruleset))
    if ruleset.id not in FOLK:
        raise facedown.SetupError(f"There is folk play only for {', '.join(FOLK)}.")
    return BotRecipe(spec, FOLK[ruleset.id], {})


def play(contest, players, seed):
    ruleset, first, second = prepared(*contest)
    game, own_seat = ruleset.new_game(players, seed), seed % players
    bots = [
        SeatedBot(first if seat == own_seat else second, ruleset.rules, seat, seed)
        for seat in range(players)
    ]
    heard, seconds = [0] * players, []
    while game.result is None:
        seat, start = game.seat, time.process_time()
        if bots[seat].bot.watches:
            events = game.events(seat, heard[seat])
            heard[seat] += len(events)
            bots[seat].observe(events)
        move = bots[seat].choose(game)
        if seat == own_seat:
            seconds.append(time.process_time() - start)
        game.play(move)
    result = game.result
    share = (own_seat in result.winners) / len(result.winners) if result.winners else None
    times = len(seconds), sum(seconds), max(seconds, default=0.0)
    return Played(share, result.unfinished, result.turns, *times)


def summary(played):
    decided = [game for game in played if game.share is not None]
    shares = [Fraction(game.share) for game in decided]
    mean = Mean(len(shares), sum(shares), sum(share**2 for share in shares))
    return Duel(
        games=len(played),
        share=mean.mean if decided else nan,
        interval=tuple(mean.wilson()),
        unfinished=sum(game.unfinished for game in played),
        turns=statistics.fmean(game.turns for game in decided) if decided else nan,
        mean_move=sum(game.seconds for game in played) / (sum(game.moves for game in played) or 1),
        slowest_move=max(game.slowest_move for game in played),
    )


def assignment(text):
    option, value = text.split("=", 1)
    return option, value


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.duels", description=__doc__)
    parser.add_argument("game", help="an id or a file")
    parser.add_argument("first", help="the bot that is measured")
    parser.add_argument("second", help="the bot in every other seat")
    parser.add_argument("games", type=int)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--jobs", type=int, help="by default one for each core")
    parser.add_argument("--set", type=assignment, action="append", metavar="OPTION=VALUE")
    given = parser.parse_args(arguments)
    contest = given.game, given.first, given.second, given.games
    try:
        found = duel(*contest, dict(given.set or ()), given.players, given.jobs)
    except facedown.FacedownError as error:
        parser.exit(1, f"{error}\n")
    print(f"{given.first} against {given.second} at {given.game}: {found}")


if __name__ == "__main__":
    main()
