"""The built-in bots."""

from facedown_plugins.bots.expert import Expert
from facedown_plugins.bots.players import Adult, Child, Perfect, RandomBot

ALL = (RandomBot, Child, Adult, Perfect, Expert)
