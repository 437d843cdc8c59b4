"""Declares each piece of a game's state once: copying, redacting and saving follow from it."""

from collections.abc import Callable, Container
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


def assigner(
    fields: dict[str, Field], copied: Container[str], blanked: Container[str]
) -> Callable[[Any, Any], Any]:
    """A function of an old state and a new one, that copies some fields and blanks others.

    It is spelt out, as a loop is five times slower.
    """
    lines = [f"new.{n} = old.{n}{'.copy()' * f.in_place}" for n, f in fields.items() if n in copied]
    lines += [
        f"new.{n} = {n}{'(new)' * callable(f.blank)}" for n, f in fields.items() if n in blanked
    ]
    namespace: dict[str, Any] = {name: each.blank for name, each in fields.items()}
    exec("\n    ".join(("def assign(old, new):", *lines, "return new")), namespace)
    assign: Callable[[Any, Any], Any] = namespace["assign"]
    return assign
