"""Follows the choices of a game: which named options were open, and which were taken."""

from collections.abc import Container
from dataclasses import dataclass

from facedown.engine.game import Game, state_of
from facedown.lab.balance.evidence import Evidence
from facedown.language.cell_steps import CellChoice

ABILITY = ""
"""In place of a step's path: the option is to use the ability with this id, at any step."""
Option = tuple[str, str]
"""A step's path, and a move."""
_PLACES = {"cell", "stack", "side", "zone", "player"}


@dataclass
class _Chances:
    """The times in one game that an option was one of several."""

    offered: int = 0
    taken: int = 0
    blindly_never: float = 1.0
    """The chance that a player who picks at random would never have taken it."""
    blindly_always: float = 1.0


class Decisions:
    """One game's. A move that points at a place is no named option: `a1` is as good as `b2`."""

    def __init__(self, good_seats: Container[int], is_named: dict[Option, bool]) -> None:
        """`is_named` is a cache that the games of a ruleset share."""
        self._good_seats, self._is_named = good_seats, is_named
        self._asked: set[str] = set()
        self._offered: set[Option] = set()
        self._chances: dict[Option, _Chances] = {}
        self._had_a_choice = False

    def note(self, game: Game, chosen: str) -> None:
        """Take in a move that is about to be made."""
        state, moves = state_of(game), game.legal_moves()
        at = state.at
        self._asked.add(at.path)
        self._had_a_choice |= len(moves) > 1
        is_good, own = game.seat in self._good_seats, moves
        if at.offers is not None:
            uses = {f"use {slot}": each.id for slot, each in state.abilities[state.side].items()}
            own = [move for move in moves if move not in uses]
            for move in uses.keys() & moves:
                self._note_option((ABILITY, uses[move]), is_good * len(moves), move == chosen)
            if own == ["skip"] != moves:
                return
        if not isinstance(at.asker, CellChoice):
            # Using an ability first is no verdict on the step's own options.
            among = len(own) if is_good and chosen in own else 0
            for move in own:
                if self._names_no_place(game, (at.path, move)):
                    self._note_option((at.path, move), among, move == chosen)

    def add_to(self, evidence: Evidence) -> None:
        """Record the game, once it is over."""
        evidence.counts["had a choice",] += self._had_a_choice
        evidence.counts.update(("asked", path) for path in self._asked)
        evidence.counts.update(("offered", option) for option in self._offered)
        for option, each in self._chances.items():
            evidence.measure(each.taken > 0, "taken", option)
            evidence.measure(1 - each.blindly_never, "blindly taken", option)
            evidence.measure(each.taken < each.offered, "declined", option)
            evidence.measure(1 - each.blindly_always, "blindly declined", option)
            evidence.measure(each.taken / each.offered, "rate", option)

    def _note_option(self, option: Option, among: int, is_taken: bool) -> None:
        """`among` is the number of moves that good play weighed, if it did."""
        self._offered.add(option)
        if among > 1:
            chances = self._chances.setdefault(option, _Chances())
            chances.offered += 1
            chances.taken += is_taken
            chances.blindly_never *= 1 - 1 / among
            chances.blindly_always /= among

    def _names_no_place(self, game: Game, option: Option) -> bool:
        if option not in self._is_named:
            for each in game.view(game.seat)["moves"]:
                self._is_named[option[0], each["move"]] = _PLACES.isdisjoint(each["target"] or ())
        return self._is_named[option]
