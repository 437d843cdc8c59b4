"""A plugin with bots that are hard on a server. Files in the working folder steer them."""

import os
import time
from pathlib import Path

from facedown.plugin import Bot, hookimpl


def wait_at(gate):
    """Stands still for as long as the file `gate` exists, and says so."""
    if Path(gate).exists():
        Path(f"at-{gate}").write_text(str(os.getpid()))
    while Path(gate).exists():
        time.sleep(0.01)


class Gated(Bot):
    """Can be held up anywhere. Its move depends on how often it has chosen."""

    name = "gated"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.choices = 0
        wait_at("seating")

    def observe(self, events):
        wait_at("observing")

    def choose(self, sight):
        self.choices += 1
        wait_at("choosing")
        return sight.moves[self.choices % len(sight.moves)]

    def save(self):
        return self.choices

    def load(self, saved):
        self.choices = saved


class Dreamer(Bot):
    """Goes by an imagined game, and by a count that it does not save."""

    name, events = "dreamer", 0

    def observe(self, events):
        self.events += len(events)

    def choose(self, sight):
        dream = sight.imagine(self.events).to_json(events=False)
        dealt = sum(place * face for place, face in enumerate(dream["cells"]))
        return sight.moves[(dealt + self.events) % len(sight.moves)]


class Fatal(Bot):
    """Takes its process down."""

    name = "fatal"

    def choose(self, sight):
        os._exit(1)


class Faulty(Bot):
    """Raises an error that pickle cannot carry."""

    name = "faulty"

    def choose(self, sight):
        class Odd(Exception):
            pass

        raise Odd("no idea")


@hookimpl
def facedown_bots():
    return [Gated, Dreamer, Fatal, Faulty]
