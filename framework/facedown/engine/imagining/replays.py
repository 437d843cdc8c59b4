"""Runs a scene again on an imagined deal, to see whether it goes as the seat saw it go."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from facedown.engine import snapshot
from facedown.engine.chance import Chance
from facedown.engine.course.abilities import moves_at
from facedown.engine.errors import RuleError
from facedown.engine.history import Record, left_unseen
from facedown.engine.imagining.secret_choices import choices_just_made, legal_values
from facedown.engine.kit import Json
from facedown.engine.knowledge.redaction import events_of, logged_records, question_at
from facedown.engine.operations.rehearsal import TRACKS, Bounds, Question, Rehearsal
from facedown.engine.operations.scenes import SceneIsOver, link
from facedown.engine.position import Frame
from facedown.engine.program import BEGIN, Instruction, Rules
from facedown.engine.scheduler import Runner, play
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN, Concealed

STOP = "the question"
FAR = 10_000
"""The `Outcome.miss` of a replay that is amiss from its first event on."""
_MOST_CACHED, _EVENTS_FOR_A_MARK = 2000, 8
_NUMBER = re.compile(r"\d{1,9}")

Values = Mapping[str, tuple[Any, ...]]
"""By link: a variable's `Secret` and then its value, if it is set; or the tracks' positions."""


class Stop(NamedTuple):
    """Where a replay came to a question. Others that look the same may lie in other branches."""

    link: str
    at: Instruction
    frames: tuple[Frame, ...]


class Outcome(NamedTuple):
    """How one replay went."""

    fits: bool
    events: int
    """How many of the replay's came before the first that differs."""
    miss: int
    """How far it is from fitting. Where only numbers in texts differ, it is by how much they do."""
    questions: tuple[Question, ...]
    hints: tuple[Question, ...]
    """Other tiles that may be why it does not fit."""
    values: Values
    """Those that it has set."""
    taken: tuple[int, ...]
    """The faces that left a hand unseen."""
    used_chance: bool
    stop: Stop | None
    trials: int


class _Log(list[Record]):
    """Stops a replay at the first event that is of another kind than the one that was seen."""

    __slots__ = ("kinds",)
    kinds: list[str]

    def append(self, record: Record) -> None:
        list.append(self, record)
        if self.kinds[len(self) - 1 : len(self)] != [record[0]] and "shuffled" not in self.kinds:
            raise SceneIsOver


class Script:
    """The event of one scene, and those that it spans."""

    def __init__(self, rules: Rules, events: Sequence[Json]) -> None:
        scene, *self._seen = self.events = events
        self._side, self._move = scene["table"]["seen_by"], scene["move"]
        self._question, self._asked = scene["question"], scene["side"]
        self.table = snapshot.restore_table(rules, scene["table"])
        self.unknown = unknown_in(self.table)
        self.choices = choices_just_made(self.table, self.unknown, at_rest=False)
        dice, rolls = rules.kit.dice, (e for e in self._seen if e["kind"] == "rolled")
        self._rolls = tuple(dice[roll["die"]].index(roll["face"]) for roll in rolls)
        writes = sum(event["kind"] == "written" for event in self._seen)
        self.heft = writes + len(self._seen) // _EVENTS_FOR_A_MARK
        """The work of a replay, beyond that of a short one. A mark takes work to find."""
        self.hidden = [cell for cell, face in scene["table"]["tiles"] if face == UNKNOWN]
        self.secrets_read: set[str] = set()
        """The links of those among `unknown` that any replay has used."""
        self._kinds = [event["kind"] for event in self._seen]
        self._dealt = self.table._faces
        self._agreed: list[Record] = []  # these need not be spelt out again, to be compared
        self._relevant: list[int] = []
        self._outcomes: dict[tuple[Any, ...], Outcome] = {}

    def replay(self, faces: Mapping[int, int], values: Values, seed: int) -> Outcome:
        """With these faces, by the cells in which they began, and these values of `unknown`."""
        guessed = snapshot.fingerprint(values)
        if outcome := self._outcomes.get((guessed, *[faces[cell] for cell in self._relevant])):
            return outcome
        outcome = self._run(faces, values, seed, log := list[Record]())
        shown = {record[-1].cell for record in log if type(record[-1]) is Concealed}
        relevant = shown.union(
            self._relevant, *[q.tiles for q in outcome.questions + outcome.hints]
        )
        if len(relevant) > len(self._relevant) or len(self._outcomes) > _MOST_CACHED:
            self._relevant, self._outcomes = [*relevant], {}
        if not outcome.used_chance:
            self._outcomes[guessed, *[faces[cell] for cell in self._relevant]] = outcome
        return outcome

    def replay_while_alike(self, faces: Mapping[int, int], values: Values, seed: int) -> Outcome:
        """The same, but quicker, as it need not go on once an event differs."""
        log = _Log()
        log.kinds = self._kinds
        return self._run(faces, values, seed, log)

    def legal_choices(self, faces: Mapping[int, int]) -> dict[str, list[Any]]:
        """By variable: what can have been chosen for it just before, where faces bear on that."""
        table = self.table.copy()
        for cell in self.hidden:
            table._faces[cell] = faces[cell]
        found = {key: legal_values(table, key, steps) for key, steps in self.choices.items()}
        return {key: legal for key, legal in found.items() if legal is not None}

    def _run(
        self, faces: Mapping[int, int], values: Values, seed: int, log: list[Record]
    ) -> Outcome:
        state, dealt = self.table.copy(), self._dealt[:]
        for cell in self.hidden:
            if dealt[cell] != faces[cell]:
                dealt[cell] = guess = Concealed(faces[cell])
                guess.cell = cell
        self._dealt, state._faces, state.log = dealt, dealt[:], log
        put_values(state, values)
        before, rehearsal = _values_in(state), Rehearsal(self.unknown)
        state.scene, state.chance, state.fixed_outcomes = rehearsal, Chance(seed), self._rolls
        stopped_alike = self._play(state)
        events, gap, hints = self._agreement(state)
        changed = {k: v for k, v in _values_in(state).items() if before.get(k) != v}
        taken = tuple([int(record[-1]) for record in log if left_unseen(record)])
        fits = stopped_alike and events > len(log) and question_at(state) == self._question
        questions, hints = (*rehearsal.questions,), [*rehearsal.glances, *hints]
        self.secrets_read.update([self.unknown[each.secret] for each in questions if each.secret])
        used_chance = state.chance.counter > 0
        stop = Stop(stop_link(state), state.at, state.frames) if fits and self._question else None
        miss = 0 if fits else gap or max(FAR - events, 1)
        return Outcome(
            fits,
            events,
            miss,
            questions,
            (*hints,),
            changed,
            taken,
            used_chance,
            stop,
            state.trials,
        )

    def _play(self, state: State) -> bool:
        """Whether it stops as the scene did: cut short, or at a question to the same side."""
        first, question = state.at, self._question
        state.played -= 1  # `play` counts it again
        state.moves = (self._move or BEGIN,)
        try:
            if not self._move:
                state.at = Instruction.leading_to(first)
            elif self._move not in moves_at(state, first):
                return False
            play(Runner(state), state.moves[0])
        except SceneIsOver:
            return not question
        except RuleError:
            return False
        return state.result is None and state.side == self._asked

    def _agreement(self, state: State) -> tuple[int, int, list[Question]]:
        """How many events agree: one more than all, if none is missing.

        And the `_gap` between the others, and which face is amiss.
        """
        records, kinds = logged_records(state, self._side), self._kinds
        start = sum(takewhile(bool, map(eq, records, self._agreed)))
        replayed = events_of(state, records[start:], state.occupied)
        for index, record in enumerate(records[start:], start):
            if index == len(kinds) or record[0] != kinds[index]:
                return index, 0, []
            if (event := next(replayed)) != (wanted := self._seen[index]):
                are_alike = type(state.log) is not _Log and [each[0] for each in records] == kinds
                gap = _gap([event, *replayed], self._seen[index:]) if are_alike else 0
                return index, gap, [*_face_amiss(state, index, state.log[index], event, wanted)]
            if record[0] == "shuffled":
                return len(records) + 1, 0, []
            self._agreed = records[: index + 1] if index >= len(self._agreed) else self._agreed
        return len(records) + (len(records) == len(kinds)), 0, []


