"""Whoever sends messages, and the answers that are addressed to them."""

from dataclasses import dataclass
from typing import NamedTuple

from facedown.engine.kit import Json


@dataclass(eq=False)
class Screen:
    """A page's connection to a table, or a single request of a page."""

    key: str = ""
    """The host's key, or a ticket. A screen that joins a table gives its ticket then."""
    address: str = ""
    """What the links that it is given begin with."""
    is_reachable: bool = False
    """Whether other devices can open that address."""


class Answer(NamedTuple):
    """A message to a screen."""

    screen: Screen
    message: Json
    file: bytes | None = None
    """What a message of the type `file` describes."""
    is_last: bool = False
    """The screen is at no table after this refusal, so its connection can be closed."""
