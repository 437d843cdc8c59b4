"""Cells of which more is known than their text."""

from facedown.language.nodes import Text
from facedown.language.problems import Problem


class Unreadable(Text):
    """It is at fault, which matters only if its column is among those that are used."""

    __slots__ = ("problem",)
    problem: Problem


def unreadable(problem: Problem) -> Unreadable:
    cell = Unreadable("\ufffd")
    cell.place, cell.problem = problem.place, problem
    return cell


def problem_in(*cells: str) -> Problem | None:
    """That of the first which is unreadable."""
    return next((cell.problem for cell in cells if isinstance(cell, Unreadable)), None)


class GroupedNumber(Text):
    """A number such as 1,200, whose commas are known to group thousands."""

    __slots__ = ()
