"""Each new ability against its counterpart, and each ability against one that does nothing.

Name types as arguments to measure only those.
"""

import sys
from pathlib import Path

from benchmarks.timing import simulate
from facedown.lab.figures import percent

HERE = Path(__file__).parent
TYPES = ("sun", "water", "forest", "mountain")
GAMES, GAMES_AGAINST_NOTHING = 800, 200


def versus(ruleset, slot, first, second, games):
    summary = simulate(ruleset, bots="adult", versus=f"{slot}={first},{second}", games=games)
    for ability in summary["abilities"]:
        if ability["contested"] and not ability["id"].startswith("do-nothing"):
            wins = percent(ability["win_rate"], ability["interval"])
            uses = f"refreshed {ability['refreshed']:.1f}, used {ability['used']:.1f} a game"
            print(f"{ability['id']} in {first} / {Path(second).stem}: {wins}; {uses}", flush=True)


if __name__ == "__main__":
    for slot in sys.argv[1:] or TYPES:
        versus("plains-walker", slot, "tidewater", "high-country", GAMES)
    for slot in sys.argv[1:] or TYPES:
        for name in ("tidewater", "high-country", "plains-walker"):
            nothing = HERE / "do-nothing.yaml"
            versus(HERE / "no-tie-break.yaml", slot, name, nothing, GAMES_AGAINST_NOTHING)
