"""Words as their author wrote them, worked out from their parameters alone."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from facedown.language import forms, sides
from facedown.language.assignments import Assign
from facedown.language.param import key_of
from facedown.language.series import EveryValue, Span
from facedown.language.words import Name, Steps, Word

_LONGEST = 72
VARIABLES = (forms.NumberVariable, forms.CellsVariable, sides.SidesVariable)


def spelt(word: Word) -> str:
    """A word in one short line of YAML, without the steps that are nested in it."""
    text = _spelt(word).replace("{}", "any cell")
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def parts_of(word: Word) -> Iterator[Word]:
    """The words directly inside a word."""
    for value in _arguments(word).values():
        items = [*value.values()] if isinstance(value, dict) else value
        yield from (
            each
            for each in (items if isinstance(items, list) else [items])
            if isinstance(each, Word)
        )


def _arguments(word: Word) -> dict[str, Any]:
    if is_dataclass(word) and not word.blamed_as:  # one of the grammar's own forms
        return {each.name: getattr(word, each.name) for each in fields(word)}
    return word.given_arguments


def _spelt(word: Word) -> str:
    if word.formula_text:
        return word.formula_text
    match word:
        case forms.NumberVariable() | forms.CellsVariable() | sides.SidesVariable():
            return f"${word.name}"
        case forms.OneCell():
            return word.name
        case forms.EverySelector() | forms.EveryCondition():
            return f"{{{', '.join(map(_spelt, word.parts))}}}"
        case sides.ZoneCells():
            is_own = word.whose in (None, sides.NamedSides("me"))
            return word.zone.name if is_own else f"{word.zone.name}: {_value(word.whose)}"
        case Assign():
            return f"set: {_value({word.as_: word.value})}"
        case Span():
            return " to ".join(dict.fromkeys(map(_value, (word.low, word.high))))
        case EveryValue():
            return f"every: {word.every}"
    if word.blamed_as and "values" in word.given_arguments.keys() - word.params.keys():
        return (
            f"{word.word}: {_value({word.given_arguments['each']: word.given_arguments['values']})}"
        )
    given = {key: value for key, value in _arguments(word).items() if _says(word, key, value)}
    is_bare = list(given) == list(_arguments(word))[:1]
    inside = _value(next(iter(given.values())) if given and is_bare else given)
    if not word.blamed_as:
        return inside
    return f"{word.word}: {inside}" if given else word.word


def _says(word: Word, key: str, value: Any) -> bool:
    """Whether a parameter is worth showing: it is not nested steps, and not the default."""
    nested = value.values() if isinstance(value, dict) else [value]
    if value is None or any(isinstance(each, Steps) for each in nested):
        return False
    return key not in word.params or _value(value) != _value(word.params[key].default)


def _value(value: Any) -> str:
    match value:
        case Word():
            text = _spelt(value)
            return f"{{{text}}}" if ": " in text and text[0] not in "[{" else text
        case Name():
            return f"${value.text}" if value.variable else value.text
        case bool():
            return str(value).lower()
        case dict():
            return f"{{{', '.join(f'{key_of(str(k))}: {_value(v)}' for k, v in value.items())}}}"
        case list() | tuple():
            return _value(value[0]) if len(value) == 1 else f"[{', '.join(map(_value, value))}]"
    return str(value)
