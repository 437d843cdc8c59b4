"""What an author writes under `rulebook`, beside a step, an ability or an ending."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from facedown.engine.errors import Place, suggest
from facedown.language.nodes import (
    Map,
    as_flag,
    map_at,
    one_line,
    place_of,
    shown,
    text_at,
    tidy_lines,
)
from facedown.language.problems import fault

NOTE = "rulebook"
OTHER_TILES = "other_tiles"
"""In a ruleset's own `rulebook`: the phrases that give way when a mod brings other tiles."""
NOTE_FIELDS = ("heading", "text", "result")

_OPTION = re.compile(r"\$\$|\$(?:\{(\w+)\}|([^\W\d]\w*))")
_PLURAL = re.compile(r"(\d+)\b([^\d.()]*?\w)\((e?s)\)")


@dataclass(frozen=True)
class Note:
    """The author's own words for a rule. What is empty is written from the rule itself."""

    heading: str = ""
    text: str = ""
    result: str = ""
    """What later sentences call the variable that the step sets."""
    is_left_out: bool = False

    @property
    def covers(self) -> bool:
        """Whether no sentence is generated for the rule."""
        return self.is_left_out or bool(self.text)


def is_note(node: Any) -> bool:
    """Whether `node` has the shape of a note, and not that of some word's value."""
    return node is None or isinstance(node, str) or _is_within(node, NOTE_FIELDS)


def _is_within(node: Any, keys: tuple[str, ...]) -> bool:
    return isinstance(node, Map) and set(node) <= set(keys)


def read_note(node: Any, at: Place) -> Note:
    """A sentence, `false`, or a mapping of `NOTE_FIELDS`."""
    if (flag := as_flag(node)) is not None or node is None:
        return Note(is_left_out=flag is False)
    fields = node if isinstance(node, Map) else {"text": node}
    for key in (key for key in fields if key not in NOTE_FIELDS):
        hint = suggest(key, NOTE_FIELDS)
        if " " in key or fields[key] is None:
            hint = " If this is part of a text with a comma or a colon, put the text in quotes."
        raise fault(place_of(key, at), f"'{NOTE}' has no {shown(key)}.{hint}")
    heading, text, result = (read_sentence(fields.get(key), at) for key in NOTE_FIELDS)
    return Note(one_line(heading), text, one_line(result))


def read_sentence(node: Any, at: Place) -> str:
    """Text whose options have been filled in. "3 pair(s)" agrees with its number."""
    if node is None:
        return ""
    if not isinstance(node, str):
        raise fault(place_of(node, at), f"A sentence is needed here, not {shown(node)}.")
    for name in options_in(node):
        raise fault(
            place_of(node, at),
            f"'${name[:60]}' is no option. A rulebook cannot know a variable's value, so say in "
            "words what it stands for. For a dollar sign, write '$$'.",
        )
    text = _PLURAL.sub(lambda found: found[1] + found[2] + found[3] * (found[1] != "1"), node)
    return tidy_lines(text.replace("$$", "$"))


def options_in(note: Any) -> list[str]:
    """The names that a note, as it is written, has as `$name`."""
    texts = note.values() if isinstance(note, Map) else [note]
    found = (each for text in texts if isinstance(text, str) for each in _OPTION.finditer(text))
    return [name.lower() for each in found if (name := each[1] or each[2])]


def with_options(note: Any, values: Mapping[str, object]) -> Any:
    """`note` with options' values in it. A text that needs one that is unset is dropped."""
    if isinstance(note, Map):
        return map_at(((k, with_options(text, values)) for k, text in note.items()), note.place)
    if not options_in(note):
        return note
    if any(values.get(name, "") is None for name in options_in(note)):
        return None

    def value_of(found: re.Match[str]) -> str:
        value = values.get((found[1] or found[2] or "").lower(), found[0])
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    return text_at(_OPTION.sub(value_of, note), note.place)
