"""Words that are gone are rewritten as they are read. The recorded games use each of them."""

import json
from pathlib import Path

import pytest

import facedown
from facedown.loading.migrations import spellings
from facedown.plugin import Step
from tests.support import plugin

OLD = "extends: classic-memory\nturn: [%s, flip]\n"


def saying(name):
    return type("Saying", (Step,), {"word": name, "run": lambda self, state: state.say(name)})


def variables(rules):
    return rules.new_game(2, 1).view(0)["variables"]


def test_an_old_step_keeps_its_kind_and_its_path(load):
    steps = "mark_side: {sides: 2, as: variables}, mark_name: {name: turns, as: x}"
    rules = load(OLD % f"{steps}, each_tile: {{cells: a1, as: do, do: [peek]}}")
    assert variables(rules) == {"variables": [1], "x": "turns", "do": ["a1"]}
    assert {"turn/#1", "turn/#3/do/#1"} <= rules.rules.instructions.keys()


def test_a_mod_changes_an_old_step_by_its_old_keys(load, write):
    write(OLD % "{id: it, count: {number: 1, as: n}}", "parent.yaml")
    assert variables(load("{extends: parent, turn: {change: {it: {number: 5}}}}")) == {"n": 5}


def test_a_renamed_parameter_is_changed_by_its_old_key(load, monkeypatch):
    monkeypatch.setitem(spellings.RESPELT, "step builtin.flip", spellings.renamed(times="count"))
    rules = load("{extends: classic-memory, turn: {change: {flip: {times: 3}}}}")
    assert "1 of 3" in rules.new_game(2, 1).view(0)["prompt"]


def test_an_old_set_up_hands_nothing_down_to_a_turn_that_has_its_own(load):
    steps = "{if: false, count: {number: 2, as: n}}, set: {m: $n}"
    assert variables(load(f"{OLD % steps}setup: [count: {{number: 1, as: n}}]")) == {"m": 0}


@pytest.mark.parametrize("stored_as", [2, 3])
def test_a_plugins_words_of_the_old_and_the_new_name_win_in_a_mod_and_its_save(load, stored_as):
    own = {"own": plugin(steps=[saying("mark"), saying("set")])}
    rules = load(OLD % "mark, set, count: {number: 1, as: n}", **own)
    facedown.Table(rules, ["Ann"], save="g.json").close()
    save = json.loads(Path("g.json").read_text().replace("own.set", "set"))
    save["words"] = [*{*save["words"], "step own.set"} - {"step builtin.set"}]
    Path("g.json").write_text(json.dumps({**save, "format": stored_as}))
    for each in (rules, facedown.Table.peruse("g.json", plugins=own).ruleset):
        events = each.new_game(1, 1).events(0)
        assert [event["text"] for event in events if "text" in event] == ["mark", "set"]
        assert variables(each) == {"n": 1}


def test_an_old_word_is_never_suggested(load):
    with pytest.raises(facedown.ModError) as caught:
        load(OLD % "mark_sid")
    assert "mark_side" not in str(caught.value)
