"""Faults in a mod, each with the place where its author can mend it."""

from collections.abc import Iterable
from dataclasses import dataclass

from facedown.engine.errors import FacedownError, Place


@dataclass(frozen=True)
class Problem:
    """One fault. `related` are other places that share the blame, for when `place` is inherited."""

    place: Place
    message: str
    related: tuple[Place, ...] = ()

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class ModError(FacedownError):
    """A file cannot be loaded. `problems` lists every fault that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def fault(place: Place, message: str, *related: Place) -> ModError:
    """An error with one problem."""
    return ModError([Problem(place, message, related)])
