"""Brings a stored game up to the present format."""

from contextlib import suppress

from facedown.engine.history import EVERYONE
from facedown.engine.kit import Json


def upgraded_position(data: Json) -> Json:
    """One that is damaged is left as it is, for the engine to say so."""
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        if data["format"] in (1, 2):
            return _from_format_2(_from_format_1(data) if data["format"] == 1 else data)
    return data


def _from_format_1(old: Json) -> Json:
    """Format 1 had no declared zones, one frame, and loops' counters as variables."""
    counters = sorted(filter(_is_counter, old["variables"]), key=len)  # the outer loop first
    return {
        **old,
        "fixed_outcomes": old["fated"],
        "frames": _frames(old, counters),
        "variables": {name: v for name, v in old["variables"].items() if name not in counters},
        "laps": old["rounds"],
        "next_side": None,
        "order": [1, [], [], None, False],
        "round": 0,
        "rounds_done": 0,
        "dealt_as_usual": True,
        "paused": False,
    }


def _from_format_2(old: Json) -> Json:
    """In format 2 a round's scoring showed no tile, and only one kind of variable was secret."""
    secrets = {
        name: [side, candidates, side, 0] for name, (side, candidates) in old["secrets"].items()
    }
    frames = [[*frame, frame[-1]] for frame in old["frames"]]
    return {
        **old,
        "frames": frames,
        "laid_open": 0,
        "scored": 0,
        "hidden_tracks": [],
        "secrets": secrets,
    }


def _frames(old: Json, counters: list[str]) -> list[list[object]]:
    def loops(*starts: str) -> list[list[object]]:
        running = [path for path in counters if path.startswith(starts) and old["variables"][path]]
        return [["", path, old["variables"][path], old["side"], 0, EVERYONE] for path in running]

    ability = [[*old["frame"], 0, EVERYONE]] if old["frame"] else []
    return [*loops("setup/", "turn/"), *ability, *loops("abilities/")]


def _is_counter(name: str) -> bool:
    return name.startswith(("setup/", "turn/", "abilities/"))
