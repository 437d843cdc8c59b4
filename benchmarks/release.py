"""Random playouts against those of release 1, which is taken from this clone's history."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks.timing import ratio, report

RELEASE, ROOT = "b621970", Path(__file__).parents[1]
PAIRS, ROUNDS = 8, 9  # the same code runs a few percent faster in one process than in another
GAMES = {"orchard-memo": 300, "plains-walker": 30}
PLAYER = """
import random, sys, time, facedown
for line in sys.stdin:
    name, games, number = line.split()
    new_game, choice = facedown.load(name).new_game, random.Random(number).choice
    start = time.process_time()
    for seed in range(int(games)):
        game = new_game(2, seed)
        while game.result is None:
            game.play(choice(game.legal_moves()))
    print(time.process_time() - start, flush=True)
"""


def player(root):
    """A process that plays with the code under `root`."""
    path = os.pathsep.join(str(Path(root) / part) for part in ("framework", "plugins"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-c", PLAYER], env={**os.environ, "PYTHONPATH": path}, **pipes
    )


def seconds(process, order):
    print(order, file=process.stdin, flush=True)
    return float(process.stdout.readline())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(
            ["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True
        )
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        for name, games in GAMES.items():
            rounds = []
            for _ in range(PAIRS):
                with player(folder) as old, player(ROOT) as new:
                    orders = (f"{name} {games} {n}" for n in range(ROUNDS))
                    rounds += [[seconds(p, order) for p in (old, new)] for order in orders]
            target = "at least 1" if name == "orchard-memo" else ""
            report(
                f"Playouts of {name} against release 1", ratio(*zip(*rounds, strict=True)), target
            )
