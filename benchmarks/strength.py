"""How well the bots play, against known strategies and against each other.

Arguments pick among `ways`, `exact`, `parks`, `folk`, `random` and `ladder`.
"""

from itertools import pairwise
from math import ceil
from pathlib import Path

from benchmarks.best_play import memory_turns
from benchmarks.duels import duel
from benchmarks.timing import report, run_parts, simulate
from facedown.lab.simulate.figures import percent

MODS = Path(__file__).parents[1] / "tests/plugins/mods"
WAYS = ("by-sum", "by-trait", "by-note", "two-faces", "with-a-die")
OTHER_KINDS = ("thin-ice", "ever-higher", "smugglers", "short-whist", "climbers")
# Games against folk play and against random, fewer where they are slow.
SIX = {
    "picture-lotto": (1000, 1000),
    "go-fish": (600, 400),
    "cambio": (200, 300),
    "ring-race": (300, 200),
    "animal-trail": (200, 200),
    "dark-maze": (600, 300),
}
LADDER = ("random", "child", "adult", "perfect", "expert")
# Games for each rung below `expert`, and for that one.
RIVALS = {
    "plains-walker": (80, 10),
    "tidewater": (40, 8),
    "high-country": (40, 8),
    "grand-tour": (20, 8),
    "classic-memory": (20, 40),
    "orchard-who-has-more": (400, 200),
    "picture-lotto": (300, 300),
    "go-fish": (16, 4),
    "cambio": (24, 4),
    "ring-race": (60, 60),
    "animal-trail": (20, 8),
    "dark-maze": (100, 100),
}
TOGETHER = {"orchard-memo": (400, 60), "orchard-easy": (200, 60), "crow-in-the-parks": (40, 8)}


def ways(part):
    best = float(memory_turns(8))
    for way in WAYS:
        game = MODS / f"memory-{way}.yaml"
        turns = simulate(game, bots="perfect", players=1, games=ceil(600 * part) + 1)["turns"]
        gap = (
            f"{turns['mean'] / best - 1:+.2%} ± {(turns['interval'][1] - turns['mean']) / best:.2%}"
        )
        report(f"perfect alone, memory {way}", f"{turns['mean']:.2f} turns, {gap}", "within 2%")


def exact(part):
    for pairs in (8, 12):
        found = duel(
            "classic-memory", "expert", "zwick-paterson", ceil(2000 * part), {"pairs": pairs}
        )
        report(f"expert against Zwick and Paterson, {pairs} pairs", found, "45%")


def parks(part):
    found = duel("plains-walker", "expert", "perfect", ceil(200 * part))
    report("expert against perfect, plains-walker", found, "60%")


def folk(part):
    for game, (games, _) in SIX.items():
        report(
            f"expert against folk, {game}", duel(game, "expert", "folk", ceil(games * part)), "45%"
        )


def random(part):
    for game, (_, games) in SIX.items():
        target = duel(game, "folk", "random", ceil(2000 * part)).share - 0.05
        found = duel(game, "perfect", "random", ceil(games * part))
        report(f"perfect against random, {game}", found, f"{target:.1%}")
    for game in OTHER_KINDS:
        found = duel(MODS / f"{game}.yaml", "perfect", "random", ceil(40 * part))
        report(f"perfect against random, {game}", found, "far ahead")


def ladder(part):
    for game, counts in RIVALS.items():
        for weaker, stronger in pairwise(LADDER):
            found = duel(game, stronger, weaker, ceil(counts[stronger == "expert"] * part))
            report(f"{stronger} against {weaker}, {game}", found, "not clearly behind")
    for game, counts in TOGETHER.items():
        for bot in LADDER:
            found = simulate(game, bots=bot, games=ceil(counts[bot == "expert"] * part))
            seat = found["seats"][0]
            rate = (
                f"{percent(seat['win_rate'], seat['interval'])}, {found['unfinished']} unfinished"
            )
            report(f"Two {bot} bots, {game}", rate, "not clearly behind")


if __name__ == "__main__":
    run_parts(
        __doc__,
        [ways, exact, parks, folk, random, ladder],
        quick=[ways, exact, parks, folk, random],
    )
