"""English that the words' descriptions share."""

import re

from facedown.plugin import AnySelector, Measure, Selector, Sides, listed

_STANDS_ALONE = re.compile(r"the |your |their |[-\d(\u201c]")
_ONE_SIDE = re.compile(r"the next side|the side before|the side whose turn it is|side \d+")


def amount(measure: Measure) -> str:
    """A measure within a sentence. Its description alone is a label, such as "pairs"."""
    text: str = getattr(measure, "describe_amount", measure.describe)()
    return text if _STANDS_ALONE.match(text) else f"the count of {text}"


def term(measure: Measure, text: str) -> str:
    """`text` for a measure within a sum, in brackets if it is itself worked out."""
    return f"({text})" if hasattr(measure, "numbers") or hasattr(measure, "table") else text


def a(phrase: str) -> str:
    """A phrase with its indefinite article."""
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"


def theirs(text: str) -> str:
    """What is said of "you", for other sides."""
    return re.sub(r"\byour\b", "their", text)


def located(cells: Selector, noun: str) -> str:
    """Like `phrase`. Among other zones, the main grid has to be named."""
    noun = f"{noun} in the grid" if _means_the_grid(cells) else noun
    return f"{noun} {qualifier(cells)}" if isinstance(cells, AnySelector) else cells.phrase(noun)


def qualifier(cells: Selector) -> str:
    """Like `describe`, with brackets that keep apart alternatives of several parts."""
    if not isinstance(cells, AnySelector) or not any(map(_is_compound, cells.parts)):
        return cells.describe()
    options = [f"({qualifier(p)})" if _is_compound(p) else p.describe() for p in cells.parts]
    return "either " * (len(options) > 1) + listed(options, "or")


def _is_compound(cells: Selector) -> bool:
    if getattr(cells, "word", None) == "in":
        return _is_compound(cells.given_arguments["cells_"])
    parts = getattr(cells, "parts", ())
    return len(parts) > 1 or any(map(_is_compound, parts))


def _means_the_grid(cells: Selector) -> bool:
    return bool(cells.kit.zones) and not cells.names_a_zone


def gathered(cells: Selector, noun: str) -> str:
    """Like `located`, for tiles that are taken together: "in a1 and in b2"."""
    if isinstance(cells, AnySelector) and not any(map(_is_compound, cells.parts)):
        places = [part.describe() for part in cells.parts]
        if places and all(place.startswith(("in ", "on top of ")) for place in places):
            return f"{noun} {listed(places)}"
    return located(cells, noun)


def unlocked(cells: Selector, noun: str) -> str:
    """Like `located`. Locks go unmentioned in a game whose markers have none."""
    return located(cells, f"unlocked {noun}" if any(cells.kit.markers.values()) else noun)


def is_one(sides: Sides) -> bool:
    """Whether their description takes a singular verb."""
    return bool(_ONE_SIDE.fullmatch(sides.describe()))


def sentence(text: str) -> str:
    """`text` with a capital, and the rest as it is."""
    return text[:1].upper() + text[1:]
