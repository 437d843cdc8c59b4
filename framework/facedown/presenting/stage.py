"""What one screen shows, moment by moment, given who is looking at it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from facedown.engine.kit import Json
from facedown.language.nodes import slug
from facedown.presenting.narration import Narrator
from facedown.presenting.playback import after_event
from facedown.table.table import Table

USUAL_PACE = 0.7
"""Seconds for a beat."""
# How long each kind of event stays, in beats.
_BEATS = {"revealed": 1.0, "rolled": 1.2, "peeked": 1.0, "turn_began": 0.0, "turned_down": 0.4}
_USUAL_BEAT = 0.7
_LAST_LOOK = 1.2


@dataclass(frozen=True)
class Moment:
    """One picture of the table."""

    view: Json
    text: str = ""
    event: Json | None = None
    """What has just happened; None while the table waits for a move."""
    beats: float = 0.0
    private_to: int | None = None
    """On a shared screen: the seat that must be alone with it before this is shown."""


class Stage:
    """A screen in front of `people`. Where they are on several sides, it shows what all may see."""

    def __init__(self, table: Table, people: Iterable[int] | None = None) -> None:
        """By default every person at the table shares the screen."""
        self.table = table
        everybody = (number for number, seat in enumerate(table.seats) if not seat.bot)
        self.people = tuple(everybody if people is None else people)
        self.narrator = Narrator([seat.name for seat in table.seats])
        self._view = table.view(None)
        sides = [side for side in self._view["sides"] if set(side["seats"]) & set(self.people)]
        self.shared = len(sides) > 1
        self._viewer = self.people[0] if len(sides) == 1 else None

    @property
    def to_move(self) -> bool:
        """Whether somebody at this screen is to move."""
        return self.table.result is None and self.table.seat in self.people

    def now(self) -> Moment:
        """The table at rest, with the moves if they are this screen's to make."""
        table = self.table
        self._view = table.view(self._viewer)
        if not self.to_move or table.seat == self._viewer:
            return Moment(self._view)
        own = table.view(table.seat)
        peeking = any(table.seat in own["sides"][peek["side"]]["seats"] for peek in own["peeks"])
        if self.shared and (peeking or own["secret_choice"]):
            return Moment(own, private_to=table.seat)
        return Moment({**self._view, "moves": own["moves"]})

    def look(self) -> Moment | None:
        """The mover's own view, if a shared screen leaves something of it out."""
        if not (self.shared and self.to_move):
            return None
        own = self.table.view(self.table.seat)
        if own == self.now().view:
            return None
        return Moment(own, private_to=self.table.seat)

    def latest(self) -> list[Moment]:
        """The set-up or the last move, event by event. Call it once for each; `now` follows it."""
        table = self.table
        view = table.view_as_dealt() or self._view
        final = self._view = table.view(self._viewer)
        moments: list[Moment] = []
        for index, event in enumerate(table.latest_events(self._viewer)):
            before, view = view, after_event(view, event, final)
            moment = self._moment(view, event)
            if event["kind"] == "peeked" and self.shared:
                moment = self._privately(moment, before, index)
            if moments and _both_turn_down(moments[-1].event, event):
                cells = [*_cells(moments.pop().event or {}), *_cells(event)]
                moment = self._moment(view, {**event, "cells": cells})
            if moment.text:
                moments.append(moment)
        return list(_with_last_looks(moments, final))

    def _moment(self, view: Json, event: Json) -> Moment:
        beats = _BEATS.get(event["kind"], _USUAL_BEAT)
        return Moment(view, self.narrator.tell(view, event), event, beats)

    def _privately(self, public: Moment, before: Json, index: int) -> Moment:
        side = (public.event or {})["side"]
        here = [seat for seat in before["sides"][side]["seats"] if seat in self.people]
        if not here:
            return public
        seat = before["seat"] if before["seat"] in here else here[0]
        if self.now().private_to == seat and self._view["peeks"]:
            return Moment(public.view)  # the table at rest goes on showing it
        event = self.table.latest_events(seat)[index]
        return replace(self._moment(after_event(before, event, self._view), event), private_to=seat)


def _cells(event: Json) -> list[str]:
    return event.get("cells") or [event["at"]["cell"]]


def _both_turn_down(first: Json | None, second: Json) -> bool:
    return all(e and e["kind"] == "turned_down" and "cell" in e["at"] for e in (first, second))


def _with_last_looks(moments: list[Moment], final: Json) -> Iterator[Moment]:
    """Give more time to a face that came up in this move and is about to go."""
    fresh = False
    for moment, following in zip(moments, [*(m.view for m in moments[1:]), final], strict=False):
        fresh = fresh or bool(moment.event and moment.event.get("tile"))
        last_look = fresh and hides_a_face(moment.view, following)
        yield replace(moment, beats=moment.beats + _LAST_LOOK) if last_look else moment


def hides_a_face(before: Json, after: Json) -> bool:
    """Whether fewer faces can be seen in `after`."""
    return _faces(after) < _faces(before)


def _faces(view: Json) -> int:
    held = (tile for side in view["sides"] for tile in side["area"] if tile["face_up"])
    in_grid = (cell for cell in view["grid"].values() if cell and cell["tile"])
    return len([*held, *in_grid, *filter(None, view["stack_tops"]), *view["out"]])


def complete_move(text: str, view: Json) -> str:
    """The move that typed text most likely means: `b2` for `flip b2`, in any letter case."""
    legal = [entry["move"] for entry in view["moves"]]
    typed = " ".join(text.lower().split())
    for spellings in (legal, [move.partition(" ")[2] for move in legal]):
        pairs = zip(legal, spellings, strict=True)
        matches = [move for move, spelling in pairs if typed and slug(spelling) == slug(typed)]
        if len(matches) == 1:
            return str(matches[0])
    verbs = {move.partition(" ")[0] for move in legal if " " in move} - {"use"}
    if len(verbs) == 1 and typed.lstrip("abcdefghijklmnopqrstuvwxyz").isdigit() and len(typed) < 4:
        return f"{verbs.pop()} {typed}"  # so that the refusal gives the real reason
    return typed


def grouped_area(area: list[Json]) -> list[list[int]]:
    """An area's positions, with face-up tiles of one art together."""
    groups: dict[object, list[int]] = {}
    for index, held in enumerate(area):
        groups.setdefault(held["tile"]["art"] if held["face_up"] else index, []).append(index)
    return sorted(groups.values(), key=len, reverse=True)
