"""Rewrites the words and parameters of earlier releases as today's, while rules are read.

Only the reader can tell a word from a parameter or a plugin's word of the same name, so it brings
each use here. That is after merging, so a mod can still `change` a step by its old keys. A step
keeps its path, by which a save names a position.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from facedown.engine.errors import Place
from facedown.engine.program import Reads
from facedown.engine.state import State
from facedown.language import param
from facedown.language.any_kind import OfKind, Reader, spelt
from facedown.language.arguments import arguments_of
from facedown.language.english import spoken
from facedown.language.nodes import Map, as_list, map_at, nodes_of, place_of, slug
from facedown.language.param import REQUIRED, Param, key_of
from facedown.language.problems import fault
from facedown.language.values import Problems, read_text
from facedown.language.vocabulary import Entry
from facedown.language.words import Selector, Step, Word

Given = dict[str, Any]


def renamed(**new_keys: str) -> Callable[[Map], Map]:
    """For `RESPELT`. The later of two keys wins, as where a mod changes a step by its old one."""

    def respell(value: Map) -> Map:
        keys = (nodes_of(new_keys[k], k.place) if k in new_keys else k for k in value)  # type: ignore[attr-defined]
        return map_at(zip(keys, value.values(), strict=True), value.place)

    return respell


RESPELT: dict[str, Callable[[Map], Map]] = {
    "measure builtin.total": renamed(cells="in"),
    "selector builtin.highest": renamed(of="in"),
    "selector builtin.lowest": renamed(of="in"),
    "step builtin.consult": renamed(among="in"),
    "step builtin.find": renamed(cells="in"),
    "step builtin.name": renamed(**{"from": "in"}),
}
"""By a word's full name: what turns the mapping under it into today's, such as `renamed`."""


class Retired(Step):
    """A word that is gone. Its parameters are declared only so that they can be told apart."""

    successors: ClassVar[tuple[str, ...]] = ("set",)

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        """The word that takes its place, and that word's parameters."""
        raise NotImplementedError


def _as(given: Given, value: OfKind, at: Place) -> Map:
    read_text(given["as"], at)
    return map_at([(given["as"], value)], at)


def _set(given: Given, value: OfKind, at: Place) -> tuple[str, Given]:
    return "set", {"variables": _as(given, value, at)}


class _Mark(Retired):
    word, successors = "mark", ("set", "draw_lots")
    cells = param.cells("Which cells.")
    as_ = param.variable("The variable.", "cells", REQUIRED)
    random = param.number("Only so many, picked at random.", None)

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        if given["random"] is None:
            return _set(given, OfKind("cells", given["cells"]), at)
        lots = OfKind("cells", given["cells"])
        return "draw_lots", {"in": lots, "count": given["random"], "as": given["as"]}


@dataclass
class _TraitOfFirst(Word):
    """Unlike `$tiles.trait` it takes the first of several, and an empty name for no value."""

    trait: str
    of: Selector
    reads, needs_every_face = Reads.NOTHING, True

    @staticmethod
    def read(reader: Reader, given: Given, at: Place) -> Any:
        cells = reader.selector(given["cells"], at)
        form = _TraitOfFirst(reader.piece(given["trait"], at, "trait"), cells)
        return reader.assembler.form(form, at, [cells])

    def get(self, state: State) -> str | None:
        tiles = self.of.cells(state) & state.occupied
        faces = state.seen_faces(tiles & -tiles, True)
        return spelt(self.kit.tiles[faces[0]].trait(self.trait)) if faces else None

    def could_be(self) -> list[str]:
        return [*map(spelt, self.kit.values(self.trait))]

    def describe(self) -> str:
        tile = f"{'' if self.of.picks_one else 'the first of '}{self.of.describe_whole()}"
        return f"the {'face' if self.trait == 'art' else spoken(self.trait)} of {tile}"


class _Note(Retired):
    word = "note"
    cells = param.cells("The tile.")
    trait = param.piece("Which trait.", "trait", "type")
    as_ = param.variable("The variable.", "name", REQUIRED)

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        return _set(given, OfKind("name", given, _TraitOfFirst.read), at)


