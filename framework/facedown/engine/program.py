"""Compiled rules: linked instructions, abilities and endings. Never changed once play begins."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from facedown.engine.errors import Place
from facedown.engine.kit import Json, Kit
from facedown.engine.matching import Matching
from facedown.engine.numbers import Number
from facedown.engine.seating import Players
from facedown.engine.texts import Term, spoken

State: TypeAlias = Any
"""A state is made of what is defined here, so it cannot be named here."""


class Reads:
    """The parts of a game, as bits. An ending is checked only after a change to what it reads."""

    NOTHING = 0
    GRID = 1
    FACES = 2
    AREAS = 4
    STACKS = 8
    TRACKS = 16
    MARKERS = 32
    ABILITIES = 64
    VARIABLES = 128
    TURNS = 256
    SIDE = 512
    """The answer differs from side to side."""
    EVERYTHING = 1023
    UNSHOWN = 32768
    """The number comes from something that players are never shown, so it is no score."""


BEGIN = "begin"
"""The one move of a program's first instruction, which the engine makes itself."""
UNVERIFIED = 1024
"""Beside `Reads`: the word's own account of what it reads is not to be relied on."""
MAYBE_SIDE = Reads.SIDE | UNVERIFIED
"""With neither bit, it is enough to ask a word about one side."""
FIRST_TURN, NEW_TURN = 2048, 4096
"""Beside `Reads`: play begins; and another side may be looking at the tiles."""
LOOKED = 16384
"""Beside `Reads`: a step has looked at a secret, so `privy` must be reset after it."""
ON_A_SECRET, SHUFFLED = 65536, 131072
"""Beside `LOOKED`: the step has not told what it found; and it has mixed tiles up in a scene."""
MOVED = Reads.GRID | Reads.AREAS | Reads.STACKS
"""A tile may have gone from one zone to another."""
ABOUT_ME = 8192
"""Beside `Reads`: some part of the word finds the side in question in `State.me`."""


class Sourced:
    """Something written in a file and supplied by a plugin, so that a failure can name both."""

    written_at: Place
    blamed_as: str = ""


class Block:
    """A place to go on from. A step returns one to enter the steps nested in it."""

    __slots__ = ("counted", "entry")
    entry: Instruction

    def __init__(self) -> None:
        self.counted = False
        """Whether it is the body of a loop that counts its passes, and so must end."""


class Asker(Protocol):
    """What the engine needs of a step that asks for a move."""

    secret: bool
    fixed_moves: tuple[str, ...]
    fixed_question: str

    def moves(self, state: State) -> tuple[str, ...]: ...
    def all_moves(self, sides: int) -> Iterable[str]: ...
    def could_mean(self, state: State, move: str) -> bool: ...
    def play(self, state: State, move: str) -> Block | None: ...
    def refusal(self, state: State, move: str) -> str | None: ...
    def is_secret(self, state: State) -> bool: ...
    def memo_for_others(self, state: State) -> Any: ...
    def question(self, state: State) -> str: ...
    def target(self, state: State, move: str) -> Json | None: ...
    def move_label(self, state: State, move: str) -> str: ...
    def move_hint(self, state: State, move: str) -> str: ...
    def cells_for_move(self, state: State, move: str) -> int: ...
    def chosen_cells(self, state: State) -> int: ...
    def progress_note(self, state: State) -> str: ...
    def teammate_offset(self, state: Any) -> int: ...


