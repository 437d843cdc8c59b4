"""Simulations on two processes against one, and memory against the number of games."""

import subprocess
import time
from contextlib import suppress

import psutil

from benchmarks.timing import interleaved, ratio, report, simulate, simulate_command

MEMORY = [("orchard-memo", "random", 10_000), ("plains-walker", "expert:effort=100", 8)]


def peak_memory(game, bots, games):
    """The most that the command and its workers held together."""
    command = simulate_command(game, bots=bots, games=games, jobs=2)
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
    return peak


if __name__ == "__main__":
    runs = {
        jobs: lambda _, jobs=jobs: simulate("plains-walker", games=4000, jobs=jobs)
        for jobs in (1, 2)
    }
    seconds = interleaved(runs, 3)
    report("2 jobs against 1", ratio(seconds[1], seconds[2]), "at least 1.7")
    for game, bots, games in MEMORY:
        small, large = peak_memory(game, bots, games), peak_memory(game, bots, 10 * games)
        figure = f"{large / small:.2f} ({large / 2**20:.0f} MB)"
        report(
            f"Peak memory, {10 * games:,} games of {bots} at {game} against {games:,}",
            figure,
            "at most 1.2",
        )
