"""The bots' strength and cost. Arguments pick among `best`, `together`, `against` and `cost`."""

import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from math import sqrt

from benchmarks.best_play import memory_turns, orchard_regret, orchard_wins
from benchmarks.timing import interleaved, ratio, report, simulate
from facedown.lab.figures import percent
from facedown.lab.match import Match, Plan
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.table.seats import BotRecipe, SeatedBot

LADDER = ("random", "child", "adult", "perfect")
TOGETHER = {"orchard-memo": 1500, "orchard-easy": 1500, "crow-in-the-parks": 250}
AGAINST = {
    "plains-walker": 120,
    "classic-memory": 40,
    "orchard-who-has-more": 600,
    "tidewater": 120,
    "high-country": 120,
    "grand-tour": 60,
}


def orchard_gap(steps, games=150):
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


def best():
    with ProcessPoolExecutor() as pool:
        for steps, gap in zip(range(5, 14), pool.map(orchard_gap, range(5, 14)), strict=True):
            report(f"Orchard Memo, {steps} steps", gap, "within 1 point")
    for pairs, games in ((4, 2000), (8, 1000), (12, 400), (16, 250), (20, 200), (24, 150)):
        found = simulate(
            "classic-memory", bots="perfect", players=1, games=games, set=f"pairs={pairs}"
        )
        mean, optimum = found["turns"]["mean"], float(memory_turns(pairs))
        margin = (found["turns"]["interval"][1] - mean) / optimum
        gap = f"{mean:.2f} turns against {optimum:.3f}: {mean / optimum - 1:+.2%} ± {margin:.2%}"
        report(f"Classic memory, {pairs} pairs", gap, "within 1%")
    first = simulate("plains-walker", "--rotate", bots="perfect,random", games=600)["bots"][0]
    report("perfect against random", percent(first["share"], first["share_interval"]), "97%")


def together():
    for name, games in TOGETHER.items():
        seats = [simulate(name, bots=bot, games=games)["seats"][0] for bot in LADDER]
        rates = "; ".join(percent(seat["win_rate"], seat["interval"]) for seat in seats)
        report(f"{name}, win rates", rates, "rising")


def against():
    for name, games in AGAINST.items():
        duels = []
        for weaker, stronger in pairwise(LADDER):
            found = simulate(name, "--rotate", bots=f"{stronger},{weaker}", games=games)
            decided = games - found["no_winner"]
            share = found["bots"][0]["share"] * games / decided
            duels.append(
                f"{stronger} {share:.0%} ± {1.96 * sqrt(share * (1 - share) / decided):.0%}"
            )
        report(f"{name}, share of wins against the next weaker bot", "; ".join(duels), "over 50%")


def cost():
    library = Library()

    def match(name, bot):
        return Match(library.load(name), Plan(2, None, (bot, bot), 0))

    quick, slow = match("plains-walker", "random"), match("plains-walker", "perfect")
    contenders = {
        "random": lambda n: [quick.play(n * 40 + seed) for seed in range(40)],
        "perfect": lambda n: [slow.play(n * 2 + seed) for seed in range(2)],
    }
    seconds = interleaved(contenders, 15)
    per_game = ratio([s / 2 for s in seconds["perfect"]], [s / 40 for s in seconds["random"]])
    report("A perfect game against a random one", per_game, "at most 200")

    moves = []
    for bot in LADDER[1:]:
        tour = match("grand-tour", bot)
        for seed in range(3):
            times = []
            tour.play(seed, lambda game, times=times: times.append(time.perf_counter()))
            moves += [later - earlier for earlier, later in pairwise(times)]
    slowest = f"mean {statistics.mean(moves):.3f} s, slowest of {len(moves):,} {max(moves):.2f} s"
    report("A move on grand-tour", slowest, "under 0.5 s")


if __name__ == "__main__":
    for part in (best, together, against, cost):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
