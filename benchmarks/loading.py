"""Loading against the number of tiles and of mods, and the cost of refusing files over a limit."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

import facedown
from benchmarks.timing import interleaved, ratio, report
from facedown.cli.main import main as command_line

BASE = "extends: plains-walker\n"
OVER_A_LIMIT = {
    "size": BASE + "#" * 2**21,
    "nesting": "a: " + "[" * 500_000,
    "nodes": "a: [" + "x," * 400_000 + "]",
    "aliases": "a0: &a0 [x, x]\n"
    + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30)),
    "cells": BASE + "options: {rows: 27}",
    "tiles": BASE + "tiles:\n" + "- {name: a}\n" * 60_000,
    "copies": BASE + "tiles:\n" + "- {name: a, copies: 2}\n" * 5000,
}


INSTALLED = {
    "sound": lambda n: BASE,
    "with ids unlike their file names": lambda n: (
        f"id: id-{n}\n" + (f"extends: id-{n % 2}" if n > 1 else BASE)
    ),
    "with missing parents": lambda n: f"extends: gone-{n}",
}


def listing(folder):
    """Without the start of Python, which would flatter the ratio."""

    def run(home):
        os.environ["FACEDOWN_HOME"] = str(home)
        assert CliRunner().invoke(command_line, ["list"]).exit_code == 0

    for kind, text in INSTALLED.items():
        homes = {count: folder / kind / str(count) for count in (100, 1000)}
        for count, home in homes.items():
            (home / "mods").mkdir(parents=True)
            for n in range(count):
                (home / "mods" / f"mod-{n}.yaml").write_text(text(n))
        seconds = interleaved({n: lambda _, home=home: run(home) for n, home in homes.items()}, 5)
        growth = f"{ratio(seconds[1000], seconds[100])}, {min(seconds[1000]):.1f} s"
        report(f"Listing 1,000 mods against 100, {kind}", growth, "at most 10")


def main(folder):
    for count in (500, 5000):
        tiles = "".join(f"- {{name: Tile {n}, type: sun}}\n" for n in range(count))
        (folder / f"{count}.yaml").write_text(f"{BASE}tiles:\n{tiles}")
    loads = {n: lambda _, n=n: facedown.load(folder / f"{n}.yaml") for n in (500, 5000)}
    seconds = interleaved(loads, 7)
    report("5,000 tiles against 500", ratio(seconds[5000], seconds[500]), "at most about 10")

    for limit, text in OVER_A_LIMIT.items():
        (folder / "over.yaml").write_text(text)
        start = time.perf_counter()
        command = [sys.executable, "-m", "facedown", "rules", folder / "over.yaml"]
        _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
        assert os.waitstatus_to_exitcode(status) == 1
        cost = f"{time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"
        report(f"Refusing: {limit}", cost, "2 s, 200 MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
        listing(Path(name))
