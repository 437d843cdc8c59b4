"""The built-in selectors."""

from facedown_plugins.selectors import faces, neighbours, places

ALL = (*places.ALL, *faces.ALL, *neighbours.ALL)
