"""Declares each piece of a game's state once: copying, redacting and saving follow from it."""

from collections.abc import Callable, Iterable
from dataclasses import field, fields
from typing import Any, NamedTuple

TURN, ROUND, GAME = "turn", "round", "game"


class Field(NamedTuple):
    """What there is to say about one piece of state."""

    blank: Any
    """Its value on an empty table, or a function from that table to the value."""
    public: bool
    stored: str
    """Its shape in a save, as `shapes` spells it; empty for what is worked out again."""
    lasts: str
    in_place: bool
    """Whether it is changed in place, so that a copy needs its own. All else is shared."""

    def blank_for(self, state: Any) -> Any:
        """The blank value in this game."""
        return self.blank(state) if callable(self.blank) else self.blank


def public(blank: Any, stored: str = "", lasts: str = GAME, in_place: bool = False) -> Any:
    """A field that every seat may know."""
    return field(metadata={Field: Field(blank, True, stored, lasts, in_place)})


def secret(blank: Any, stored: str = "", lasts: str = GAME, in_place: bool = False) -> Any:
    """A field that a seat finds blank, unless `knowledge` fills some of it in."""
    return field(metadata={Field: Field(blank, False, stored, lasts, in_place)})


def declared(cls: Any) -> dict[str, Field]:
    """The fields of a dataclass. One that is not declared here is an error."""
    return {each.name: each.metadata[Field] for each in fields(cls)}


def copier(chosen: Iterable[tuple[str, Field]]) -> Callable[[Any], Any]:
    """A function that copies these fields. It is spelt out, as a loop is five times slower."""
    lines = (f"new.{name} = old.{name}{'.copy()' * each.in_place}" for name, each in chosen)
    body = "\n    ".join(("new = blank(type(old))", *lines, "return new"))
    namespace: dict[str, Callable[[Any], Any]] = {"blank": object.__new__}
    exec(f"def copy(old):\n    {body}", namespace)
    return namespace["copy"]
