"""A game as programs use it, and one seat's sight of it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from facedown.engine import scheduler, snapshot
from facedown.engine.arguments import as_guess, as_index, as_seat, as_seed
from facedown.engine.chance import Chance
from facedown.engine.course.abilities import moves_at
from facedown.engine.imagining.belief import Belief
from facedown.engine.imagining.dealing import Dealer, Evidence, deal_unknown
from facedown.engine.imagining.knowers import conceal_alike, conceal_as_believed
from facedown.engine.imagining.nodes import Node
from facedown.engine.imagining.recollection import Recollection
from facedown.engine.kit import Json
from facedown.engine.knowledge.redaction import (
    has_unshown_values,
    known_to,
    shown_to,
    witnessed,
    witnessed_in_zones,
)
from facedown.engine.knowledge.view import view_of
from facedown.engine.operations.looking import sight_of
from facedown.engine.operations.scenes import UNMARKED
from facedown.engine.program import Rules
from facedown.engine.spelling import documented_view
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN

Recollections = Mapping[int | None, Recollection]
_NONE_YET: Recollections = {}
_UTMOST_EFFORT = 33


class Game(scheduler.Runner):
    """One game in progress. Get one from `Ruleset.new_game`."""

    __slots__ = ("_recollections",)

    def __init__(self, state: State, recollections: Recollections = _NONE_YET) -> None:
        self._state, self._recollections = state, recollections
        self.result = state.result and state.result.copy()

    @property
    def seat(self) -> int:
        """The seat that is to move."""
        return self._state.seat

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""
        return self._state.seats

    @property
    def turn(self) -> int:
        """The number of the present turn, from 1. It is 0 during set-up, such as a draft."""
        return self._state.turn

    def legal_moves(self) -> list[str]:
        """The moves that `play` accepts now, in a stable order."""
        return [*self._state.moves]

    play = scheduler.play

    def copy(self) -> Game:
        """An independent game that continues identically. It carries every secret."""
        return Game(self._state.copy(), self._recollections)

    __copy__ = copy

    def __deepcopy__(self, _: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._state.rules, self.to_json())

    def events(self, seat: int | None, since: int = 0) -> list[Json]:
        """What `seat` has witnessed, from index `since` on. None is a spectator."""
        return witnessed(self._state, as_seat(seat), as_index(since, "'since'"))

    def view(self, seat: int | None) -> Json:
        """What `seat` can see now, as plain JSON data."""
        return documented_view(self._state.layout, zone_view(self, seat))

    def sight(self, seat: int | None) -> Sight:
        """What `seat` can see now and has witnessed, in a form that a bot can look ahead from."""
        seat = as_seat(seat)
        latest = Recollection(self._state, seat, self._recollections.get(seat))
        self._recollections = {**self._recollections, seat: latest}
        view = shown_to(self._state, seat) if has_unshown_values(self._state) else None
        return Sight(known_to(self._state, seat), latest, view)

    def to_json(self, events: bool = True) -> Json:
        """The whole game, secrets included, for `Ruleset.restore`."""
        return snapshot.dump(self._state, events)


def state_of(game: Game) -> State:
    """The state behind a game, secrets included. Not a method, as it is not public."""
    return game._state


def zone_view(game: Game, seat: int | None) -> Json:
    """What screens draw: the view in which every tile lies in one of its `zones`."""
    return shown_to(game._state, as_seat(seat))


def zone_events(game: Game, seat: int | None, since: int = 0) -> list[Json]:
    """`Game.events`, with the addresses of `zone_view`."""
    return witnessed_in_zones(game._state, as_seat(seat), since)


def _unpickle(rules: Rules, data: Json) -> Game:
    return Game(snapshot.restore(rules, data))


class Sight:
    """What one seat knows at one moment. It holds no secret and no link to the real game."""

    __slots__ = ("_known", "_recollection", "_view")

    def __init__(
        self, known: State, recollection: Recollection | None = None, view: Json | None = None
    ) -> None:
        self._known, self._recollection, self._view = known, recollection, view

    @property
    def moves(self) -> tuple[str, ...]:
        """The seat's legal moves: none when another seat is to move."""
        return self._known.moves

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""
        return self._known.seats

    def view(self) -> Json:
        """The same as `Game.view`."""
        view = deepcopy(self._view) if self._view else view_of(self._known)
        return documented_view(self._known.layout, view)

    def imagine(
        self, seed: int, guess: Mapping[Any, int] | None = None, *, belief: Belief | None = None
    ) -> Game:
        """A playable game that fits all that the seat has witnessed, the rest dealt from `seed`.

        A caller that does its own remembering gives a `guess`, which takes the place of the faces
        that were seen, or a `belief`, which takes the place of all that was witnessed. Raises
        NoDealFits rather than give a game that does not fit.
        """
        known = self._known
        state = self._with_chance(seed)
        for cell, face in as_guess(guess or {}, known).items():
            if state._faces[cell] == UNKNOWN:
                state._faces[cell] = face
        if belief is None and self._recollection:
            belief = self._recollection.belief(known)
            if guess is not None:
                belief = belief.copy()
                belief.faces.clear()
        deal_unknown(state, belief.evidence if belief else Evidence(), _UTMOST_EFFORT)
        return Game(state)

    def node(self, seed: int, belief: Belief) -> Node:
        """Like `imagine`, for a search. It gives up sooner, and then takes the nearest deal."""
        return next(self.nodes(seed, belief))

    def nodes(self, seed: int, belief: Belief) -> Iterator[Node]:
        """Such games without end. Those after the first take less time."""
        known, first = self._known, next(deals := self.deals(seed, belief))
        conceal_as_believed(first.state, belief, known.side, sight_of(known, known.side))
        yield first
        for node in deals:
            conceal_alike(node.state, first.state)
            yield node

    def deals(self, seed: int, belief: Belief) -> Iterator[Node]:
        """The same, for counting. They are quicker still, as all sides know every tile."""
        state = self._with_chance(seed)
        state.scene = UNMARKED
        dealer = Dealer(state, belief.evidence)
        while True:
            if not dealer.find_a_deal():
                state.moves = self.moves or (() if state.result else moves_at(state, state.at))
            yield Node(state.copy(), toil=dealer.toil)

    def _with_chance(self, seed: int) -> State:
        state = self._known.copy()
        state.chance = Chance(as_seed(seed))
        return state
