"""A cell that is at fault. That matters only if its column is among those that are used."""

from facedown.language.nodes import Text
from facedown.language.problems import Problem


class Unreadable(Text):
    __slots__ = ("problem",)
    problem: Problem


def unreadable(problem: Problem) -> Unreadable:
    cell = Unreadable("\ufffd")
    cell.place, cell.problem = problem.place, problem
    return cell


def problem_in(*cells: str) -> Problem | None:
    """That of the first which is unreadable."""
    return next((cell.problem for cell in cells if isinstance(cell, Unreadable)), None)
