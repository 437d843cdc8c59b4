"""Which sides a rule is about, and the zones that belong to them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from facedown.engine.errors import NoValue
from facedown.engine.program import ABOUT_ME, Reads
from facedown.engine.state import State
from facedown.engine.zones import OUT_OF_PLAY, PILES, Zone
from facedown.language.english import theirs, zone_name
from facedown.language.forms import listed
from facedown.language.words import Condition, Measure, Mention, Selector, Word

_ABOUT_ME = ABOUT_ME | Reads.SIDE


def _playing(state: State, sides: list[int]) -> list[int]:
    dropped = state.order.dropped
    return [side for side in sides if side not in dropped] if dropped else sides


def _others(state: State) -> list[int]:
    return _playing(state, state.in_order(state.me)[1:])


NAMED: dict[str, tuple[str, int, Callable[[State], list[int]]]] = {
    "me": ("you", _ABOUT_ME, lambda state: [state.me]),
    "rivals": ("the other players", _ABOUT_ME | Reads.TURNS, _others),
    "next": ("the next player", _ABOUT_ME | Reads.TURNS, lambda state: _others(state)[:1]),
    "previous": ("the previous player", _ABOUT_ME | Reads.TURNS, lambda state: _others(state)[-1:]),
    "all": ("all players", Reads.NOTHING, lambda state: state.in_order(state.me)),
    "playing": (
        "the players who are still in",
        Reads.TURNS,
        lambda state: _playing(state, state.in_order(state.me)),
    ),
    "mover": ("the current player", Reads.TURNS, lambda state: [state.turn_side]),
}
"""Each name's phrase, what it reads, and its sides."""


class Sides(Word):
    """A parameter that names some sides. Sentences call a side a player, as a team plays as one."""

    reads = Reads.NOTHING

    def get(self, state: State) -> list[int]:
        """The sides, in the order of play from the side in question."""
        raise NotImplementedError

    def phrase(self, noun: str) -> str:
        """`noun` as theirs, such as "your hand"."""
        whose = self.describe()
        owner = {
            "you": "your",
            "all players": "any player's",
            "the other players": "another player's",
        }
        if whose in owner:
            return f"{owner[whose]} {noun}"
        is_short = re.fullmatch(r"the \w+ player|player \d+", whose)
        return f"{whose}'s {noun}" if is_short else f"the {noun} of {whose}"


@dataclass
class NamedSides(Sides):
    """One of `NAMED`."""

    name: str
    all_stay_in = False
    """Whether the game has no way to drop out, so that a sentence need not speak of one."""

    def __post_init__(self) -> None:
        _, self.reads, self._get = NAMED[self.name]

    def get(self, state: State) -> list[int]:
        return self._get(state)

    def describe(self) -> str:
        return NAMED["all" if self.name == "playing" and self.all_stay_in else self.name][0]


@dataclass
class SideByNumber(Sides):
    """A side, counted from 1. In a smaller game there is none."""

    number: int

    def get(self, state: State) -> list[int]:
        return [self.number - 1] if self.number <= len(state.seats) else []

    def describe(self) -> str:
        return f"player {self.number}"


@dataclass
class SidesVariable(Sides):
    """`$name`, for sides."""

    name: str
    reads = Reads.VARIABLES
    mention = Mention()

    def get(self, state: State) -> list[int]:
        return list(state.recall(self.name) or ())

    def describe(self) -> str:
        return self.mention.phrase


@dataclass
class AnySides(Sides):
    """A list of alternatives."""

    parts: list[Sides]

    def get(self, state: State) -> list[int]:
        return list(dict.fromkeys(side for part in self.parts for side in part.get(state)))

    def describe(self) -> str:
        return listed([part.describe() for part in self.parts])


@dataclass
class SiftedSides(Sides):
    """Those of some sides that meet a condition, and of those the ones that lead in a measure."""

    among: Sides
    but: Sides | None
    where: Condition | None
    most: Measure | None
    fewest: Measure | None

    def get(self, state: State) -> list[int]:
        left_out = self.but.get(state) if self.but else ()
        sides = []
        for side in self.among.get(state):
            try:
                if side not in left_out and (self.where is None or self.where.holds(state, side)):
                    sides.append(side)
            except NoValue:
                pass
        if self.most:
            sides = self.most.leaders(state, sides, 1)
        return self.fewest.leaders(state, sides, -1) if self.fewest else sides

    def describe(self) -> str:
        text = re.sub(r"^all players", "the players", self.among.describe())
        text += f" other than {self.but.describe()}" if self.but else ""
        if self.where:
            clause = theirs(self.where.describe())
            relative = re.sub(r"^they ", "who ", re.sub(r"^their ", "whose ", clause))
            relative = f"for whom {clause}" if relative == clause else relative
            text += f"{' and' * text.endswith('still in')} {relative}"
        leads = ((self.most, True), (self.fewest, False))
        return text + "".join(f" with {theirs(m.describe_lead(high))}" for m, high in leads if m)


@dataclass
class ZoneCells(Selector):
    """A zone by name: a board's cells, or the tiles of a pile or a hand."""

    zone: Zone
    whose: Sides | None
    reads = Reads.GRID | Reads.AREAS | Reads.STACKS
    names_a_zone = picks_places = True

    def __post_init__(self) -> None:
        self._name, self._is_mine = self.zone.name, self.whose == NamedSides("me")
        self._is_whole = self.whose is None or self.whose == NamedSides("all")
        self._is_board, self._grows = self.zone.shape not in PILES, bool(self.zone.reach)

    def zones_searched(self, state: State) -> int:
        if self._is_whole:
            return state.layout.zone_cells[self._name]
        own = state.layout.own_cells[self._name]
        if self._is_mine:
            return own[state.side if state.subject is None else state.subject]
        cells = 0
        for side in self.whose.get(state) if self.whose else ():
            cells |= own[side]
        return cells

    def select(self, state: State, among: int = ~0) -> int:
        # Nearly every rule asks this, so the two common cases take no further call.
        if self._is_whole:
            among &= state.layout.zone_cells[self._name]
        elif self._is_mine:
            me = state.side if state.subject is None else state.subject
            among &= state.layout.own_cells[self._name][me]
        else:
            among &= self.zones_searched(state)
        if not self._is_board:
            return among & state.occupied
        if self._grows:
            among &= sum(board.in_use(state.occupied) for board in state.layout.touched(among))
        return among

    cells = select_among = select

    def describe(self) -> str:
        name = zone_name(self.zone)
        if self.zone is OUT_OF_PLAY:
            return "out of the game"
        return f"in {self.whose.phrase(name)}" if self.whose else f"in the {name}"

    def describe_presence(self, is_so: bool = True) -> str:
        place = self.describe().removeprefix("in ")
        is_one = not place.endswith("s") and place.startswith(("your ", "the "))
        if self.zone.shape in PILES and is_one:
            return f"{place} is {'not ' * is_so}empty"
        return super().describe_presence(is_so).replace(" another ", " any other ", not is_so)


def about_its_side(word: Condition | Measure) -> None:
    """Let the selectors and variables inside a word know which side it is being asked about."""

    def told(ask: Callable[[State, int], object]) -> Callable[[State, int], object]:
        def asked(state: State, side: int) -> object:
            before, state.subject = state.subject, side
            try:
                return ask(state, side)
            finally:
                state.subject = before

        return asked

    for method in ("holds", "distance") if isinstance(word, Condition) else ("value",):
        setattr(word, method, told(getattr(word, method)))
