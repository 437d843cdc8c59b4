"""The built-in selectors."""

from facedown_plugins.selectors import faces, neighbours, places, shapes

ALL = (*places.ALL, *faces.ALL, *neighbours.ALL, *shapes.ALL)
