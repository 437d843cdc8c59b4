"""The built-in steps."""

from facedown_plugins.steps import abilities, areas, flow, grid, pieces, stacks

ALL = (*grid.ALL, *stacks.ALL, *areas.ALL, *pieces.ALL, *abilities.ALL, *flow.ALL)
