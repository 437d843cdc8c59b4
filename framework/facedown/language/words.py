"""The five kinds of word. A plugin adds a word by subclassing one and returning it from a hook."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from facedown.engine.errors import NoValue, Place
from facedown.engine.kit import Json, Kit
from facedown.engine.numbers import Number
from facedown.engine.program import UNVERIFIED, Block, Reads, Sourced
from facedown.engine.state import State
from facedown.language.english import a, is_about_you, is_plural, spoken
from facedown.language.nodes import slug
from facedown.language.notes import Note
from facedown.language.param import Param
from facedown.language.problems import Problem


class Word(Sourced):
    """Declares a word once: `word`, the docstring, `example`, its parameters and `describe`.

    Parameters are class attributes made with `facedown.plugin.param`. A bare value fills the first
    required one, or else the first. Each use in YAML is one instance, shared by all games.
    """

    word: ClassVar[str]
    example: ClassVar[str]
    reads: int = Reads.EVERYTHING
    """What the word looks at. Its parameters' reads are added to it."""
    needs_every_face: bool = False
    """Whether it asks for `every` face of some tiles, so that loading tries it out."""
    tries_with: str = ""
    """The variable that holds each candidate for its `param.trial`."""
    matches_by: str = ""
    """The trait by which it tests whether tiles in play match, if it does."""
    follows_edge: str = ""
    """The kind of edge that it follows from tile to tile, which is then drawn as a path."""
    adds_no_clause: bool = False
    """Whether it only joins or passes on what its parameters say, and so makes no tangle."""
    rulebook_terms: ClassVar[Mapping[str, str]] = {}
    """Words in its sentences that need explaining, each with a sentence that does."""

    formula_text: str = ""
    """What the author wrote, if that was a formula or a part of one."""
    params: ClassVar[dict[str, Param]] = {}
    kit: Kit
    place: Place
    given_arguments: dict[str, Any]
    """The parameters' values, by attribute."""

    def __init_subclass__(cls) -> None:
        """Collect the parameters. A plain value fixes an inherited one."""
        cls.params = dict(cls.params)
        for attribute, value in list(vars(cls).items()):
            if isinstance(value, Param):
                cls.params[attribute] = value
                delattr(cls, attribute)  # while it stands, CPython reads the instance's slowly
            else:
                cls.params.pop(attribute, None)
        cls.params = dict(sorted(cls.params.items(), key=lambda item: item[1].rank))

    def prepare(self) -> None:
        """Runs once the parameters are set. Raise ValueError, with the reason, to refuse them."""

    def doubts(self) -> Iterable[Problem]:
        """Faults that `facedown check` reports, though the game can be played."""
        return ()

    def describe(self) -> str:
        """The word in a rulebook: a sentence for a step, a phrase for the others."""
        summary = (type(self).__doc__ or spoken(self.word)).strip().splitlines()[0]
        summary = re.sub(r": `.*`", "", summary)  # how a move is typed is no part of the rules
        if isinstance(self, Step | WinCondition):
            return summary
        return summary[:1].lower() + summary[1:].removesuffix(".")


class Selector(Word):
    """Narrows a set of cells, in any zone. Sets are bit masks: see `bits`."""

    picks_places: bool = False
    """Whether it goes by where tiles lie, and so is refused where a step has settled that."""
    names_a_zone: bool = False
    """Whether `zones_searched` may be other than the main grid."""
    picks_one: bool = False
    """Whether it never picks more than one, so that sentences use the singular."""

    tests_only_faces: bool = False
    """Whether `faces_wanted` is implemented."""

    def faces_wanted(self, state: State) -> Set[int]:
        """The faces that qualify now, wherever they lie."""
        raise NotImplementedError

    def may_pick(self, face: int) -> bool:
        """False if a tile with this face never qualifies."""
        return True

    def select(self, state: State, among: int) -> int:
        """Those of the cells `among` that qualify."""
        raise NotImplementedError

    def zones_searched(self, state: State) -> int:
        """The cells among which it selects, unless it is itself given some."""
        return self.kit.grid.everywhere

    def select_among(self, state: State, among: int) -> int:
        """Like `select`, but only in the zones that it searches. Steps use this."""
        return self.select(state, among & self.zones_searched(state))

    def cells(self, state: State) -> int:
        """All cells that qualify."""
        return self.select(state, self.zones_searched(state))

    def picks_any(self, state: State) -> bool:
        """Whether some cell qualifies."""
        return self.cells(state) != 0

    def phrase(self, noun: str) -> str:
        """`noun`, qualified by this selector."""
        return f"{noun} {self.describe()}".strip()

    def describe_whole(self, as_subject: bool = False) -> str:
        """All that it picks, with an article: "the face-up tiles"."""
        return f"the {self.phrase_in_place('tile' if self.picks_one else 'tiles')}"

    def describe_place(self) -> str:
        """What marks its one place, if anything does: "your pawn". No tile need lie there."""
        return ""

    def describe_presence(self, is_so: bool = True) -> str:
        """That it picks something, or that it does not."""
        tile = self.phrase_in_place("tile")
        return f"there is {a(tile)}" if is_so else f"there is no {tile}"

    def phrase_in_place(self, noun: str) -> str:
        """Like `phrase`. Among other zones, the main grid has to be named."""
        means_the_grid = self.kit.zones and not self.names_a_zone
        return self.phrase(f"{noun} in the grid" if means_the_grid else noun)


