"""The time to the first screen, and what saving adds to a move."""

import os
import random
import statistics
import sys
import tempfile
import time

import pexpect

import facedown
from benchmarks.timing import report


def first_screen(arguments, shows):
    seconds = []
    for _ in range(7):
        start = time.perf_counter()
        child = pexpect.spawn(sys.executable, ["-m", "facedown", *arguments], dimensions=(24, 80))
        child.expect(shows)
        seconds.append(time.perf_counter() - start)
        child.close(force=True)
    report(f"First screen of '{' '.join(arguments)}'", f"{statistics.median(seconds):.2f} s", "1 s")


def saving():
    """The same long game at two tables, move by move, only one of them saved."""
    sets = ["plains-walker", "tidewater", "high-country"]
    ruleset = facedown.load("plains-walker", {"pairs_to_win": 999}, tiles=sets * 3)
    saved, unsaved = (facedown.Table(ruleset, ["Ann", "Bo"], seed=1, save=s) for s in (True, False))
    chance, extra = random.Random(1), []
    while saved.result is None:
        move = chance.choice(saved.view(saved.seat)["moves"])["move"]
        times = [time.perf_counter()]
        for table in (saved, unsaved):
            table.play(move)
            times.append(time.perf_counter())
        extra.append(1000 * (2 * times[1] - times[0] - times[2]))
    for label, part in (("first", extra[:175]), ("last", extra[-175:])):
        figure = f"median {statistics.median(part):.1f} ms, 95% under {sorted(part)[165]:.1f} ms"
        report(f"Saving, {label} 175 of {len(extra):,} moves", figure, "10 ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FACEDOWN_HOME=home, TERM="xterm-256color")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        first_screen(["play"], "Players")
        first_screen(["play", "plains-walker"], "Flip a face-down tile")
        saving()
