"""The built-in measures."""

from facedown_plugins.measures import arithmetic, play, tiles

ALL = (*tiles.ALL, *play.ALL, *arithmetic.ALL)