class FaceTest(Selector):
    """Picks tiles by their faces alone. Implement `faces_wanted`."""

    reads = Reads.GRID | Reads.FACES | Reads.AREAS
    tests_only_faces = True

    def select(self, state: State, among: int) -> int:
        return state.matching(among, self.faces_wanted(state))


class Condition(Word):
    """Is true or false for a side."""

    def holds(self, state: State, side: int) -> bool:
        """Whether it is true."""
        raise NotImplementedError

    def distance(self, state: State, side: int) -> float:
        """How far it is from being true, in any unit. Bots use this to see progress."""
        return 0.0 if self.holds(state, side) else 1.0

    def describe_opposite(self) -> str:
        """That it does not hold."""
        return f"it is not true that {self.describe()}"

    def alternatives(self) -> tuple[str, Sequence[Condition]]:
        """For one that only joins others: how many of them must hold, and those others."""
        return "", ()

    def conjunction(self, is_so: bool) -> str:
        """The "and" or "or" that joins the clauses of its sentence, or of its opposite's."""
        return ""

    def describe_achievers(self) -> str:
        """Who has met it, as an ending. Empty if all sides always meet it together."""
        if self.reads & UNVERIFIED:  # it may be about a side without saying so
            alone = " (if it is true of all, only whoever was playing)"
            return "Each player of whom this is true" + alone * (not self.reads & Reads.SIDE)
        if not self.reads & Reads.SIDE:
            return "Whoever was playing at that moment"
        return "That player" if is_about_you(self.describe()) else ""

    def as_constant(self) -> bool | None:
        """For one that the options have settled: whether it holds."""
        return None


class Measure(Word):
    """A number for a side."""

    def value(self, state: State, side: int) -> Number:
        """The number."""
        raise NotImplementedError

    def by_side(self, state: State, sides: Iterable[int]) -> dict[int, Number]:
        """The numbers of those of some sides that have one."""
        values = {}
        for side in sides:
            try:
                values[side] = self.value(state, side)
            except NoValue:
                pass
        return values

    def leaders(self, state: State, sides: list[int], sign: int) -> list[int]:
        """Those of some sides with the most, or for -1 the least. One with no number is last."""
        values = self.by_side(state, sides)
        best = max([sign * value for value in values.values()], default=0)
        return [side for side, value in values.items() if sign * value == best] or sides

    def as_constant(self) -> Number | None:
        """For a number that is written as such: that number."""
        return None

    def as_name(self, state: State) -> str | None:
        """For a variable that holds a name: that name."""
        return None

    def ceiling(self) -> Number | None:
        """The most that the pieces can supply, if that is known."""
        return None

    def summands(self) -> Sequence[Measure]:
        """For a sum: its terms, from which the end of a game works the score out."""
        return ()

    def as_a_score(self) -> tuple[str, str]:
        """Its id among the `scores`, and what players read."""
        label = self.describe()
        key = getattr(self, "word", "score") if _is_a_label(label) else "score"
        return f"{key}-in-all" if key in self.kit.tracks else key, label

    def describe_amount(self) -> str:
        """It within a sentence. Its description alone may be a mere label, such as "pairs"."""
        label = self.describe()
        return f"the number of {label}" if _is_a_label(label) else label

    def describe_lead(self, highest: bool) -> str:
        """What the leading side has: "the most pairs", or "the lowest score"."""
        label, best = self.describe(), "highest" if highest else "lowest"
        if label.startswith(("the number ", "the remainder ")):
            return f"the {best} {label.removeprefix('the ')}"
        if not _is_a_label(label):
            return f"the {best} value of {label}"
        is_counted = label.endswith("ed") or any(map(is_plural, label.split()))
        return f"the {('most' if highest else 'fewest') if is_counted else best} {label}"


