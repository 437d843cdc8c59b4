"""Random playouts, zones, copying, cost per move and start-up. Needs the `bench` extra."""

import argparse
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import facedown
from benchmarks.rivals import CHANCE, TERMINAL, HandWritten, SpielGame
from benchmarks.timing import interleaved, ratio, report

GAMES = 200
MODS = Path(__file__).with_name("mods")


def playouts(new_game):
    def run(number):
        draw = random.Random(number).random
        for seed in range(number * GAMES, (number + 1) * GAMES):
            game = new_game(2, seed)
            while game.result is None:
                moves = game.legal_moves()
                game.play(moves[int(draw() * len(moves))])

    return run


def play_spiel(state, draw, actions=10_000):
    """Asks the state for its player once an action: `is_chance_node` goes through C++ and back."""
    for _ in range(actions):
        player = state.current_player()
        if player == CHANCE:
            left = draw()
            for action, chance in state.chance_outcomes():  # noqa: B007
                left -= chance
                if left < 0:
                    break
            state.apply_action(action)
        elif player == TERMINAL:
            return
        else:
            legal = state.legal_actions(player)
            state.apply_action(legal[int(draw() * len(legal))])


def spiel_playouts(game):
    def run(number):
        draw = random.Random(number).random
        for _ in range(GAMES):
            play_spiel(game.new_initial_state(), draw)

    return run


def advanced(game, moves, seed=0):
    chance = random.Random(seed)
    for _ in range(moves):
        game.play(chance.choice(game.legal_moves()))
    return game


def speed(rounds):
    ruleset, spiel = facedown.load("orchard-memo"), SpielGame()
    contenders = {
        "facedown": playouts(ruleset.new_game),
        "hand": playouts(HandWritten),
        "spiel": spiel_playouts(spiel),
    }
    seconds = interleaved(contenders, rounds)
    report("Playouts a second", f"{GAMES / statistics.median(seconds['facedown']):,.0f}")
    report("Against OpenSpiel", ratio(seconds["spiel"], seconds["facedown"]))
    report("Against hand-written", ratio(seconds["hand"], seconds["facedown"]))

    game, state = advanced(ruleset.new_game(2, 1), 30), spiel.new_initial_state()
    play_spiel(state, random.Random(1).random, 16 + 45)  # the deal, and as many turns
    copies = {
        "facedown": lambda _: [game.copy() and None for _ in range(1000)],
        "spiel": lambda _: [state.clone() and None for _ in range(1000)],
    }
    seconds = interleaved(copies, rounds)
    report("copy() against clone()", ratio(seconds["spiel"], seconds["facedown"]), "at least 5")


def random_moves(ruleset, count):
    def run(number):
        draw, game = random.Random(number).random, None
        for made in range(count):
            if game is None or game.result:
                game = ruleset.new_game(2, number * count + made)
            moves = game.legal_moves()
            game.play(moves[int(draw() * len(moves))])

    return run


def zones(rounds):
    """Memory on the main grid and in zones that the rules declare."""
    rulesets = {
        name: facedown.load(MODS / f"memory-{name}.yaml") for name in ("on-grid", "in-zones")
    }
    contenders = {name: random_moves(ruleset, 5000) for name, ruleset in rulesets.items()}
    seconds = interleaved(contenders, rounds, time.process_time)
    figure = ratio(seconds["in-zones"], seconds["on-grid"])
    report("A move in zones against one on the main grid", figure, "at most 1.2")


def flatness(rounds):
    """The same position with a short and a long history, so that only the length differs."""
    ruleset = facedown.load("classic-memory", tiles=["plains-walker"] * 3)
    young = ruleset.new_game(1, 1)
    old = young.copy()
    first, second = next(
        (young.legal_moves()[0], move)
        for move in young.legal_moves()[1:]
        if not _matches(young, young.legal_moves()[0], move)
    )
    for _ in range(15_000):
        old.play(first)
        old.play(second)

    def moves_on(game):
        def run(_):
            for _ in range(50):
                game.play(first)
                game.play(second)
                game.copy()

        return run

    seconds = interleaved({"young": moves_on(young), "old": moves_on(old)}, rounds)
    report("Cost of a move after 30,000 others", ratio(seconds["old"], seconds["young"]), "flat")


def _matches(game, first, second):
    trial = game.copy()
    trial.play(first)
    trial.play(second)
    return bool(trial.view(0)["sides"][0]["area"])


def start_up(rounds):
    commands = {
        "python": [sys.executable, "-c", "pass"],
        "help": [str(Path(sys.executable).with_name("facedown")), "--help"],
    }
    runs = {
        name: lambda _, command=command: subprocess.run(command, capture_output=True, check=True)
        for name, command in commands.items()
    }
    seconds = {name: statistics.median(times) for name, times in interleaved(runs, rounds).items()}
    report("--help beyond starting Python", f"{seconds['help'] - seconds['python']:.3f} s", "0.2 s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer rounds")
    rounds = 15 if parser.parse_args().quick else 41
    speed(rounds)
    zones(rounds)
    flatness(rounds)
    start_up(rounds // 2)
