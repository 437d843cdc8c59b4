"""Steps as the nested sentences of a rulebook."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from facedown.language.mentions import Mentions
from facedown.language.notes import Note
from facedown.language.words import Line, Steps

_MOST_JOINED = 3
_OPENS_A_CLAUSE = re.compile(r"(If|On|Otherwise|Only if)\b")
_HAS_A_SUBJECT = re.compile(r"(your?|the|every|play)\b")
_ONE_PLAIN_SENTENCE = re.compile(r"(?!If |On |Only )[^.:]+\.")


@dataclass
class Item:
    """A sentence, and those that hang under it."""

    text: str
    children: list["Item"] = field(default_factory=list)
    heading: str = ""
    """Goes before the text, in bold."""
    is_authored: bool = False
    """Whether its words are the author's, which are never changed."""

    def flat(self) -> str:
        """All of it, as one paragraph."""
        parts = (self.heading, self.text, *(child.flat() for child in self.children))
        return " ".join(filter(None, parts))


def noted(note: Note, generated: Callable[[], list[Item]]) -> list[Item]:
    """A rule's items, with the author's words in place of those that are `generated`."""
    if note.is_left_out:
        return []
    items = [authored(note.text)] if note.text else generated()
    if note.heading and items:
        items = [as_one(items)]
        title = note.heading + "." * note.heading[-1].isalnum()
        items[0].heading = f"{title} {items[0].heading}".strip()
    return items


def authored(text: str) -> Item:
    """An author's text. Its further lines hang under the first."""
    first, *others = text.split("\n")
    return Item(first, [Item(line, is_authored=True) for line in others], is_authored=True)


def as_one(items: list[Item]) -> Item:
    """Items as one paragraph if they are plain, and else as a list."""
    if len(items) == 1:
        return items[0]
    if len(items) == 2 and items[1].text.startswith("Otherwise"):
        return Item("One of two things happens:", items)
    if any(item.children or item.heading or item.text.startswith("If ") for item in items):
        return Item("Do this, in order:", items)
    is_authored = any(item.is_authored for item in items)
    return Item(" ".join(item.text for item in items), is_authored=is_authored)


def items_of(steps: Steps, mentions: Mentions) -> list[Item]:
    """What players do in `steps`."""
    return [item for line in steps.lines for item in line_items(line, mentions)]


def line_items(line: Line, mentions: Mentions) -> list[Item]:
    """What players do in one step. For bookkeeping, that is nothing."""
    if line.guard and line.guard.as_constant() is False and not line.otherwise:
        return []  # an option has switched it off
    return noted(line.note, lambda: _guarded(line, mentions))


def _guarded(line: Line, mentions: Mentions) -> list[Item]:
    items = _unguarded(line, mentions)
    if line.guard is None or line.guard.as_constant():
        return items
    otherwise = items_of(line.otherwise, mentions) if line.otherwise else []
    if line.guard.as_constant() is False:
        return otherwise
    if not items:
        return [under(f"If {line.guard.describe_opposite()}:", otherwise)] if otherwise else []
    either = [under(f"If {line.guard.describe()}:", items)]
    either += [under("Otherwise:", otherwise)] if otherwise else []
    if any(item.children or item.is_authored for item in either) or either[0].text.count(".") > 1:
        return either
    return [Item(" ".join(item.text for item in either))]


def _unguarded(line: Line, mentions: Mentions) -> list[Item]:
    step = line.step
    sentence = mentions.reminder(line) if step.only_remembers else step.describe()
    nested = list(_sections(step.sections(), mentions))
    if sentence.endswith(":"):
        return [under(sentence, nested)] if nested else []
    return [Item(sentence, nested)] if sentence else nested


def _sections(sections: Iterable[tuple[str, Steps]], mentions: Mentions) -> Iterator[Item]:
    for label, steps in sections:
        items = items_of(steps, mentions)
        yield from [under(label, items)] if label else items


def under(label: str, items: list[Item]) -> Item:
    """`items` after a label that ends in a colon: within its sentence, if they are short."""
    items = items or [Item("Nothing more happens.")]
    first = items[0]
    if any(item.heading for item in items):
        return Item(label, items)
    if len(items) == 1 and first.is_authored:
        return Item(f"{label} {first.text}", first.children, is_authored=True)
    are_plain = len(items) <= _MOST_JOINED and all(map(_is_plain, items))
    if not are_plain:
        return Item(label, items)
    clauses = [item.text[:1].lower() + item.text[1:].removesuffix(".") for item in items]
    opening = f"{label.removesuffix(':')}," if _OPENS_A_CLAUSE.match(label) else label
    others = (f", {'and' if _HAS_A_SUBJECT.match(each) else 'then'} {each}" for each in clauses[1:])
    return Item(f"{opening} {clauses[0]}{''.join(others)}.")


def _is_plain(item: Item) -> bool:
    is_one_sentence = bool(_ONE_PLAIN_SENTENCE.fullmatch(item.text))
    return is_one_sentence and not (item.children or item.is_authored)