def _is_a_label(text: str) -> bool:
    return not text.startswith(("the ", "your ", "their ", "its ", "what ", "a ", *"(-0123456789"))


class WinCondition(Word):
    """Says who has won, once an ending's condition holds."""

    def winners(self, state: State, achievers: Sequence[int]) -> Sequence[int]:
        """The winning sides. `achievers` are those for which the ending's condition holds."""
        raise NotImplementedError

    def ranking(self) -> Sequence[tuple[Measure, int]]:
        """The measures that count, weightiest first, with 1 where more is better, else -1.

        Front ends show them as scores, and bots play for them.
        """
        return ()

    def explain(self, state: State) -> str:
        """A sentence for the end screen on what decided the game, if that needs saying."""
        return ""

    def describe_goal(self, when: Condition) -> str:
        """Such as "You win", if all it says is what becomes of whoever meets the condition."""
        return ""

    def describe_after(self, when: Condition) -> str:
        """Like `describe`, for a sentence that follows the ending's condition."""
        return self.describe()


class Step(Word):
    """Does something without asking."""

    refreshes: bool = False
    """Whether it makes abilities active. In a turn with no such step, they start active."""
    jumps_out_of: str = ""
    """`turn` or `round`, if it returns the end of that."""
    only_remembers: bool = False
    """Whether it does nothing but set a variable. A rulebook then only defines that."""
    variables_in_text: Sequence[Name] = ()
    """Those that a text among its parameters has as `$name`, if its sentence speaks of them."""
    keeps_a_variable: bool = False
    """Whether it remembers a value for itself, under the path of `again`."""
    hands_over: bool = False
    """Whether its nested steps are done by other sides."""
    is_out_of_turn: bool = False
    """Set on loading, where a side may carry it out in another's turn."""
    takes_sides_out: bool = False
    """Whether sides drop out by it."""
    texts_written: Sequence[str] = ()
    """The marks that it may write, so that an agent can observe them. `$name` is any value."""
    picks_next_player: bool = False
    """Whether it says who plays next."""
    again: Block
    """Return this to run the step once more."""
    end_of_turn: Block
    """Return this to skip the rest of the turn."""
    end_of_round: Block | None
    """Return this to end the round, in a game that has rounds."""
    zones_in_rules: set[str]
    """The zones that any selector of the ruleset names."""

    def run(self, state: State) -> Block | None:
        """Act. Return a `steps` parameter to go into it, or None to go on to the next step."""
        raise NotImplementedError

    def possible(self, state: State) -> bool:
        """Whether there is something to act on. An ability needs this of its first step."""
        return True

    def progress_note(self, state: State) -> str:
        """For a choice, or a loop round one: how far it has got, such as "1 of 2"."""
        return ""

    def sections(self) -> Sequence[tuple[str, Steps]]:
        """The nested steps as the rulebook lists them, each with a label."""
        arguments = self.given_arguments.values()
        return [("", steps) for steps in arguments if isinstance(steps, Steps)]

    def describe_without_steps(self) -> str:
        """For one whose sentence leads into nested steps: what it means if they do nothing."""
        return ""

    def describe_variable(self, parameter: str) -> str:
        """What later sentences call the variable that this parameter names."""
        kind = type(self).params[parameter].label.partition("(")[2].rstrip(")")
        noun = {"cells": "tiles", "side": "player"}.get(kind, kind)
        return f"the chosen {noun}" if isinstance(self, Choice) else f"the resulting {noun}"


