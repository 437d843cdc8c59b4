"""One connection to a table, and the messages that it is sent."""

import asyncio
import json
import time
from dataclasses import dataclass, field

import orjson

from facedown.presenting.stage import Stage

SILENCE = 4.0
"""Seconds without a sign of life after which a screen counts as away. It sends one a second."""
_MAX_BACKLOG = 500


@dataclass(eq=False)
class Screen:
    """None in its outbox closes it."""

    role: str
    stage: Stage
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    heard_at: float = field(default_factory=time.monotonic)
    is_visible: bool = True

    @property
    def is_silent(self) -> bool:
        return time.monotonic() - self.heard_at > SILENCE

    @property
    def is_here(self) -> bool:
        return self.is_visible and not self.is_silent

    def send(self, text: str) -> None:
        """Queue a message. A screen that has stopped reading is dropped, and can reconnect."""
        if self.outbox.qsize() <= _MAX_BACKLOG:
            self.outbox.put_nowait(text if self.outbox.qsize() < _MAX_BACKLOG else None)


def message(kind: str, **fields: object) -> str:
    """A message to a screen."""
    content = {"type": kind, **fields}
    try:
        return orjson.dumps(content, option=orjson.OPT_NON_STR_KEYS).decode()
    except orjson.JSONEncodeError:  # it takes no number past 64 bits, and no half of a character
        return json.dumps(content, separators=(",", ":"))