class Instruction:
    """One point of the program: it runs by itself, tests a condition, or asks for a move."""

    __slots__ = (
        "after", "asker", "fixed", "forks", "may_advance", "may_set", "moves", "next", "offers",
        "path", "place", "play", "prompt", "question", "run", "sets", "step", "test",
    )  # fmt: skip
    next: Instruction
    after: Instruction
    """Where to go on if the test holds."""
    asker: Asker
    play: Callable[[State, str], Block | None]
    test: Test

    def __init__(
        self, path: str, place: Place, run: Callable[[State], Block | None] | None = None
    ) -> None:
        self.path = path
        self.place = place
        self.run = run
        self.moves: Callable[[State], tuple[str, ...]] | None = None
        self.step: Any = None
        """The word that it carries out, if any."""
        self.fixed: tuple[str, ...] = ()
        self.prompt = ""
        self.question = ""
        """What everyone is asked here, if it takes no look at the game to word that."""
        self.offers: frozenset[str] | None = None
        """Ids of the abilities that can be used here."""
        self.forks = False
        """Whether it decides which steps run."""
        self.sets: tuple[str, ...] = ()
        """The variables that its own step sets."""
        self.may_set: tuple[str, ...] = ()
        self.may_advance: tuple[str, ...] = ()
        """The variables, and the hidden tracks, that the steps nested in it may change."""

    @classmethod
    def leading_to(cls, first: Instruction) -> Instruction:
        """A choice outside the program, any move of which goes on at `first`."""
        choice = cls("", first.place)
        choice.play, choice.next = lambda state, move: None, first
        return choice

    def ask(self, asker: Asker, prompt: str) -> None:
        """Make this a choice. The two hot methods are bound once."""
        self.asker, self.prompt = asker, prompt
        if asker.fixed_question and not asker.secret and "$" not in prompt:
            self.question = prompt or asker.fixed_question
        self.moves, self.play, self.fixed = asker.moves, asker.play, asker.fixed_moves


@dataclass(frozen=True)
class Trigger:
    """The event that sets an ability off, and whose it must be: `me`, `rivals` or `anyone`."""

    event: str
    by: str

    def hears(self, side: int, actor: int) -> bool:
        """Whether `side`'s ability answers to the event when it is `actor`'s."""
        return self.by in ("anyone", "me" if side == actor else "rivals")


@dataclass(frozen=True, eq=False)
class Ability:
    """An ability that some side may hold. Which side holds which is part of the game's state."""

    id: str
    slot: str
    name: str
    text: str
    body: Block
    usable: Callable[[State], bool]
    trigger: Trigger | None = None
    instead: bool = False
    per_turn: int | None = None
    token: bool = True
    starts_active: bool = False

    def is_ready(self, state: State) -> bool:
        """Whether it is active for the acting side, and has a use left this turn."""
        return self.slot in state.active[state.side] and (
            self.per_turn is None or state.used.count((state.side, self.slot)) < self.per_turn
        )


class Test(Protocol):
    """What the engine needs of a condition."""

    reads: int

    def holds(self, state: State, side: int) -> bool: ...
    def distance(self, state: State, side: int) -> float: ...


class Score(Protocol):
    """What the engine needs of a measure."""

    reads: int

    def value(self, state: State, side: int) -> Number: ...
    def describe(self) -> str: ...


class Verdict(Protocol):
    """What the engine needs of a win condition."""

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]: ...
    def ranking(self) -> Sequence[tuple[Score, int]]: ...
    def explain(self, state: State) -> str: ...


@dataclass(frozen=True)
class Ending:
    """One way for the game to end."""

    id: str
    text: str
    when: Test
    verdict: Verdict
    ranked_by: tuple[tuple[str, int], ...] = ()
    """The ids of the scores that decide it, each with 1 if more is better, or else -1."""


@dataclass(frozen=True)
class Round:
    """What ends a round, and where play then goes on."""

    until: Test | None
    end: Block
    wakers: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "wakers", wakers(self.until.reads) if self.until else 0)


@dataclass(frozen=True)
class Result:
    """How a game ended. `unfinished` means that it was stopped, so nobody won or lost."""

    winners: list[int]
    ending: str
    reason: str
    turns: int
    scores: list[dict[str, Number]]
    """By side. Unlike those shown during the game, they count face-down tiles."""
    unfinished: bool = False

    def copy(self) -> Result:
        """The same, with lists of its own."""
        new = object.__new__(Result)  # a frozen dataclass is slow to build
        vars(new).update(vars(self), winners=[*self.winners], scores=[*map(dict, self.scores)])
        return new


