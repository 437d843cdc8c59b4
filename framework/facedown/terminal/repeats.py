"""Tells a press that was meant from the second of a double press, and from a held key."""

from math import inf

from textual import events

_FIRST_REPEAT = 0.7
"""Seconds. A terminal does not say that a key is held, and its first repeat may take this long."""
_NEXT_REPEAT, _DOUBLE_CLICK = 0.15, 0.4
_KEYS = ("enter", "ctrl+z")


class Repeats:
    """Such a press would land on whatever the first has brought up."""

    def __init__(self) -> None:
        self._last: object = None
        self._until = self._paused_until = -inf

    def pause(self, now: float, seconds: float) -> None:
        """Take no press for a while, so that what has come up is seen first."""
        self._paused_until = now + seconds

    def is_unmeant(self, event: events.Event) -> bool:
        """Whether to drop this event. Call it once for each."""
        if isinstance(event, events.MouseUp):
            press, window, further = event.screen_offset, _DOUBLE_CLICK, _DOUBLE_CLICK
            return self._repeats(press, event.time, window, further)
        if isinstance(event, events.Key) and event.key in _KEYS:
            return self._repeats(event.key, event.time, _FIRST_REPEAT, _NEXT_REPEAT)
        if isinstance(event, events.Key):
            self._last = None
        return False

    def _repeats(self, press: object, now: float, window: float, further: float) -> bool:
        repeats = (press == self._last and now < self._until) or now < self._paused_until
        self._last = press
        self._until = max(self._until, now + further) if repeats else now + window
        return repeats
