"""Reads `--sweep`."""

import re
from collections.abc import Mapping
from itertools import product
from math import prod

from facedown.engine.errors import SetupError
from facedown.engine.kit import Json
from facedown.language.nodes import as_integer

MAX_POINTS = 1000
_RANGE = re.compile(r"(-?\d{1,15})\.\.(-?\d{1,15})(?::(\d{1,15}))?")


def sweep_points(sweeps: Mapping[str, str]) -> list[Json]:
    """Every combination of the options' values: `5..12`, `5..20:5` or `3,5,8`."""
    values = {name: _values(name, written) for name, written in sweeps.items()}
    if (points := prod(map(len, values.values()))) > MAX_POINTS:
        raise SetupError(f"This sweep has {points:,} points; the limit is {MAX_POINTS:,}.")
    return [dict(zip(values, point, strict=True)) for point in product(*values.values())]


def _values(name: str, written: str) -> range | list[int | str]:
    found: range | list[int | str]
    if bounds := _RANGE.fullmatch(written):
        if not (step := int(bounds[3] or 1)):
            raise SetupError(f"The sweep {name}={written} needs a step of 1 or more.")
        found = range(int(bounds[1]), int(bounds[2]) + 1, step)
    elif ".." in written:
        raise SetupError(f"--sweep takes a range such as {name}=5..12, not '{written}'.")
    else:
        parts = dict.fromkeys(filter(None, map(str.strip, written.split(","))))
        found = [part if (number := as_integer(part)) is None else number for part in parts]
    if not found:
        raise SetupError(f"The sweep {name}={written} is empty. Write the lower end first.")
    return found