def wakers(reads: int) -> int:
    """The changes after which a condition is checked.

    A variable has no value when a turn begins, so what reads one waits for a step.
    """
    if reads & UNVERIFIED:
        return reads | Reads.EVERYTHING & ~Reads.SIDE | FIRST_TURN
    if reads & Reads.VARIABLES:
        return reads
    return reads | FIRST_TURN | (NEW_TURN if reads & Reads.FACES else 0)


@dataclass(frozen=True, eq=False, slots=True)
class Rules:
    """Everything that the engine needs to play a ruleset."""

    name: str
    kit: Kit
    players: Players
    start: Instruction
    instructions: Mapping[str, Instruction]
    endings: tuple[Ending, ...]
    abilities: Mapping[str, Ability]
    loadouts: Mapping[str, tuple[str, ...]]
    """For each slot that is not drafted, the abilities that sides get in turn."""
    variables: Mapping[str, str]
    """Each variable's kind: `cells`, `name`, `number` or `side`."""
    turn_limit: int
    scores: Mapping[str, Score]
    """The measures that the endings rank by, by id."""
    score_names: Mapping[str, str]
    score_terms: Mapping[str, tuple[tuple[str, Score], ...]]
    """Of each score that is a sum: its terms, each after its name."""
    lifetimes: Mapping[str, str] = field(default_factory=dict)
    """The variables that outlast a turn, each with `round` or `game`."""
    personal: frozenset[str] = frozenset()
    """The variables of which each side has its own."""
    traits: frozenset[str] = frozenset()
    """The traits that some rule names."""
    pass_over: Test | None = None
    """A side for which this holds is given no turn."""
    round: Round | None = None
    stranding: tuple[Matching, ...] = ()
    """If right matches can leave tiles without a partner: that way to match, then the others."""
    value_names: Mapping[str, str] = field(default_factory=dict)
    """What the author wrote, for the names that stand for a tile or a trait's value."""
    has_cards: bool = False
    """Whether its tiles are called cards."""
    watched: int = field(init=False)
    ending_wakers: int = field(init=False)
    """The part of `watched` after which the game may be over."""
    watches_turns: bool = field(init=False)
    interrupts: bool = field(init=False)
    """Whether a trigger or a round's end can break into a turn."""
    watches: tuple[tuple[int, Callable[[State, int], bool], Ending], ...] = field(init=False)
    """Each ending's `wakers` and `holds`, looked up once."""
    triggers: frozenset[str] = field(init=False)

    @property
    def supplies(self) -> list[str]:
        """The tracks that count pieces which are put on tiles."""
        steps = (instruction.step for instruction in self.instructions.values())
        return sorted({getattr(step, "supply", "") for step in steps} - {""})

    def called(self, name: str) -> str:
        """For a sentence or a label: a tile's art, a trait's value, an option or a piece."""
        text = self.value_names.get(name) or spoken(name)
        return Term(text, self.kit.catalogue.own(text))

    def __post_init__(self) -> None:
        triggers = frozenset(a.trigger.event for a in self.abilities.values() if a.trigger)
        watched = MOVED * bool(self.stranding)
        for ending in self.endings:
            watched |= wakers(ending.when.reads)
        object.__setattr__(self, "ending_wakers", watched)
        watched |= Reads.EVERYTHING if triggers else Reads.SIDE  # no step sets it: the end does
        watched |= self.round.wakers if self.round else 0
        object.__setattr__(self, "triggers", triggers)
        object.__setattr__(self, "interrupts", bool(triggers or self.round))
        object.__setattr__(self, "watched", watched | LOOKED)
        object.__setattr__(self, "watches_turns", bool(watched & (Reads.TURNS | NEW_TURN)))
        watches = tuple((wakers(e.when.reads), e.when.holds, e) for e in self.endings)
        object.__setattr__(self, "watches", watches)
