"""What a bot remembers, and how it forgets."""

import json
from math import inf

import pytest

from facedown.loading.migrations.memories import upgraded_memories
from facedown.plugin import SHOWING, Chance
from facedown_plugins.bots.memory import Memory
from tests.support import ROOT, belief_is_true, random_play, ruleset

PARKS = ruleset("plains-walker")


def memory(rules=PARKS, capacity=inf, fading=0.0):
    return Memory(rules.rules, capacity, fading, Chance(1))


@pytest.mark.parametrize("name", ["grand-tour", "tidewater", "cambio"])
def test_what_it_has_not_forgotten_is_true_also_after_a_save(name):
    rules, remembered = ruleset(name), 0
    game, heard, kept = rules.new_game(3, 1), 0, memory(rules, 6, 0.1)
    for _ in random_play(game, 1):
        kept.observe(events := game.events(0, heard))
        heard += len(events)
        saved, kept = json.dumps(kept.save()), memory(rules, 6, 0.1)
        kept.load(json.loads(saved))
        assert belief_is_true(kept.belief(3, 0), game)
        remembered += len(kept.belief(3, 0).faces)
    assert remembered


def test_capacity_and_fading_limit_what_is_hidden_and_nothing_else():
    game = PARKS.new_game(2, 1)
    for _ in random_play(game, 1):
        if game.turn == 12:
            break
    sizes, state = [], game._state
    for limits in ((inf, 0), (2, 0), (inf, 1)):
        kept = memory(PARKS, *limits)
        kept.observe(game.events(0))
        faces = kept.belief(2, 0).faces
        hidden = ~state.showing & ~state.layout.private_to[0]
        sizes.append(sum(hidden >> cell & 1 for cell in faces))
        assert state.markers["hiker"] in faces or not state.showing >> state.markers["hiker"] & 1
    assert sizes[0] > 2 == sizes[1] > sizes[2] == 0


def from_release_1(saved):
    kept = memory()
    bots = upgraded_memories({"1": {"memory": saved}}, PARKS.rules.kit, ((0,), (1,)))
    kept.load(json.loads(json.dumps(bots["1"]["memory"])))
    return kept.belief(2, 1)


def test_a_memory_of_release_1_is_read_whole():
    save = json.loads((ROOT / "tests/fixtures/save-1-in-an-ability.json").read_text())
    saved = save["bots"]["1"]["memory"]
    belief = from_release_1(saved)
    grid = {cell: face for cell, face in belief.faces.items() if cell < 9}
    assert grid == dict(saved["layouts"][0][1]) and belief.witnesses == {5: SHOWING}


def test_a_doubt_of_release_1_becomes_a_clue():
    piles = {f"stack {stack}": [-1] * 13 for stack in range(3)}
    layouts = [[0.5, [[0, 4]]], [0.5, [[2, 4]]]]
    recent = [["cell", 0, 0], ["cell", 2, 0]]
    belief = from_release_1({"layouts": layouts, "open": [], "piles": piles, "recent": recent})
    assert belief.clues == {(frozenset([0, 2]), frozenset([4])): (1, 2)}
