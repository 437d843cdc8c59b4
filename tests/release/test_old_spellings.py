"""Words that are gone are rewritten as they are read. The recorded games use each of them."""

import json
from pathlib import Path

import pytest

import facedown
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


WHERE = """
tiles: [{each: {hue: [red, blue], number: [1, 2]}, name: $hue $number}]
grid: {rows: 2, columns: 2}
turn: [%s, flip]
end: [{when: turns > 0, winners: everybody}]
"""
RED, ONE = "trait: {name: hue, is: red}", "trait: {name: number, is: 1}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("set: {n: {total: {trait: number, cells: a1}}}", "set: {n: total(a1.number)}"),
        (
            "set: {n: {lowest: {trait: number, of: {}}}}",
            "set: {n: {lowest: {trait: number, in: {}}}}",
        ),
        ("consult: {among: {row: a1}, count: n}", "consult: {in: {row: a1}, count: n}"),
        (f"consult: {{{RED}, in: {{{ONE}}}, as: n}}", "consult: {hue: red, number: 1, as: n}"),
        (
            f"consult: {{among: a1, in: [not: {{{RED}}}], as: n}}",
            "consult: {in: a1, hue: blue, as: n}",
        ),
        ("name: {trait: hue, from: a1}", "name: {trait: hue, in: a1}"),
        ("turn_down, find: {is: x, cells: b1}", "turn_down, find: {is: x, in: b1}"),
        (
            "choose_side: {among: {among: all, where: seat = 2}}",
            "choose_side: {among: all, where: seat = 2}",
        ),
    ],
)
def test_in_says_where_and_the_old_keys_mean_the_same(load, old, new):
    def outcomes(step):
        rules = load(WHERE % f"{'turn_up: {}, ' * ('consult' not in step)}{step}, turn_down")
        games = [rules.new_game(3, seed) for seed in range(4)]
        return [(game.view(0)["variables"], game.legal_moves()) for game in games]

    assert outcomes(old) == outcomes(new) != outcomes("say: nothing")


@pytest.mark.parametrize(("parent", "child"), [("in", "among"), ("among", "in")])
def test_a_mod_changes_where_by_either_key(load, write, parent, child):
    write(WHERE % f"{{id: it, consult: {{{parent}: a1, as: n}}}}", "parent.yaml")
    rules = load(f"{{extends: parent, turn: {{change: {{it: {{{child}: b2}}}}}}}}")
    assert variables(rules) == {"n": ["b2"]}
