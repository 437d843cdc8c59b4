"""Each new ability against its counterpart, and each ability against one that does nothing.

Name types as arguments to measure only those, or `expert` for what that bot makes of Forest.
"""

import sys
from pathlib import Path

from benchmarks.timing import simulate
from facedown.lab.simulate.figures import percent

HERE = Path(__file__).parent
TYPES = ("sun", "water", "forest", "mountain")
GAMES, GAMES_AGAINST_NOTHING = 150, 80


def versus(ruleset, slot, first, second, games, bots="adult"):
    summary = simulate(ruleset, bots=bots, versus=f"{slot}={first},{second}", games=games)
    for ability in summary["abilities"]:
        if ability["contested"] and not ability["id"].startswith("do-nothing"):
            wins = percent(ability["win_rate"], ability["interval"])
            uses = f"refreshed {ability['refreshed']:.1f}, used {ability['used']:.1f} a game"
            print(f"{ability['id']} in {first} / {Path(second).stem}: {wins}; {uses}", flush=True)


if __name__ == "__main__":
    wanted = sys.argv[1:] or [*TYPES, "expert"]
    plain, nothing = HERE / "no-tie-break.yaml", HERE / "do-nothing.yaml"
    for slot in (slot for slot in TYPES if slot in wanted):
        versus("plains-walker", slot, "tidewater", "high-country", GAMES)
        for name in ("tidewater", "high-country", "plains-walker"):
            versus(plain, slot, name, nothing, GAMES_AGAINST_NOTHING)
    if "expert" in wanted:
        versus(plain, "forest", "plains-walker", nothing, GAMES, "expert:effort=200")