class Choice(Step):
    """A step that asks for a move. It is skipped when it has none to offer."""

    secret: bool = False
    """Whether onlookers must not see which move is made."""

    fixed_moves: tuple[str, ...] = ()
    """Set this in place of `moves`, and of `all_moves`, if they are always the same."""
    fixed_question: str = ""
    """Set this in place of `question`, if it is always the same."""

    def moves(self, state: State) -> tuple[str, ...]:
        """The legal moves, in a stable order. They must not depend on what the side cannot see."""
        return self.fixed_moves

    def all_moves(self, sides: int) -> Iterable[str]:
        """Every move that `moves` can ever give. Only `facedown.rl` needs this."""
        return self.fixed_moves

    def could_mean(self, state: State, move: str) -> bool:
        """Whether `move` is spelt as one of its own, be it with another place or number."""
        known, form = [*self.all_moves(len(state.seats))], _form_of(move)
        alike = (each for each in known if each[:1].lower() == move[:1].lower())
        is_open = not known and self.reads & UNVERIFIED  # a plugin need not list its moves
        return bool(is_open) or any(_form_of(each) == form for each in alike)

    def moves_worth_explaining(self, state: State) -> Iterable[str]:
        """Those of `all_moves` of which the trace says why they are not on offer."""
        return self.all_moves(len(state.seats))

    def play(self, state: State, move: str) -> Block | None:
        """Act on one of `moves`. Returns what `run` does."""
        raise NotImplementedError

    def is_secret(self, state: State) -> bool:
        """Like `secret`, where that depends on what everyone can see."""
        return self.secret

    def memo_for_others(self, state: State) -> Any:
        """What the other sides may know of the memo that it has kept."""
        return state.memo

    def question(self, state: State) -> str:
        """What is asked, in a few words with no full stop."""
        return self.fixed_question or self.describe().rstrip(".")

    def refusal(self, state: State, move: str) -> str | None:
        """Why a move with the right verb is not legal."""
        return None

    def target(self, state: State, move: str) -> Json | None:
        """What to click: a `cell`, `stack`, `side` and `index`, `ability`, `die` or `look`."""
        return None

    def move_label(self, state: State, move: str) -> str:
        """What the button for a move says. Without one, it shows the move."""
        return ""

    def move_hint(self, state: State, move: str) -> str:
        """A sentence on what a move does, to go with its button."""
        return ""

    def cells_for_move(self, state: State, move: str) -> int:
        """Cells that can be pressed in place of a move's button."""
        return 0

    def chosen_cells(self, state: State) -> int:
        """Those that were chosen before, and that the question is about. Screens mark them."""
        return 0

    def word_options(self, wordings: dict[str, tuple[str, str]]) -> None:
        """Take a `prompt` that has a label and a hint for each option."""
        raise ValueError(f"'{self.word}' has no options, so its 'prompt' is one text.")

    def teammate_offset(self, state: State) -> int:
        """Once it has kept a memo: how many places after a team's usual member is the one asked."""
        return 0

    def possible(self, state: State) -> bool:
        return bool(self.moves(state))


def _form_of(move: str) -> str:
    return slug(re.sub(r"-?\d+,-?\d+|\b[a-z]?\d+\b", "0", move.lower()))


class Group(Step):
    """A step that only holds other steps. It costs nothing in play."""

    steps: Steps

    def possible(self, state: State) -> bool:
        return self.steps.possible(state)

    def describe(self) -> str:
        return ""


@dataclass(frozen=True)
class Line:
    """A step as it was written, with what stands beside its word."""

    step: Step
    path: str
    id: str
    prompt: str
    guard: Condition | None
    otherwise: Steps | None
    note: Note = Note()  # noqa: RUF009 (it is frozen)
    say: str = ""


class Steps(Block):
    """A list of steps."""

    __slots__ = ("lines", "loops")

    def __init__(self, lines: Sequence[Line], loops: bool = False) -> None:
        super().__init__()
        self.lines = lines
        self.loops = loops

    def possible(self, state: State) -> bool:
        """Whether the first step has something to act on."""
        if not self.lines or self.lines[0].guard is not None:
            return True
        return self.lines[0].step.possible(state)


class Mention(NamedTuple):
    """What one use of a variable is called."""

    phrase: str = "what was remembered"
    is_single: bool = False
    is_topic: bool = False
    """Whether "it" or "they" would be understood there."""
    label: str = ""
    """Its name, where that can stand before a noun."""
    is_place: bool = False
    """Whether it holds places that may be empty."""


class Name:
    """A parameter that is a name such as `apple`, or a variable that holds one."""

    mention = Mention()

    def __init__(self, text: str, place: Place, variable: bool) -> None:
        self.text = text
        self.place = place
        self.variable = variable

    def get(self, state: State) -> str | None:
        """The name now. None for a variable that is not set."""
        return state.recall(self.text) if self.variable else self.text

    def could_be(self) -> Sequence[str]:
        """All that it can be, where the pieces settle that."""
        return ()

    def describe(self) -> str:
        """The name in a rulebook."""
        return self.mention.phrase if self.variable else spoken(self.text)
