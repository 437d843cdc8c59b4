"""Reads who can play."""

from typing import Any

from facedown.engine.seating import Players, Teams
from facedown.language.nodes import Map
from facedown.language.values import Problems, optional_integer

MAX_PLAYERS = 32


def read_players(fields: Any) -> Players:
    """Who can play."""
    fewest = optional_integer(fields, "min", 1, MAX_PLAYERS) or 1
    most = optional_integer(fields, "max", fewest, MAX_PLAYERS) or max(8, fewest)
    usual = optional_integer(fields, "default", 1, MAX_PLAYERS) or 2
    teams = None
    if rule := (fields or {}).get("teams"):
        least = optional_integer(rule, "min", 1, MAX_PLAYERS) or 2
        teams = Teams(
            optional_integer(rule, "from", 1, MAX_PLAYERS) or 4,
            least,
            optional_integer(rule, "max", least, MAX_PLAYERS) or least,
        )
    return Players(fewest, most, max(fewest, min(usual, most)), teams)


def side_counts_of(document: Map) -> list[int]:
    """A fault in `players` is reported where they are read for the rules."""
    with Problems().noted():
        return read_players(document.get("players")).side_counts
    return [1]
