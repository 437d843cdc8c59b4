"""`perfect` against best play, and what the bots cost. Arguments pick `best` or `cost`."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import ceil, sqrt

from benchmarks.best_play import memory_turns, orchard_regret, orchard_wins
from benchmarks.timing import interleaved, ratio, report, run_parts, simulate
from facedown.lab.match import Match, SeatingPlan
from facedown.lab.simulate.figures import percent
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.table.seats import BotRecipe, SeatedBot


def orchard_gap(steps, games=200):
    library = Library()
    ruleset = library.load("orchard-memo", Mix({"crow_steps": steps}))
    recipe = BotRecipe.read("perfect", library.registry)
    regrets = [
        100 * orchard_regret(ruleset, lambda s: SeatedBot(recipe, ruleset.rules, 0, s), seed)
        for seed in range(games)
    ]
    margin = 1.96 * statistics.stdev(regrets) / sqrt(games)
    best_rate = orchard_wins(((0, 4),) * 4, steps)
    return f"{statistics.mean(regrets):.2f} ± {margin:.2f} points below {best_rate:.4f}"


def best(part):
    gap_at = partial(orchard_gap, games=ceil(200 * part))
    with ProcessPoolExecutor() as pool:
        for steps, gap in zip(range(5, 14), pool.map(gap_at, range(5, 14)), strict=True):
            report(f"Orchard Memo, {steps} steps", gap, "within 1 point")
    for pairs, games in ((4, 2000), (8, 1000), (12, 400), (16, 250), (20, 200), (24, 200)):
        found = simulate(
            "classic-memory",
            bots="perfect",
            players=1,
            games=ceil(games * part),
            set=f"pairs={pairs}",
        )
        mean, optimum = found["turns"]["mean"], float(memory_turns(pairs))
        margin = (found["turns"]["interval"][1] - mean) / optimum
        gap = f"{mean:.2f} turns against {optimum:.3f}: {mean / optimum - 1:+.2%} ± {margin:.2%}"
        report(f"Classic memory, {pairs} pairs", gap, "within 1%")
    first = simulate("plains-walker", "--rotate", bots="perfect,random", games=ceil(600 * part))[
        "bots"
    ][0]
    report("perfect against random", percent(first["share"], first["share_interval"]), "97%")


def cost(part):
    library = Library()

    def match(name, bot):
        return Match(library.load(name), SeatingPlan(2, None, (bot, bot), 0))

    quick, slow = match("plains-walker", "random"), match("plains-walker", "perfect")
    contenders = {
        "random": lambda n: [quick.play(n * 40 + seed) for seed in range(40)],
        "perfect": lambda n: [slow.play(n * 2 + seed) for seed in range(2)],
    }
    seconds = interleaved(contenders, ceil(12 * part) + 3)
    per_game = ratio([s / 2 for s in seconds["perfect"]], [s / 40 for s in seconds["random"]])
    report("A perfect game against a random one", per_game, "at most 200")

    for bot, games in (("perfect", 9), ("expert", 2)):
        moves, tour = [], match("grand-tour", bot)
        for seed in range(ceil(games * part)):
            times = []
            tour.play(seed, lambda game, times=times: times.append(time.process_time()))
            moves += [later - earlier for earlier, later in pairwise(times)]
        slowest = (
            f"mean {statistics.mean(moves):.3f} s, slowest of {len(moves):,} {max(moves):.2f} s"
        )
        report(f"A move of {bot} on grand-tour", slowest, "1 s" if bot == "expert" else "0.5 s")


if __name__ == "__main__":
    run_parts(__doc__, [best, cost])
