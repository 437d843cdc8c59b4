"""A bot knows what a person in its seat was shown: no more, and no less.

Each game is played in every way that it can go up to the guess. What a person is shown comes from
the guesser's screen alone, so a secret that lies in the events or the sight cannot hide in it.
"""

import json
import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import facedown
from facedown.loading.ruleset import registry_of
from facedown.presenting.stage import Stage
from facedown.table.seats import BotRecipe, SeatedBot
from tests.generated.guessing import GuessWriter
from tests.generated.test_generated_mods import LONG
from tests.support import library

GUESSER = 1
SEEDS, IMAGINED = 400, 60


def ways_to_the_guess(ruleset):
    """The seed and the moves of each, for every deal and every lot."""
    seen = set()
    for seed in range(SEEDS):
        game = ruleset.new_game(2, seed)
        stored = game.to_json(events=False)
        if (start := repr([stored["zones"], stored["variables"]])) not in seen:
            seen.add(start)
            yield from ((seed, moves) for moves in lines_from(game))


def lines_from(game):
    if game.turn == 2:
        yield []
    for move in game.legal_moves() if game.turn < 2 else ():
        after = game.copy()
        after.play(move)
        yield from ([move, *rest] for rest in lines_from(after))


def on_the_screen(ruleset, seed, moves):
    """The sentences and the tables that the guesser is shown. No screen draws the variables."""
    table = facedown.Table(ruleset, ["Ann", "Bo"], seed=seed)
    stage = Stage(table, [GUESSER])
    moments = [*stage.latest(), stage.now()]
    for move in moves:
        table.play(move)
        moments += [*stage.latest(), stage.now()]
    return repr([(moment.text, {**moment.view, "variables": None}) for moment in moments])


def right_guess(game):
    for move in game.legal_moves():
        after = game.copy()
        after.play(move)
        if after.result.winners == [GUESSER]:
            return move
    return None


def bots_guess(ruleset, game):
    recipe = BotRecipe.read("perfect", registry_of(ruleset))
    bot = SeatedBot(recipe, ruleset.rules, GUESSER, 0)
    bot.observe(game.events(GUESSER))
    return bot.choose(game)


def hold_to_the_odds(ruleset):
    alike = defaultdict(list)
    for seed, moves in ways_to_the_guess(ruleset):
        game = ruleset.new_game(2, seed)
        for move in moves:
            game.play(move)
        alike[on_the_screen(ruleset, seed, moves)].append(game)
    for games in [*alike.values()][:6]:
        right = Counter(map(right_guess, games))
        # With the same to go on, no bot can do better than the best guess for them all.
        assert len({json.dumps(game.events(GUESSER)) for game in games}) == 1
        assert len({repr(game.sight(GUESSER).imagine(0).to_json()) for game in games}) == 1
        one_of_each = {right_guess(game): game for game in games}
        wins = sum(
            right[move] for move, game in one_of_each.items() if bots_guess(ruleset, game) == move
        )
        assert 0 < wins <= max(right.values())
        sight = games[0].sight(GUESSER)
        assert {right_guess(sight.imagine(seed)) for seed in range(IMAGINED)} == set(right)


def loaded(mod):
    Path("mod.yaml").write_text(json.dumps(mod))
    library().forget_files()
    return library().load("mod.yaml")


FIRST = random.SystemRandom().randrange(10**9) if LONG else 0


@pytest.mark.parametrize("number", range(LONG // 5 or 40))
@pytest.mark.slow
def test_a_bot_has_just_the_odds_that_a_person_has(number):
    mod = GuessWriter(random.Random(FIRST + number)).mod()
    print(json.dumps(mod))
    hold_to_the_odds(loaded(mod))
