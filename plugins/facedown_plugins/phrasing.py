"""English that the words' descriptions share."""

import re

from facedown.plugin import Measure, Selector, Sides

REFEREE = {
    "referee": "The referee is someone who does not play, and may see every tile. On a screen, "
    "the computer does this."
}
LOCKED = {"locked": "A locked tile cannot be taken, turned over, looked at or swapped."}
PAIRS = {"unpaired": "A tile is unpaired while its owner does not have the tile that matches it."}

_STANDS_ALONE = re.compile(r"the |your |their |its |what |a |[-\d(]")
_ONE_SIDE = re.compile(r"the (\w+ ){0,2}player\b|player \d+$")


def amount(measure: Measure) -> str:
    """A measure within a sentence. Its description alone is a label, such as "pairs"."""
    text: str = getattr(measure, "describe_amount", measure.describe)()
    return text if _STANDS_ALONE.match(text) else f"the number of {text}"


def term(measure: Measure, text: str) -> str:
    """`text` for a measure within a sum, in brackets if it is itself worked out."""
    is_worked_out = hasattr(measure, "numbers") or hasattr(measure, "table")
    is_spelt_out = hasattr(measure, "mention") and re.search(" (plus|minus|times|divided) ", text)
    return f"({text})" if is_worked_out or is_spelt_out else text


def so_many(measure: Measure, noun: str) -> str:
    """Such as "3 places", or "as many places as the number rolled"."""
    number = measure.as_constant()
    if number is None:
        return f"as many {noun}s as {amount(measure)}"
    return f"one {noun}" if number == 1 else f"{number} {noun}s"


def there_are(quantity: str, is_one: bool, things: str) -> str:
    """A count as a clause."""
    return f"there {'is' if is_one else 'are'} {quantity} {things}"


def the(cells: Selector) -> str:
    """All that a selector picks, as an object: "the face-up tiles", or "them"."""
    return cells.describe_whole()


def of(noun: str, cells: Selector) -> str:
    """Such as "the type of the tile you chose", or "its type"."""
    whole = the(cells)
    return {"it": f"its {noun}", "them": f"their {noun}"}.get(whole, f"the {noun} of {whole}")


def one_of(cells: Selector) -> str:
    """Any one of what a selector picks."""
    whole = the(cells)
    return whole if cells.picks_one else f"one of {whole}"


def verb(cells: Selector, singular: str, plural: str) -> str:
    """All that a selector picks, as the subject of a verb."""
    return f"{cells.describe_whole(as_subject=True)} {singular if cells.picks_one else plural}"


def is_one(sides: Sides) -> bool:
    """Whether their description takes a singular verb."""
    text = sides.describe()
    return bool(_ONE_SIDE.match(text)) and len(getattr(sides, "parts", ())) < 2
