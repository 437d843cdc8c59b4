"""What the benchmarks share. Timing is interleaved, so that a busy machine slows all alike."""

import argparse
import json
import statistics
import subprocess
import sys
import time


def interleaved(contenders, rounds, clock=time.perf_counter):
    """Seconds for each contender in each round. Each is called with the round's number."""
    seconds = {name: [] for name in contenders}
    for number in range(rounds):
        for name, run in contenders.items():
            start = clock()
            run(number)
            seconds[name].append(clock() - start)
    return seconds


def ratio(numerators, denominators):
    """The median of the rounds' ratios, with their quartiles."""
    ratios = [a / b for a, b in zip(numerators, denominators, strict=True)]
    low, middle, high = statistics.quantiles(ratios, n=4)
    return f"{middle:.2f} (quartiles {low:.2f} to {high:.2f})"


def report(measure, figure, target=""):
    print(f"{measure}: {figure}{f'   [target: {target}]' if target else ''}", flush=True)


def run_parts(description, parts, quick=None):
    """Runs the parts that the command line names. Each is told what share of its games to play."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help="all, unless some are named")
    parser.add_argument("--quick", action="store_true", help="a thirtieth of the games")
    given, by_name = parser.parse_args(), {part.__name__: part for part in parts}
    if unknown := set(given.parts) - by_name.keys():
        parser.error(f"no part '{min(unknown)}'; choose from {', '.join(by_name)}")
    for part in [by_name[name] for name in given.parts] or (given.quick and quick) or parts:
        part(1 / 30 if given.quick else 1)


def simulate_command(ruleset, *switches, **flags):
    options = [f"--{name}={value}" for name, value in {"seed": 1, **flags}.items()]
    return [
        sys.executable,
        "-m",
        "facedown",
        "simulate",
        str(ruleset),
        "--json",
        *switches,
        *options,
    ]


def simulate(ruleset, *switches, **flags):
    """What `facedown simulate --json` prints."""
    command = simulate_command(ruleset, *switches, **flags)
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
