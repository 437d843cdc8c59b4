"""The built-in bots."""

from facedown_plugins.bots.random_bot import RandomBot

ALL = (RandomBot,)
