"""Two rules that differ have sentences that differ."""

import json
from contextlib import suppress

import pytest

from facedown import ModError
from facedown.language.param import REQUIRED, key_of
from facedown.presenting.rulebook.book import rulebook
from tests.support import library

GAME = """
players: {min: 2, max: 3}
tiles:
  - {name: Lion, type: sun, copies: 10, traits: {points: 3, age: 1}, edges: [road, road, sea, sea]}
  - {name: Owl, type: moon, copies: 10, traits: {points: 1, age: 2}}
grid: {rows: 3, columns: 3}
stacks: 2
zones: {pile: {shape: pile}, deck: {shape: pile}, board: {shape: grid, rows: 2, columns: 2}}
markers: {pawn: {per_side: true}, crow: {}}
tracks: {red: {per_side: true}, blue: {per_side: true}}
dice: {die: [sun, moon], cube: [1, 2]}
round: {until: turns >= 4}
abilities: {sun: {offered: flip, do: [peek]}, moon: {offered: flip, do: [peek]}}
turn: [{id: flip, flip: {count: 2, as: flipped}}, roll: {die: die, as: rolled}, STEP]
end: [{when: turns >= 4, winners: WINNERS}]
"""
USES = {
    "step": "%s",
    "selector": "{turn_up: [%s]}",
    "condition": "{if: [%s], play_again: }",
    "measure": "{advance: {track: red, by: %s}}",
}
CELLS = ["pile", "deck", "board", {"type": "sun"}, {"type": "moon"}]
ROADS = [{"joined": {"of": "$flipped", "by": by}} for by in ("road", "sea")]
VALUES = {
    "cells": [*CELLS, *ROADS],
    "tiles in an area": CELLS[-2:],
    "flag": [False, True],
    "name": ["sun", "moon", "road", "sea", "up", "left", "$rolled"],
    "text": ["points", "age", "edges"],
    "trait": ["points", "age"],
    "condition": ["red > 1", "blue > 1"],
    "steps": [["play_again"], ["end_turn"]],
    "marker": ["pawn", "crow"],
    "die": ["die", "cube"],
    "track": ["red", "blue"],
    "ability": ["sun", "moon"],
    "sides": ["next", "rivals"],
    "list of names": [["sun"], ["moon"], ["lion"], ["owl"], [1], [3]],
    "list of 2 names": [["$flipped.type", "sun"], ["$flipped.type", "moon"]],
    "list of conditions": [["red > 1", "blue > 1"], ["red > 1", "blue > 2"]],
    "table": [{"1": 2}, {"1": 3}],
    **dict.fromkeys(["number", "number or range", "integer, 1 to 1000"], (2, 3)),
    **dict.fromkeys(["list of numbers", "list of 2 numbers"], (["red", 2], ["blue", 2])),
}
NO_RULE = {"pick.verb", "remove.verb", "lay.verb", "choose_side.verb", "called.name"}
"""These only spell a move, or label a score."""
BESIDE = {"consult": {"sets_of": 2, "count": "found"}}
"""Arguments without which others mean nothing."""


@pytest.fixture
def load(write):
    """With one library for all, which is far quicker."""

    def loaded(text):
        library().forget_files()
        return library().load(write(text))

    return loaded


def text_of(load, step="play_again", winners="everybody"):
    sections = rulebook(load(GAME.replace("STEP", step).replace("WINNERS", winners)))
    return "\n".join(item.flat() for section in sections for item in section.items)


def values_for(param):
    return param.label.split(" / ") if " / " in param.label else VALUES.get(param.label, [])


def told(load, entry, arguments):
    """None if the word refuses them."""
    written = json.dumps({entry.word.word: arguments})
    with suppress(ModError):
        if entry.kind in USES:
            return text_of(load, USES[entry.kind] % written)
        return text_of(load, winners=written)


def a_use_of(load, entry, params):
    """Arguments that load: the required ones, and one more where those are not enough."""
    required = {key: values_for(p) for key, p in params.items() if p.default is REQUIRED}
    if not all(required.values()):
        return None  # its parameter is a list of steps under names, or the like
    extras = [BESIDE.get(entry.word.word, {})]
    extras += [*({key: value} for key, p in params.items() for value in values_for(p))]
    for extra in extras:
        for n in range(8):
            use = {key: its[min(n, len(its) - 1)] for key, its in required.items()} | extra
            if told(load, entry, use):
                return use
    pytest.fail("No use of this word loads.")


@pytest.mark.slow
@pytest.mark.parametrize(
    "entry",
    [each for each in library().registry.plugins["builtin"].words if each.word.params],
    ids=lambda entry: f"{entry.kind} {entry.word.word}",
)
def test_each_parameter_of_each_word_changes_its_sentence(entry, load):
    params = {key_of(name): param for name, param in entry.word.params.items()}
    if (use := a_use_of(load, entry, params)) is None:
        return
    unsaid = {}
    for key in (key for key in params if f"{entry.word.word}.{key}" not in NO_RULE):
        texts = [told(load, entry, use | {key: value}) for value in values_for(params[key])]
        texts += [told(load, entry, use)] * (params[key].default is None and key not in use)
        if len(found := [*filter(None, texts)]) > len(set(found)):
            unsaid[key] = [text.partition("Roll the die.")[2][:150] for text in found]
    assert unsaid == {}


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (
            "choose: {go: [flip], pass: [only_if: {when: not has(pile)}]}",
            "Pass: you may do this only if the pile is empty.",
        ),
        (
            "{if: has(pile) and (has(deck) or red > 1), play_again: }",
            "If the pile is not empty, and (the deck is not empty, or your red is more than 1), ",
        ),
        (
            "{if: not (has(pile) or (has(deck) and red > 1)), play_again: }",
            "If the pile is empty, and (either the deck is empty, or your red is at most 1), ",
        ),
        (
            "set: {on: 1}, repeat: {while: $on = 1, do: [choose: {a: [flip], b: [set: {on: 0}]}]}",
            "B: the number “on” is now 0.",
        ),
        ("turn_up: {joined: {of: $flipped, by: road, toward: up}}", "by the edge that faces up"),
        ("turn_up: {touching: {of: $flipped, match: age}}", "and of the same age"),
    ],
)
def test_a_rule_keeps_its_meaning(load, step, sentence):
    assert sentence in text_of(load, step)


def test_a_score_of_seen_tiles_says_so(load):
    assert "face-up tiles" in text_of(load, winners="{most: seen(total(board.points))}")
