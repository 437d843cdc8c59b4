import copy
import gc
import importlib
import multiprocessing
import pickle
import sys
import weakref
from concurrent.futures import ProcessPoolExecutor
from operator import methodcaller
from pathlib import Path
from types import ModuleType

import pytest

import facedown
from tests.support import EXAMPLES, SHIPPED, finished, random_play, ruleset

PLUGIN = '''
from facedown.plugin import Choice, hookimpl

class Bow(Choice):
    """Bow."""
    word = "bow"
    def moves(self, state): return ("bow low", "bow stiffly")
    def play(self, state, move): pass
    def describe(self): return "Bow."

@hookimpl
def facedown_steps(): return [Bow]

class Manners:
    @hookimpl
    def facedown_steps(self): return [Bow]
'''
POLITE = "extends: classic-memory\nturn: {add: {before: flip, bow: {}}}"


def pickled(value, protocol=None):
    return pickle.loads(pickle.dumps(value, protocol))


@pytest.fixture
def manners(write, monkeypatch):
    write(PLUGIN, "manners.py")
    monkeypatch.syspath_prepend(Path.cwd())
    yield importlib.import_module("manners")
    sys.modules.pop("manners", None)


@pytest.mark.parametrize("name", [*SHIPPED, *EXAMPLES], ids=lambda name: Path(name).stem)
def test_a_pickled_game_goes_on_like_the_original(name):
    game = ruleset(name).new_game(ruleset(name).player_counts[:2][-1], 1)
    twins = []
    for number, move in enumerate(random_play(game, 1)):
        if number == 60:
            break
        if number in (0, 1, 5, 13, 40):
            twins.append(pickled(game))
        for twin in twins:
            twin.play(move)
    assert all(t.to_json() == game.to_json() and t.view(0) == game.view(0) for t in twins)


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_a_pickled_ruleset_keeps_its_options_and_mix(protocol):
    rules = facedown.load("plains-walker", {"pairs_to_win": 2}, abilities={"sun": "tidewater"})
    twin = pickled(rules, protocol)
    assert (twin.id, twin.description) == (rules.id, rules.description)
    assert twin.options == rules.options and twin.options["pairs_to_win"] == 2
    assert finished(twin.new_game(2, 1)).to_json() == finished(rules.new_game(2, 1)).to_json()


def test_copied_imagined_and_finished_games_are_pickled_after_their_ruleset_is_dropped():
    game = facedown.load("orchard-memo").new_game(2, 1)
    gc.collect()
    for other in (game.copy(), game.sight(0).imagine(3), finished(game)):
        twin = pickled(other)
        assert (twin.to_json(), twin.result) == (other.to_json(), other.result)


def test_a_ruleset_is_shared_by_its_copies_and_freed_with_the_last():
    rules = facedown.load("orchard-memo")
    assert copy.copy(rules) is copy.deepcopy(rules) is rules
    assert copy.deepcopy(rules.rules) is rules.rules
    pickle.dumps(rules)
    watch = weakref.ref(rules)
    del rules
    gc.collect()
    assert watch() is None


def test_a_spawned_process_gets_the_plugins_and_needs_no_mod_file(write, manners):
    mod = write(POLITE)
    as_module = facedown.load(mod, plugins={"manners": manners})
    as_object = facedown.load(mod, plugins={"manners": manners.Manners()})
    Path(mod).unlink()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for rules in (as_module, as_object):
            game = pool.submit(methodcaller("new_game", 2, 1), rules).result()
            assert game.to_json() == rules.new_game(2, 1).to_json()
            moves = pool.submit(methodcaller("legal_moves"), game).result()
            assert moves == ["bow low", "bow stiffly"]


def test_a_plugin_that_cannot_be_pickled_is_named_and_does_not_hinder_a_deep_copy(write, manners):
    class Local(manners.Manners):
        pass

    nameless = ModuleType("nameless")
    nameless.facedown_steps = manners.facedown_steps
    for plugin in (Local(), nameless):
        game = facedown.load(write(POLITE), plugins={"mine": plugin}).new_game()
        with pytest.raises(facedown.SetupError, match="plugin 'mine' cannot be pickled"):
            pickle.dumps(game)
        assert copy.deepcopy(game).to_json() == game.to_json()


def test_a_plugin_that_has_gone_is_named(write, manners):
    data = pickle.dumps(facedown.load(write(POLITE), plugins={"mine": manners}))
    del sys.modules["manners"]
    Path("manners.py").unlink()
    importlib.invalidate_caches()
    with pytest.raises(facedown.SaveError, match="plugin 'mine', which cannot be imported"):
        pickle.loads(data)
