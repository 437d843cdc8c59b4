"""What the page can ask the bench to do."""

import json
import re
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from facedown.authoring.workshop.bench import Bench
from facedown.authoring.workshop.scenario_file import write_scenario
from facedown.engine.errors import IllegalMove, SetupError
from facedown.engine.kit import Json
from facedown.web.workshop.report import Reporter

_BURST_SECONDS = 0.25
"""How long bots play on before the page is shown where they are, and can stop them."""
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "play": {"move": (str,), "version": (str,)},
    "go": {"position": (int,)},
    "roll": {"die": (str,), "face": (str, type(None))},
    "bots": {"bot": (str,), "on": (bool,)},
    "deal": {"players": (int,), "teams": (int, type(None)), "seed": (str,)},
    "scenario": {"name": (str,)},
}


def carry_out(bench: Bench, reporter: Reporter, body: bytes) -> Json:
    """Do what a request says. The page asks for the new state by itself."""
    asked = _read(body)
    match asked["do"]:
        case "play":
            if asked["version"] != reporter.version:
                raise IllegalMove("The table has moved on since that move was chosen.")
            bench.play(asked["move"])
        case "go":
            bench.go_to(asked["position"])
        case "roll":
            bench.set_roll(asked["die"], asked.get("face"))
        case "bots":
            return {"goes_on": _play_bots(bench, asked["bot"], _BURST_SECONDS * asked["on"])}
        case "deal":
            bench.deal(asked["players"], asked.get("teams"), _seed(asked["seed"]))
        case "scenario":
            return asdict(write_scenario(bench, asked["name"]))
    return {}


def _read(body: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        asked: dict[str, Any] = json.loads(body)
        if all(type(asked.get(key)) in kinds for key, kinds in _FIELDS[asked["do"]].items()):
            return asked
    raise SetupError(f"A request is JSON with a 'do' ({', '.join(_FIELDS)}) and its fields.")


def _seed(written: str) -> int | None:
    """It comes as text, since a page's numbers lose digits."""
    if not re.fullmatch(r"\s*(-?[0-9]{1,100})?\s*", written):
        raise SetupError(f"A seed is a whole number, not '{written[:60]}'.")
    return int(written) if written.strip() else None


def _play_bots(bench: Bench, kind: str, seconds: float) -> bool:
    until = time.monotonic() + seconds
    while bench.play_bot(kind):
        if time.monotonic() >= until:
            return True
    return False
