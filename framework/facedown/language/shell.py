"""Keeps a word's parameters apart from its methods, so that a parameter can have any name."""

from inspect import isfunction
from types import MethodType
from typing import TypeVar

from facedown.language.words import Word

W = TypeVar("W", bound=Word)

_SET_BY_THE_READER = ("kit", "place", "reads", "again", "end_of_turn", "params", "word")


def shelled(word: W, own: dict[str, object]) -> W:
    """What the framework and other words use in place of `word`.

    That is the word itself, unless a parameter hides a method, or one of the attributes whose
    values are in `own`. Then the word's code still finds the parameter, and all else the method.
    """
    cls = type(word)
    methods = {name: getattr(cls, name) for name in dir(cls) if isfunction(getattr(cls, name))}
    hidden = word.given_arguments.keys() & {*methods, *_SET_BY_THE_READER}
    if not hidden:
        return word
    shell = object.__new__(cls)
    vars(shell).update({k: v for k, v in vars(word).items() if k not in hidden})
    vars(shell).update({name: own[name] for name in hidden & own.keys()})
    for name, method in methods.items():
        is_inherited = method.__module__.startswith("facedown.")
        if not (name.startswith("__") or is_inherited):
            setattr(shell, name, MethodType(method, word))
    return shell