class _Count(Retired):
    word = "count"
    number = param.number("The number.")
    as_ = param.variable("The variable.", "number", REQUIRED)

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        return _set(given, OfKind("number", given["number"]), at)


class _MarkSide(Retired):
    word = "mark_side"
    sides = param.sides("Which sides.")
    as_ = param.variable("The variable.", "side", REQUIRED)

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        return _set(given, OfKind("side", given["sides"]), at)


def _read_any_name(reader: Reader, node: Any, at: Place) -> Any:
    return reader.name(node, at)


class _MarkName(Retired):
    word = "mark_name"
    name = param.names("The name, or with `number` a list of them.")
    as_ = param.variable("The variable.", "name", REQUIRED)
    number = param.number("Which of the names, counting from 1.", None)

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        names = given["name"]
        if given["number"] is not None:
            picked = nodes_of({"number": given["number"], "of": names}, at)
            return _set(given, OfKind("name", picked), at)
        if len(as_list(names)) != 1:
            raise fault(at, "A list of names needs a 'number' that says which one.")
        return _set(given, OfKind("name", as_list(names)[0], _read_any_name), at)


class _EachTile(Retired):
    word, successors = "each_tile", ("for_each",)
    cells = param.cells("Which tiles.")
    do = param.steps("The steps.")
    as_ = param.variable("Holds each tile in turn.", "cells", "tile")

    @staticmethod
    def today(given: Given, at: Place) -> tuple[str, Given]:
        return "for_each", {
            "each": _as(given, OfKind("cells", given["cells"]), at),
            "do": given["do"],
        }


RETIRED = [
    Entry("builtin", "step", word, verified=True, is_retired=True)
    for word in (_Mark, _Note, _Count, _MarkSide, _MarkName, _EachTile)
]


def noted_traits(word: str, given: Map) -> list[str]:
    """For dealing, which comes before the rules are read: what an old step put into a variable."""
    return [given.get("trait", "type")] * (word == _Note.word)


def successors_of(words: list[str]) -> set[str]:
    """The full names of the words that a save needs beside those that it lists."""
    retired = (entry.word for entry in RETIRED if entry.full_name in words)
    names = (name for word in retired if issubclass(word, Retired) for name in word.successors)
    return {f"step builtin.{name}" for name in names}


def _tests_only_faces(reader: Reader, node: Any) -> bool:
    """Whether a selector says nothing of where tiles lie."""
    if isinstance(node, list):
        return all(_tests_only_faces(reader, item) for item in node)
    if isinstance(node, Map) and list(node) == ["cells"]:  # the parameter of `in` and `not`
        return _tests_only_faces(reader, node["cells"])
    for key, value in node.items() if isinstance(node, Map) else [(node, None)]:
        if not key or slug(key) in reader.kit.zones or not reader.vocabulary.knows("selector", key):
            return False
        word = reader.vocabulary.find("selector", key, place_of(key, node.place)).word
        is_a_wrapper = word.word in ("in", "not") and _tests_only_faces(reader, value)
        if not (word.tests_only_faces or is_a_wrapper):
            return False
    return True


def in_todays_words(
    reader: Reader,
    entry: Entry,
    params: Mapping[str, Param],
    value: Any,
    at: Place,
    problems: Problems,
) -> tuple[str, Given]:
    """The word that has replaced this one, if any, and the parameters by key."""
    word = entry.word
    is_a_consult = entry.full_name == "step builtin.consult" and isinstance(value, Map)
    if is_a_consult and _tests_only_faces(reader, value.get("in")):
        value = renamed(**{"in": "builtin.in"})(value)  # it was a part of what is looked for
    if entry.full_name in RESPELT and isinstance(value, Map):
        value = RESPELT[entry.full_name](value)
    given = arguments_of(word.word, params, value, at, problems)
    if not issubclass(word, Retired):
        return "", given
    problems.raise_any()
    for key, each in ((key_of(name), each) for name, each in word.params.items()):
        if given.get(key) is None:
            if each.default is REQUIRED:
                raise fault(at, f"'{word.word}' needs '{key}': {each.doc}")
            given[key] = nodes_of(each.default, at)
    successor, given = word.today(given, at)
    return f"builtin.{successor}", given
