"""Makes a word ready for play, once its parameters have been read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

from facedown.engine.errors import Place
from facedown.engine.kit import Kit
from facedown.engine.position import ACTING, JUDGING, REFUSING, SHOWING_IT
from facedown.engine.program import ABOUT_ME, UNVERIFIED, Block, Reads
from facedown.engine.state import State
from facedown.language import forms, sides
from facedown.language.nodes import (
    as_list,
)
from facedown.language.problems import ModError, Problem, fault
from facedown.language.shell import shelled
from facedown.language.vocabulary import Entry
from facedown.language.words import (
    Condition,
    Measure,
    Name,
    Selector,
    Step,
    Word,
)

W = TypeVar("W", bound=Word)

_VARIABLES = (forms.NumberVariable, forms.CellsVariable, sides.SidesVariable)
_ABOUT_ME = ABOUT_ME | Reads.SIDE
_ANSWERS: dict[type[Word], str] = {
    Condition: "holds",
    Measure: "value",
    Selector: "select",
    Step: "run",
}


class Assembler:
    """Holds what all the words of one ruleset are given."""

    def __init__(self, kit: Kit, personal: set[str]) -> None:
        """`personal` are the variables of which each side has its own."""
        self.kit, self.personal = kit, personal
        self.doubts: list[Problem] = []
        self.end_of_turn = Block()
        self.end_of_round: Block | None = None
        self.zones_named: set[str] = set()
        self.may_be_blind = False
        """Whether some word may come upon a tile that it needs and cannot see."""
        self.matched_by: set[str] = set()
        """The traits by which the rules test whether tiles in play match."""
        self._is_scoring = False

    @contextmanager
    def scoring(self) -> Iterator[None]:
        """The words that are made meanwhile count any tile that they name."""
        self._is_scoring = True
        try:
            yield
        finally:
            self._is_scoring = False

    def word(self, entry: Entry, arguments: dict[str, Any], at: Place) -> Word:
        """A plugin's word."""
        word = entry.word()
        lists = ([*v.values()] if isinstance(v, dict) else as_list(v) for v in arguments.values())
        children = [*chain(*lists)]
        self._placed(word, at, children)
        word.blamed_as = f"The {entry.kind} '{word.word}' of the plugin '{entry.plugin}'"
        if isinstance(word, Step):
            word.again, word.end_of_turn = Block(), self.end_of_turn
            later = {"end_of_round": self.end_of_round, "zones_in_rules": self.zones_named}
            for name in (name for name in later if not hasattr(word, name)):
                setattr(word, name, later[name])  # a plugin's own name comes first
        # Not through `vars`: CPython reads an object's attributes slowly once its dict is made.
        own = {name: getattr(word, name) for name in arguments if hasattr(word, name)}
        word.given_arguments = arguments
        for attribute, argument in arguments.items():
            setattr(word, attribute, argument)
        try:
            type(word).prepare(word)
            word = shelled(word, own)
            self.doubts += word.doubts()
        except ModError:
            raise
        except ValueError as error:
            raise fault(at, str(error)) from error
        except Exception as error:
            raise fault(at, f"{word.blamed_as} failed: {type(error).__name__}: {error}") from error
        if not entry.verified:
            word.reads |= UNVERIFIED
        if self._is_scoring:
            _count_every_tile(word)
        self.may_be_blind |= word.needs_every_face and not self._is_scoring
        if word.matches_by and not self._is_scoring:
            self.matched_by.add(word.matches_by)
        return _aware_of_sides(word, children)

    def form(self, form: W, at: Place, parts: Iterable[Any] = ()) -> W:
        """Something that the grammar itself provides."""
        if isinstance(form, _VARIABLES) and form.name in self.personal:
            form.reads |= _ABOUT_ME
        children = [*parts]
        return _aware_of_sides(self._placed(form, at, children), children)

    def _placed(self, word: W, at: Place, children: Iterable[Any]) -> W:
        word.kit, word.place, word.written_at, word.given_arguments = self.kit, at, at, {}
        for child in children:
            if isinstance(child, Word):
                word.reads |= child.reads
            elif isinstance(child, Name) and child.variable:
                word.reads |= Reads.VARIABLES | _ABOUT_ME * (child.text in self.personal)
            if isinstance(word, Selector) and isinstance(child, Measure | Condition):
                word.reads |= ABOUT_ME * bool(child.reads & Reads.SIDE)  # it asks for `State.me`
            if isinstance(word, Selector) and isinstance(child, Selector) and child.picks_places:
                word.picks_places = True
        return word


def _count_every_tile(word: Word) -> None:
    """A step that picks tiles by their faces still goes by what its player sees."""

    def counting(ask: Callable[..., Any]) -> Callable[..., Any]:
        def counted(state: State, *arguments: Any) -> Any:
            if state.unseen != REFUSING or state.mode not in (ACTING, JUDGING):
                return ask(state, *arguments)
            state.unseen = SHOWING_IT  # by hand, as `with` takes three more calls
            try:
                return ask(state, *arguments)
            finally:
                state.unseen = REFUSING

        return counted

    counts = isinstance(word, Condition | Measure) and word.reads & (Reads.FACES | Reads.AREAS)
    for kind, method in _ANSWERS.items():
        if isinstance(word, kind) and (counts or word.needs_every_face):
            setattr(word, method, counting(getattr(word, method)))
    if isinstance(word, Measure) and word.needs_every_face:
        word.as_name = counting(word.as_name)  # type: ignore[method-assign]


def _aware_of_sides(word: W, children: list[Any]) -> W:
    if isinstance(word, Condition | Measure) and word.reads & ABOUT_ME:
        # A word such as `not` is spared the call, as its parts see to that by themselves.
        are_aware = (isinstance(each, Condition) and each.reads & ABOUT_ME for each in children)
        if not children or word.reads & UNVERIFIED or not all(are_aware):
            sides.about_its_side(word)
    return word
