"""Spells out a trait that is the key of a selector, as in `suit: hearts`."""

from typing import Any

from facedown.language.formula_terms import ORDERINGS, Term, is_formula
from facedown.language.formula_tokens import QUOTED
from facedown.language.formula_words import Formulas, built_in, written_as
from facedown.language.nodes import Map, Text, as_integer, as_list, as_number, place_of, shown, slug
from facedown.language.problems import fault
from facedown.language.values import is_variable, read_one_of

BOUNDS = (*ORDERINGS.values(), "is")


def trait_test(trait: Text, value: Any, formulas: Formulas) -> list[Any]:
    """Selectors, of which any may apply."""
    names, tests = [], []
    for item in as_list(value):
        if isinstance(item, Map) and item:
            bounds = {
                read_one_of(key, item.place, "comparison", BOUNDS).replace("-", "_"): number
                for key, number in item.items()
            }
            tests.append(built_in("valued", {"trait": trait, **bounds}, trait.place))
        elif not isinstance(item, Text):
            raise fault(
                place_of(item, trait.place), f"A {trait} is needed here, not {shown(item)}."
            )
        elif _is_a_number(slug(trait), item, formulas):
            tests.append(built_in("valued", {"trait": trait, "is": item}, trait.place))
        else:
            names.append(item)
    if not (names or tests):
        raise fault(trait.place, f"'{trait}' needs a value, or a list of values.")
    tests[:0] = [built_in("trait", {"name": trait, "is": names}, trait.place)] * bool(names)
    return [written_as(f"{trait}: {value}", *tests)] if isinstance(value, str) else tests


def fits_a_trait(trait: str, value: Any, formulas: Formulas) -> bool:
    """Whether a value that a selector has refused was rather meant for the trait of that name."""
    if isinstance(value, Map):
        return bool(value) and value.keys() <= set(BOUNDS)
    if isinstance(value, list):
        return bool(value) and all(fits_a_trait(trait, item, formulas) for item in value)
    return isinstance(value, Text) and ("$" in value or formulas.has_value(trait, value))


def _is_a_number(trait: str, item: Text, formulas: Formulas) -> bool:
    """A value that a tile has is a name, however it looks: "2 + 2", or a track's name."""
    if as_number(item) is not None:
        return as_integer(item) is None
    if isinstance(item, Term) and item.sign == QUOTED:
        return False
    if not (is_variable(item) or is_formula(item)):
        return formulas.is_a_number(item) and not formulas.has_value(trait, item)
    if not is_variable(item) and formulas.has_value(trait, item):
        return False
    is_worked_out = (
        isinstance(item, Term) or any(sign in item for sign in "$(+*/%") or " - " in item
    )
    if is_worked_out and formulas.holds(item) == "":
        return formulas.is_a_number(item)
    return is_worked_out and formulas.holds(item) == "number"
