"""How well the bots work secrets out, and keep their own.

Arguments pick among `codes`, `ships`, `rivers` and `habits`.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil, sqrt
from statistics import fmean, stdev

import facedown
from benchmarks.duels import duel, play
from benchmarks.strength import MODS
from benchmarks.timing import report, run_parts
from facedown.plugin import Belief, Chance
from facedown_plugins.bots import weights
from facedown_plugins.bots.decision import Decision
from facedown_plugins.bots.horizons.at_once import AtOnce
from facedown_plugins.bots.study.study import study_of

GAMES = 200


def tries(game, players, count, target, part):
    """`perfect` plays alone, or against `random`."""
    with ProcessPoolExecutor() as pool:
        one = partial(play, (game, (), "perfect", "random"), players)
        played = [*pool.map(one, range(ceil(GAMES * part)))]
    counts = [*map(count, played)]
    figure = f"{fmean(counts):.2f} ± {1.96 * stdev(counts) / sqrt(len(counts)):.2f}"
    report(f"perfect at {game}", f"{figure}, {sum(not p.share for p in played)} lost", target)
    report("Its slowest move", f"{max(each.slowest_move for each in played):.2f} s", "1 s")


def codes(part):
    tries("code-breaker", 1, lambda played: played.turns, "4.8 guesses", part)


def ships(part):
    tries("sea-battle", 2, lambda played: (played.turns + 1) // 2, "52 shots", part)


def rivers(part):
    found = duel("river-bends", "perfect", "folk", ceil(GAMES * part))
    report("perfect against folk, river-bends", found, "50%")


def share_of_a_reader(seat, throws=5):
    """The wins of one who knows how `expert`, in `seat`, mixes at every score. It is exact."""
    ruleset, shares = facedown.load(MODS / "unequal-stakes.yaml", {"throws": throws}), {}

    def after(game, *moves):
        game = game.copy()
        for move in moves:
            game.play(move)
        return game

    def mix(game):
        game = game if game.seat == seat else after(game, game.legal_moves()[0])
        belief, study = Belief(ruleset.rules, 2), study_of(ruleset.rules, game.sides)
        belief.observe(game.events(seat))
        decision = Decision(study, game.sight(seat), belief, Chance(0), weights.MOST_WORK)
        return AtOnce(decision.evaluator, decision.effort, decision.chance).mix(weights.THOROUGH)

    def share(game):
        if game.result:
            return (1 - seat in game.result.winners) / len(game.result.winners)
        first, second = (side["tracks"]["score"] for side in game.view(None)["sides"])
        if (key := (game.turn, first - second)) not in shares:
            odds, order = mix(game).items(), 1 if game.seat == seat else -1
            shares[key] = max(
                sum(p * share(after(game, *(own, reply)[::order])) for own, p in odds)
                for reply in game.legal_moves()
            )
        return shares[key]

    return share(ruleset.new_game(2, 0))


def habits(part):
    gain = max(map(share_of_a_reader, (0, 1))) - 0.5
    report("Knowing expert's habits at unequal stakes gains", f"{100 * gain:.1f} points", "5")


if __name__ == "__main__":
    run_parts(__doc__, [codes, ships, rivers, habits])
