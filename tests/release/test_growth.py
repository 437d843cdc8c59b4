"""A later release adds names without taking any from a plugin or a mod."""

import json

import facedown
from facedown.loading.files.validation import validator
from facedown.loading.registry import Registry
from facedown.plugin import Bot, Selector, Step, param
from tests.release.test_release import RECORDED, SURFACES
from tests.support import SHIPPED, library, plugin

SURFACE = SURFACES["v1"]
RELEASED_SETS = [name for release, name in RECORDED if release == "v1"]


def saying(text, name, release=1):
    def run(self, state):
        state.say(text)

    return type("Saying", (Step,), {"word": name, "since_release": release, "run": run})


def first_said(ruleset):
    return ruleset.new_game(1, 1).events(0)[0]["text"]


def test_all_that_came_after_release_1_says_so():
    built_in = library().registry.plugins["builtin"]
    for entry in built_in.words:
        released = SURFACE["words"].get(f"{entry.kind} {entry.word.word}")
        assert (entry.word.since_release == 1) == bool(released), entry.full_name
        for name, parameter in entry.word.params.items() if released else ():
            is_old = name.rstrip("_") in released["parameters"]
            assert (parameter.since_release == 1) == is_old, (entry.full_name, name)
            # Any key there may be a branch's name, so no parameter can be added safely.
            assert is_old or next(iter(entry.word.params.values())).gathers != "branch"
    for bot in built_in.bots:
        assert (bot.since_release == 1) == (bot.name in SURFACE["bots"])


def test_a_newer_word_gives_way_in_a_mod_and_in_its_save(load):
    old = {"old": plugin(steps=[saying("old", "hum")])}
    both = {**old, "new": plugin(steps=[saying("new", "hum", release=2)])}
    text = "{extends: classic-memory, setup: [%s]}"
    facedown.Table(load(text % "hum", **old), ["Ann"], save="g.json").close()
    assert first_said(load(text % "hum", **both)) == "old"
    assert first_said(load(text % "new.hum", **both)) == "new"
    assert first_said(facedown.Table.peruse("g.json", plugins=both).ruleset) == "old"


def test_a_newer_parameter_gives_way_to_a_selector(load):
    class Show(Step):
        word = "expose"
        cells = param.cells("Which.")
        corner = param.added_in(2, param.flag("Only a corner."))

        def run(self, state):
            state.say(f"{self.cells.cells(state)} {self.corner}")

    class Corner(Selector):
        word = "corner"
        is_ = param.flag("Whether.")

        def select(self, state, among):
            return among & 1

    text = "{extends: classic-memory, setup: [expose: {in: [a1, b1], corner: true}]}"
    assert first_said(load(text, new=plugin(steps=[Show]))) == "3 True"
    assert first_said(load(text, new=plugin(steps=[Show], selectors=[Corner]))) == "1 False"


def test_a_newer_bot_gives_way():
    old, new = (type("B", (Bot,), {"name": "sage", "since_release": n}) for n in (1, 2))
    registry = Registry({"old": plugin(bots=[old]), "new": plugin(bots=[new])})
    assert [registry.bot(name) for name in ("sage", "old.sage", "new.sage")] == [old, old, new]


def test_no_tile_key_but_the_first_four_captures_a_trait(load):
    tile = validator("mod").schema["properties"]["tiles"]["else"]["items"]["then"]
    traits = dict.fromkeys(set(tile["properties"]) - {"art", "type", "name", "set"}, "mine")
    tiles = json.dumps([{"name": "A", "copies": 2, "traits": traits}])
    game = load(f"{{extends: classic-memory, tiles: {tiles}}}").new_game(1, 1)
    game.play("flip a1")
    assert "copies" in traits and traits.items() <= game.view(0)["grid"]["a1"]["tile"].items()


def test_a_newer_set_gives_way_but_keeps_its_own_deck(load, write):
    write("{id: standard-deck, tiles: [{name: Mine, copies: 2}]}", "cards.yaml")
    write("{id: go-fish, extends: orchard-memo}", "../home/mods/fish.yaml")
    assert load("{extends: classic-memory, tiles: [standard-deck]}").rules.kit.deal.size == 2
    assert facedown.load("go-fish").rules.kit.dice
    assert load("extends: cambio").rules.kit.deal.size == 52
    for name in set(SHIPPED) - set(RELEASED_SETS) - {"go-fish"}:
        assert library().find(name).since_release > 1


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