def _gap(replayed: list[Json], seen: list[Json]) -> int:
    """How far their numbers are apart; 0 if more than numbers differs.

    Errors that cancel out count for less, as the right tiles may only be in the wrong places.
    """
    texts = [json.dumps(events, sort_keys=True, ensure_ascii=False) for events in (replayed, seen)]
    if _NUMBER.sub("", texts[0]) != _NUMBER.sub("", texts[1]):
        return 0
    pairs = zip(*map(_NUMBER.findall, texts), strict=False)
    errors = [int(one) - int(other) for one, other in pairs]
    return min(sum(map(abs, errors)) + 3 * abs(sum(errors)), FAR // 2)


def _face_amiss(
    state: State, index: int, record: Record, event: Json, wanted: Json
) -> Iterator[Question]:
    if type(tile := record[-1]) is Concealed and {**event, "tile": wanted.get("tile")} == wanted:
        tiles = enumerate(state.rules.kit.tiles)
        faces = frozenset(face for face, each in tiles if each.to_json() == wanted["tile"])
        cells = frozenset([tile.cell])
        yield Question(index, cells, (Bounds(cells, faces, 1, 1),))


def unknown_in(known: State) -> dict[str, str]:
    """The link of each variable that a seat lacks, and of the tracks if it lacks any."""
    secrets = known.secrets.items()
    unknown = {key: link(key, secret) for key, secret in secrets if key not in known._variables}
    return {**unknown, TRACKS: TRACKS} if known.hidden_tracks else unknown


def stop_link(state: State) -> str:
    """What names the question that is being asked."""
    return f"{STOP} {state.now}"


def put_values(state: State, values: Values) -> None:
    """Fill in what a seat lacks."""
    for name, value in values.items():
        if name == TRACKS:
            shared, *own = (dict(each) for each in value)
            state.tracks = {**state.tracks, **shared}
            state.side_tracks = tuple(a | b for a, b in zip(state.side_tracks, own, strict=True))
            continue
        key, secret = name.rpartition(" ")[0], state.secrets[name.rpartition(" ")[0]]
        if not secret.candidates:  # it was blanked
            state.secrets = {**state.secrets, key: value[0]}
        for each in value[1:]:
            state._variables[key] = each


def _values_in(state: State) -> dict[str, tuple[Any, ...]]:
    values: dict[str, tuple[Any, ...]] = {}
    for key, secret in state.secrets.items():
        is_set = key in state._variables
        values[link(key, secret)] = (secret, state._variables[key]) if is_set else (secret,)
    if hidden := state.hidden_tracks:
        tracks = (state.tracks, *state.side_tracks)
        values[TRACKS] = tuple([item for item in t.items() if item[0] in hidden] for t in tracks)
    return values
