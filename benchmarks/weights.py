"""What each term of the bots' evaluation is worth: a bot without it plays others that have it.

Every deal is played from every seat. Where all win together, both kinds play the same deals.
"""

import statistics
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import cache, partial
from math import ceil, sqrt
from pathlib import Path
from unittest.mock import patch

import facedown
from benchmarks.bots import orchard_gap
from benchmarks.duels import recipe_for
from benchmarks.timing import report, run_parts
from facedown.table.seats import SeatedBot
from facedown_plugins.bots import weights

MODS = Path(__file__).parents[1] / "tests/plugins/mods"
NO_REACH = ((0.14, 0.14), (0.14, 0.14))
RIVALS = {
    "KNOWN_TILE": (0, MODS / "memory-with-a-peek.yaml", 2, 200),
    "TOKEN": (0, "high-country", 2, 300),
    "SHARED_NAME": (0, "high-country", 2, 300),
    "DENIAL": (0, "plains-walker", 2, 300),
    "BESIDE_A_KNOWN_TILE": (0, "plains-walker", 2, 300),
    "SECRET": (0, "plains-walker", 2, 400),
    "REACH": (NO_REACH, "plains-walker", 2, 200),
    "REACH_UNSEEN": (0, "plains-walker", 2, 400),
    "TURNS_FORGONE": (0, "cambio", 2, 200),
    "STAYING_IN": (0, MODS / "thin-ice.yaml", 3, 200),
}
"""By weight: the value that switches it off, a game in which it matters, players and games."""
TOGETHER = {
    "LOSS_TOGETHER": (1, MODS / "higher-or-lower.yaml", 1, 200),
    "REACH_TOGETHER": (NO_REACH, "crow-in-the-parks", 2, 400),
}

load = cache(facedown.load)


def winners(name, players, seed, off, seats):
    """The bots in `seats` have the weights that are `off`."""
    ruleset = load(name)
    game, heard, recipe = (
        ruleset.new_game(players, seed),
        [0] * players,
        recipe_for("adult", ruleset),
    )
    bots = [SeatedBot(recipe, ruleset.rules, seat, seed) for seat in range(players)]
    while game.result is None:
        seat = game.seat
        events = game.events(seat, heard[seat])
        heard[seat] += len(events)
        bots[seat].observe(events)
        with patch.multiple(weights, **off) if seat in seats else nullcontext():
            game.play(bots[seat].choose(game))
    return game.result.winners


def loss_to_rivals(name, players, off, seed):
    ends = [winners(name, players, seed, off, [seat]) for seat in range(players)]
    return statistics.fmean(
        1 / players - (seat in won) / len(won) if won else 0 for seat, won in enumerate(ends)
    )


def loss_together(name, players, off, seed):
    with_it, without = (winners(name, players, seed, off, seats) for seats in ([], range(players)))
    return bool(with_it) - bool(without)


def measure(trials, loss, part):
    with ProcessPoolExecutor() as pool:
        for name, (value, game, players, games) in trials.items():
            seeds = range(ceil(games * part / max(players, 2)) + 1)
            losses = [*pool.map(partial(loss, game, players, {name: value}), seeds, chunksize=8)]
            margin = 196 * statistics.stdev(losses) / sqrt(len(losses))
            figure = f"{100 * statistics.fmean(losses):.1f} ± {margin:.1f} points of the wins"
            report(f"Lost without {name}, {Path(game).stem}", figure, "more than 0")


def exact(part):
    """Where best play is known, the gap to it shows far more than wins would."""
    for name in ("VARIETY", "UNLOCATED"):
        with patch.object(weights, name, 0):
            gap = orchard_gap(7, ceil(200 * part))
        report(f"Without {name}, orchard-memo at 7 steps", gap, "more than with it")


def rivals(part):
    measure(RIVALS, loss_to_rivals, part)


def together(part):
    measure(TOGETHER, loss_together, part)


if __name__ == "__main__":
    run_parts(__doc__, [rivals, together, exact])
