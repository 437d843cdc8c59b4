"""Rewrites the rules in an older save, so that they go on meaning what they meant."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from facedown.engine.errors import Place
from facedown.engine.kit import Json
from facedown.language.arguments import arguments_of
from facedown.language.nodes import Map, place_of, plain
from facedown.language.values import Problems
from facedown.language.vocabulary import Entry, Vocabulary

Meanings = Mapping[tuple[Place, str], Entry]

_SEEN = "builtin.seen"
_INSIDE_SEEN = {"measure": "of", "condition": "condition", "selector": "cells"}
_OF_AN_AREA = ("measure builtin.total", "measure builtin.pairs", "measure builtin.kinds")
_OF_SOME_TILES = ("condition builtin.same", "selector builtin.highest", "selector builtin.lowest")
_NOTE, _REPEAT, _REMOVE = "step builtin.note", "step builtin.repeat", "step builtin.remove"


class WordsOfFormat1(Vocabulary):
    """A word that clashes was left bare where it was at home: it is the one never spelt out."""

    def __init__(self, entries: Iterable[Entry], rules: Json, added: Container[str]) -> None:
        """`added` are the words that have replaced some of the save's."""
        super().__init__(entries)
        self._added = added
        self._text = json.dumps(rules).lower()

    def is_at_home(self, entry: Entry, place: Place) -> bool:
        is_bare = f'"{entry.plugin}.{entry.word.word}"'.lower() not in self._text
        return is_bare and entry.full_name not in self._added


def words_of_format_2(words: list[str], installed: Vocabulary) -> list[str]:
    """A resumed game was saved with only one of a plugin's words of the same name."""
    names = {_SEEN, *(word.rpartition(" ")[2] for word in words)}
    return [entry.full_name for entry in installed if entry.full_name.rpartition(" ")[2] in names]


def rules_of_format_2(document: Map, meanings: Meanings) -> Json:
    """Tracks stopped at 0, no rule saw further than its player, and `repeat` counted anew."""
    rewrite = _Rewriter(meanings)
    rules: Json = {str(key): plain(part) for key, part in document.items()}
    for key in rules.keys() & {"setup", "turn", "abilities", "routines", "pass_over"}:
        rules[key] = rewrite(document[key], may_score=key == "routines" and "round" in rules)
    if "round" in rules:
        parts = document["round"].items()
        rules["round"] = {str(key): rewrite(part, key == "score") for key, part in parts}
    for ending, written in zip(rules["end"], document["end"], strict=True):
        ending["when"] = rewrite(written["when"], sees_areas=True)
        ending["winners"] = rewrite(written["winners"], may_score=True)
    for name, track in rules.get("tracks", {}).items():
        rules["tracks"][name] = {"min": 0, **(track or {})}
    return rules


class _Rewriter:
    """Gives each word what keeps its meaning: mostly `seen`, where it would now count or refuse."""

    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings

    def __call__(self, node: Any, may_score: bool = False, sees_areas: bool = False) -> Any:
        if isinstance(node, list):
            return [self(item, may_score, sees_areas) for item in node]
        rewritten: Json = {}
        for key, value in node.items() if isinstance(node, Map) else [(node, None)]:
            entry = self._meaning(key)
            if entry and entry.full_name == _NOTE:
                given = plain(arguments_of(key, entry.word.params, value, Place(key), Problems()))
                rewritten[str(key)] = {**given, "cells": {_SEEN: {"cells": given["cells"]}}}
            elif entry and entry.full_name == _REPEAT:
                is_fixed = (
                    isinstance(times := (value or {}).get("times"), str) and times.isdecimal()
                )
                recount = {} if times is None or is_fixed else {"recount": True}
                rewritten[str(key)] = {**self(value, may_score), **recount}
            elif entry and entry.full_name == _REMOVE and _goes_to_the_next(value):
                rewritten[str(key)] = {**self(value, may_score), "to": "left"}
            elif entry and self._has_changed(entry, value, may_score, sees_areas):
                inside = rewritten.setdefault(_SEEN, {_INSIDE_SEEN[entry.kind]: {}})
                inside[_INSIDE_SEEN[entry.kind]][str(key)] = plain(value)
            elif isinstance(node, Map):
                rewritten[str(key)] = self(value, may_score, sees_areas)
            else:
                return plain(node)
        return rewritten

    def _has_changed(self, entry: Entry, value: Any, may_score: bool, sees_areas: bool) -> bool:
        if entry.full_name in _OF_AN_AREA:
            return not sees_areas or (
                isinstance(value, Map) and bool(value.keys() & {"in", "cells"})
            )
        if entry.full_name in _OF_SOME_TILES:
            return True
        if not may_score or entry.kind not in ("measure", "condition"):
            return False
        return not entry.verified or any(map(_tests_faces, self._selectors_in(value)))

    def _selectors_in(self, node: Any) -> Iterator[Entry]:
        if isinstance(node, list | Map):
            for item in [*node, *(node.values() if isinstance(node, Map) else ())]:
                yield from self._selectors_in(item)
        elif (entry := self._meaning(node)) and entry.kind == "selector":
            yield entry

    def _meaning(self, node: Any) -> Entry | None:
        return self._meanings.get((place_of(node, Place("")), node))


def _goes_to_the_next(parameters: Any) -> bool:
    """That meant the next round the table, whoever played next."""
    return isinstance(parameters, Map) and str(parameters.get("to")).lower() == "next"


def _tests_faces(selector: Entry) -> bool:
    is_a_face_test = getattr(selector.word, "tests_only_faces", False)
    return is_a_face_test or selector.word.word == "paired" or not selector.verified
