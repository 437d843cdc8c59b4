"""A later release adds names without taking any from a plugin or a mod."""

import json

import facedown
from facedown.loading.files.validation import validator
from facedown.loading.registry import Registry
from facedown.plugin import Bot, Selector, Step, param
from tests.support import plugin


def saying(text, name):
    def run(self, state):
        state.say(text)

    return type("Saying", (Step,), {"word": name, "run": run})


def first_said(ruleset):
    return ruleset.new_game(1, 1).events(0)[0]["text"]


def test_a_plugins_word_beats_a_built_in_one_in_a_mod_and_in_its_save(load):
    own = {"own": plugin(steps=[saying("own", "shuffle")])}
    text = "{extends: classic-memory, setup: [%s]}"
    facedown.Table(load(text % "shuffle", **own), ["Ann"], save="g.json").close()
    assert first_said(facedown.Table.peruse("g.json", plugins=own).ruleset) == "own"
    assert "text" not in load(text % "builtin.shuffle", **own).new_game(1, 1).events(0)[0]


def test_a_plugins_selector_beats_a_built_in_parameter_but_not_in_a_shipped_set(load):
    class Count(Selector):
        word = "count"
        first = param.integer("How many of the first cells.")

        def select(self, state, among):
            return among & (1 << self.first) - 1

    own = {"own": plugin(selectors=[Count])}
    text = "{extends: classic-memory, setup: [flip: {count: 3}]}"
    assert load(text, **own).new_game(1, 1).legal_moves() == ["flip a1", "flip b1", "flip c1"]
    assert len(load("extends: classic-memory", **own).new_game(1, 1).legal_moves()) == 48


def test_a_plugins_bot_beats_a_built_in_one():
    own = type("B", (Bot,), {"name": "expert"})
    registry = Registry({"own": plugin(bots=[own])})
    assert registry.bot("expert") is own and registry.bot("builtin.expert") is not own


def test_no_tile_key_but_the_first_four_captures_a_trait(load):
    tile = validator("mod").schema["properties"]["tiles"]["else"]["items"]["then"]
    traits = dict.fromkeys(set(tile["properties"]) - {"art", "type", "name", "set"}, "mine")
    tiles = json.dumps([{"name": "A", "copies": 2, "traits": traits}])
    game = load(f"{{extends: classic-memory, tiles: {tiles}}}").new_game(1, 1)
    game.play("flip a1")
    assert "copies" in traits and traits.items() <= game.view(0)["grid"]["a1"]["tile"].items()


def test_a_shipped_set_gives_way_but_keeps_its_own_deck(load, write):
    write("{id: standard-deck, tiles: [{name: Mine, copies: 2}]}", "cards.yaml")
    write("{id: go-fish, extends: orchard-memo}", "../home/mods/fish.yaml")
    assert load("{extends: classic-memory, tiles: [standard-deck]}").rules.kit.deal.size == 2
    assert facedown.load("go-fish").rules.kit.dice
    assert load("extends: cambio").rules.kit.deal.size == 52


def test_a_copy_of_a_shipped_set_of_release_2_opens(load):
    assert load("{extends: classic-memory, name: Copy, since_release: 2}").name == "Copy"


def test_a_step_keeps_a_method_whose_name_the_framework_now_uses(load):
    class Older(Step):
        word = "older"

        def end_of_round(self):
            return "mine"

        def run(self, state):
            state.say(self.end_of_round())

    assert (
        first_said(load("{extends: classic-memory, setup: [older]}", p=plugin(steps=[Older])))
        == "mine"
    )
