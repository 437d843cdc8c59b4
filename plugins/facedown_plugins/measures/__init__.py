"""The built-in measures."""

from facedown_plugins.measures import arithmetic, play, shapes, tiles

ALL = (*tiles.ALL, *shapes.ALL, *play.ALL, *arithmetic.ALL)
