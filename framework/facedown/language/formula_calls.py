"""Sorts what stands between a word's brackets into its parameters."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from facedown.language.arguments import WITHIN
from facedown.language.formula_terms import COMPARISONS, LOGIC, TRAIT, Term, term_at
from facedown.language.formula_tokens import NAME
from facedown.language.nodes import slug
from facedown.language.param import Param
from facedown.language.problems import fault


def parameters_of(
    call: Term, params: Mapping[str, Param], is_cells: Callable[[Term], bool], traits: Iterable[str]
) -> dict[str, Any]:
    """By key. Tiles and traits find their parameters, and the others are filled in order."""
    word, *arguments = call.parts
    first, given = next(iter(params)), dict[str, list[Term]]()
    trait = next((key for key, param in params.items() if param.label == "trait"), "")
    places = [key for key, param in params.items() if param.gathers == "selector"]

    def filled_by(argument: Term) -> list[tuple[str, Term]]:
        takes_tests = places or params[first].gathers == "condition"
        is_named = argument.sign == "=" and argument.parts[0].sign == NAME
        if is_named and (argument.parts[0] in params or not takes_tests):
            return [(argument.parts[0], argument.parts[1])]
        if argument.sign == TRAIT and trait and places:
            return [(places[0], argument.parts[0]), (trait, argument.parts[1])]
        is_due = trait and trait not in given and (first == trait or not is_cells(argument))
        if is_due and argument.sign == NAME and slug(argument) in traits:
            return [(trait, argument)]
        is_a_test = argument.sign in (*COMPARISONS, *LOGIC)
        if places and (is_a_test or is_cells(argument)):
            free = [key for key in places if key not in given and not is_a_test]
            return [((free or places)[0], argument)]
        if params[first].gathers == "sides" and not given:
            return [(WITHIN["sides"], argument)]
        for key, param in params.items():
            if key not in given or _is_a_list(param):
                return [(key, argument)]
        raise fault(argument.place, f"'{word}' has no parameter left for '{argument[:60]}'.")

    for argument in arguments:
        for key, value in filled_by(argument):
            if key in given and key not in places and not _is_a_list(params.get(key)):
                raise fault(argument.place, f"'{word}' has been given its '{key}' already.")
            given.setdefault(key, []).append(value)
    return {
        key: _all_of(terms) if key in places and terms[1:] else one_or_all(terms)
        for key, terms in given.items()
    }


def one_or_all(terms: list[Term]) -> Any:
    """As YAML would have them: nothing, a value or a list."""
    return terms if terms[1:] else terms[0] if terms else None


def _is_a_list(param: Param | None) -> bool:
    return param is not None and param.label.startswith("list of ")


def _all_of(terms: list[Term]) -> Term:
    return term_at(", ".join(terms), terms[0].place, "and", terms)
