"""The built-in steps."""

from facedown_plugins.steps import (
    abilities,
    areas,
    flow,
    laying,
    marks,
    moving,
    pieces,
    referee,
    regions,
    sides,
    stacks,
    tiles,
    variables,
)

ALL = (
    *tiles.ALL,
    *stacks.ALL,
    *areas.ALL,
    *pieces.ALL,
    *abilities.ALL,
    *flow.ALL,
    *variables.ALL,
    *moving.ALL,
    *laying.ALL,
    *marks.ALL,
    *regions.ALL,
    *sides.ALL,
    *referee.ALL,
)
