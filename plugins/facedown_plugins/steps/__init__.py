"""The built-in steps."""

from facedown_plugins.steps import abilities, areas, flow, grid, pieces, stacks, variables

ALL = (*grid.ALL, *stacks.ALL, *areas.ALL, *pieces.ALL, *abilities.ALL, *flow.ALL, *variables.ALL)
