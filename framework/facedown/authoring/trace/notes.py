"""What a trace is made of, and how it reads as text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from facedown.engine.errors import Place
from facedown.engine.kit import Json
from facedown.language.nodes import one_line

Kind = Literal["step", "choice", "if", "ability", "ending", "turn", "error", "value", "effect"]


@dataclass
class Note:
    """One finding, with those that explain it."""

    kind: Kind
    rule: str
    """The rule as it is written, in short. Empty for what the engine does by itself."""
    text: str = ""
    place: Place | None = None
    holds: bool | None = None
    """How it came out, if it is something that can fail."""
    details: list["Note"] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    """The names of the cells that it says are not on offer."""

    def to_json(self) -> Json:
        """The note as a page gets it."""
        details = [detail.to_json() for detail in self.details]
        return {**vars(self), "place": self.place and self.place._asdict(), "details": details}


def as_lines(notes: Iterable[Note], under: Place | None = None, depth: int = 0) -> Iterator[str]:
    """A line for each note. A detail gives its place only if it is on another line."""
    for note in notes:
        mark = {True: "+", False: "-", None: " " if depth else "."}[note.holds]
        place = note.place if note.place and note.place[:2] != (under or ())[:2] else None
        where = f"{place}: " if place else ""
        said = one_line(" -> ".join(filter(None, (note.rule, note.text))))
        yield f"{'    ' * depth}{mark} {where}{said}"
        yield from as_lines(note.details, note.place or under, depth + 1)
