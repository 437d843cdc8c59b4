"""Gives each use of a variable the words by which a person would refer to its value.

A use is called after the step that set it: "the tiles you turned up". A step that only remembers
something has no sentence, and its value is spelt out where it is used. Where that cannot be done,
as when several steps set one variable, players are asked to remember it.
"""

import re
from collections.abc import Mapping

from facedown.engine.program import UNVERIFIED
from facedown.language.data_flow import DataFlow, Setting, Source, Use
from facedown.language.english import said_of
from facedown.language.forms import listed
from facedown.language.sides import NamedSides
from facedown.language.words import Line, Mention, Step

_NOUNS = {"cells": "tiles", "name": "name", "number": "number", "side": "player"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_HEAD = re.compile(r"\b(?:tile|place|space|player)(s?)\b")
_OF_A_TRIGGER = {"where": "the tile that set this off", "what": "what set this off"}
_UNTIL = {"round": ", for this round", "game": ", for the rest of the game"}
_LONGEST_SPELT_OUT, _LONGEST_REPEATED = 250, 60


class Mentions:
    """Making one sets the `mention` of every use that `tracer` has found."""

    def __init__(self, tracer: DataFlow, lifetimes: Mapping[str, str]) -> None:
        self._tracer, self._lifetimes = tracer, lifetimes
        self._remembered: dict[str, dict[Setting, None]] = {}
        """By variable: the settings that players are asked to remember."""
        self._nouns: dict[str, str] = {}
        self._first_uses: dict[int, Use] = {}
        """By the id of the line that set the variable."""
        self._last_clause = {(use.passage, use.variable): use.clause for use in tracer.uses}
        self._spelt_out_last: dict[tuple[int, str], Setting] = {}
        """By passage and kind of value."""
        self._tell_whether_all_stay_in()
        for use in tracer.uses:
            settings = _settings(use)
            for setting in settings:
                self._first_uses.setdefault(id(setting.line), use)
                can_be_told = len(settings) == 1 and self._conditions(use, setting) is not None
                if setting.line.step.only_remembers and not can_be_told:
                    self._remember(setting)
        for use in tracer.uses:
            phrase = self._phrase(use)
            use.reference.mention = Mention(phrase, _is_single(phrase), use.is_topic)

    def reminder(self, line: Line) -> str:
        """For a step that only remembers: its sentence, if players have to do the same."""
        for setting in self._tracer.settings_of(line):
            if self._is_remembered(setting) or line.note.result:
                value = _value(setting)
                name = line.note.result or f"the {self._ordinal(setting)}{self._noun(setting)}"
                if not (line.note.result or self._ordinal(setting)):
                    value, name = "that it was you" if value == "you" else value, ""
                until = _UNTIL.get(self._lifetimes.get(setting.variable, ""), "")
                return f"Remember {value}{f' as {name}' if name else ''}{until}."
        return ""

    def _remember(self, setting: Setting) -> None:
        self._remembered.setdefault(setting.variable, {})[setting] = None

    def _is_remembered(self, setting: Setting) -> bool:
        return setting in self._remembered.get(setting.variable, ())

    def _tell_whether_all_stay_in(self) -> None:
        steps = [word for word in self._tracer.words if isinstance(word, Step)]
        all_stay_in = not any(step.takes_sides_out or step.reads & UNVERIFIED for step in steps)
        for word in self._tracer.words:
            if isinstance(word, NamedSides):
                word.all_stay_in = all_stay_in

    def _conditions(self, use: Use, setting: Setting) -> list[str] | None:
        """The `if`s under which alone the variable has been set. None if there is more to it."""
        if all(source.setting for source in use.known[use.variable]):
            return []
        shared = 0
        while shared < len(setting.path) and setting.path[: shared + 1] == use.path[: shared + 1]:
            shared += 1
        own = setting.path[shared:]
        if not own or use.variable in self._lifetimes or any(test is None for test, _ in own):
            return None
        return [
            test.describe() if holds else test.describe_opposite() for test, holds in own if test
        ]

    def _phrase(self, use: Use) -> str:
        sources: dict[Setting, list[Source]] = {}
        for source in use.known.get(use.variable, ()):
            if source.setting:
                sources.setdefault(source.setting, []).append(source)
        if not sources:
            noun = _NOUNS[self._tracer.kinds[use.variable]]
            return _OF_A_TRIGGER.get(use.variable, f"the remembered {noun}")
        names = (self._called(use, setting, its) for setting, its in sources.items())
        phrase, first = listed([*dict.fromkeys(names)], "or"), next(iter(sources))
        if len(sources) == 1 and _is_called_after_its_step(first):
            return re.sub(r"^the ", f"the {self._rank(use, first)}", phrase)
        return phrase

    def _called(self, use: Use, setting: Setting, sources: list[Source]) -> str:
        if setting.line.note.result:
            return setting.line.note.result
        phrase, is_spelt_out = _value(setting), setting.line.step.only_remembers
        if is_spelt_out and len(phrase) > _LONGEST_SPELT_OUT:
            self._remember(setting)
        if self._is_remembered(setting):
            return f"the {self._ordinal(setting)}remembered {self._noun(setting)}"
        if any(source.is_by_another for source in sources):
            phrase = said_of("the current player", phrase)
        return self._spelt_out(use, setting, phrase, sources) if is_spelt_out else phrase

    def _spelt_out(self, use: Use, setting: Setting, phrase: str, sources: list[Source]) -> str:
        is_outdated = any(source.is_outdated for source in sources)
        if not (use.is_covered or (use.within and use.within.step.only_remembers)):
            key = use.passage, self._tracer.kinds[use.variable]
            is_again = self._spelt_out_last.get(key) is setting
            self._spelt_out_last[key] = setting
            if is_again and (is_outdated or len(phrase) > _LONGEST_REPEATED):
                return f"the same {self._noun(setting)} as before"
        remarks = [f"only if {clause}" for clause in self._conditions(use, setting) or ()]
        remarks += ["as things stood earlier"] * is_outdated
        return f"{phrase} ({'; '.join(remarks)})" if remarks else phrase

    def _noun(self, setting: Setting) -> str:
        """The same for every step that asks players to remember the variable."""
        name, kind = setting.variable, self._tracer.kinds[setting.variable]
        if not self._is_remembered(setting):
            return _noun_for(kind, [_value(setting)])
        if name not in self._nouns:
            self._nouns[name] = _noun_for(kind, [*map(_value, self._remembered[name])])
        return self._nouns[name]

    def _ordinal(self, setting: Setting) -> str:
        """Tells apart the things of one kind that players remember."""
        kinds = self._tracer.kinds
        alike = [name for name in self._remembered if kinds[name] == kinds[setting.variable]]
        return _ordinal_among(alike, setting.variable)

    def _rank(self, use: Use, setting: Setting) -> str:
        """Tells "the first tile you turned up" from the second, where both still matter."""
        read_at = use
        if use.within and use.within.step.only_remembers:
            read_at = self._first_uses.get(id(use.within), use)
        alike: list[str] = []
        for name, sources in read_at.known.items():
            matters = name == use.variable or use.variable in alike
            matters |= self._last_clause.get((use.passage, name), 0) >= use.clause
            theirs = (source.setting for source in sources if source.setting)
            if matters and _value(setting) in map(
                _value, filter(_is_called_after_its_step, theirs)
            ):
                alike.append(name)
        return _ordinal_among(alike, use.variable)


def _settings(use: Use) -> list[Setting]:
    sources = use.known.get(use.variable, ())
    return list(dict.fromkeys(source.setting for source in sources if source.setting))


def _value(setting: Setting) -> str:
    return setting.line.step.describe_variable(setting.parameter)


def _noun_for(kind: str, values: list[str]) -> str:
    if kind in ("cells", "side"):
        return _NOUNS[kind].removesuffix("s") + "s" * (not all(map(_is_single, values)))
    traits = [found[1] for value in values if (found := re.match(r"the (\w+) of ", value))]
    return traits[0] if traits and kind == "name" else _NOUNS[kind]


def _is_called_after_its_step(setting: Setting) -> bool:
    return not (setting.line.step.only_remembers or setting.line.note.result)


def _is_single(phrase: str) -> bool:
    head = _HEAD.search(phrase)
    return phrase == "you" or bool(head and not head[1] and " and the " not in phrase)


def _ordinal_among(names: list[str], name: str) -> str:
    """With a space after it, or empty where there is nothing to tell apart."""
    if len(names) < 2 or name not in names:
        return ""
    index = names.index(name)
    return f"{_ORDINALS[index] if index < len(_ORDINALS) else f'no. {index + 1}'} "
