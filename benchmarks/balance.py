"""Each new ability against its counterpart, and each ability against one that does nothing."""

import json
import subprocess
import sys
from pathlib import Path

from facedown.lab.figures import percent

HERE = Path(__file__).parent
TYPES = ("sun", "water", "forest", "mountain")


def versus(ruleset, slot, first, second, games, seed):
    command = [sys.executable, "-m", "facedown", "simulate", str(ruleset), "--bots", "adult"]
    command += [
        "--versus",
        f"{slot}={first},{second}",
        f"--games={games}",
        f"--seed={seed}",
        "--json",
    ]
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for ability in summary["abilities"]:
        if ability["contested"] and not ability["id"].startswith("do-nothing"):
            wins = percent(ability["win_rate"], ability["interval"])
            uses = f"refreshed {ability['refreshed']:.1f}, used {ability['used']:.1f} a game"
            print(f"{ability['id']} in {first} / {Path(second).stem}: {wins}; {uses}", flush=True)


def main(games=1000, seed=1):
    for slot in TYPES:
        versus("plains-walker", slot, "tidewater", "high-country", games, seed)
    for slot in TYPES:
        for name in ("tidewater", "high-country", "plains-walker"):
            versus(
                HERE / "no-tie-break.yaml", slot, name, HERE / "do-nothing.yaml", games // 2, seed
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
