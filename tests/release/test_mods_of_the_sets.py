"""A mod that extends a shipped set keeps its meaning, however that set is now spelt."""

import pytest

import facedown
from facedown.plugin import Measure
from tests.support import arranged, finished, plugin

PAIR = {"grid": [["arches", "badlands"]], "areas": [["arches"]]}
TAKE_IT = ("flip a1", "flip b1", "take a1")


def as_loaded_and_as_saved(rules, **plugins):
    facedown.Table(rules, ["Ann", "Bo"], save="g.json").close()
    return rules, facedown.Table.peruse("g.json", plugins=plugins).ruleset


def test_a_condition_in_words_takes_the_place_of_a_formula(load):
    rules = load("""
        extends: plains-walker
        turn: {change: {keep: {if: {has: {in: $taken, type: water}}}}}
        end: {change: {pairs: {when: {at_least: [tiles, 2]}}}}
    """)
    assert arranged(rules, TAKE_IT, **PAIR).result.ending == "pairs"


def test_other_sides_to_ask_replace_the_whole_sifting(load):
    rules = load("{extends: go-fish, turn: {change: {whom: {among: rivals}}}}")
    hands = {"hand 1": ["2-of-clubs"], "hand 2": [], "hand 3": ["3-of-clubs"]}
    assert arranged(rules, players=3, zones=hands).legal_moves() == ["ask 2", "ask 3"]


def test_a_new_track_does_not_take_over_a_measure_of_the_set(load):
    rules = load("{extends: plains-walker, options: {pairs_to_win: 1}, tracks: {pairs: {}}}")
    for each in as_loaded_and_as_saved(rules):
        assert arranged(each, TAKE_IT, **PAIR).result.ending == "pairs"


class Score(Measure):
    """The same for all."""

    word = "score"

    def value(self, state, side):
        return 1


@pytest.mark.parametrize("steps", ["[]", "[set: {n: score}]"])
def test_a_plugins_measure_does_not_take_over_a_track_of_the_set(load, steps):
    own = plugin(measures=[Score])
    rules = load(f"{{extends: cambio, options: {{limit: 1}}, setup: {steps}}}", own=own)
    for each in as_loaded_and_as_saved(rules, own=own):
        game = finished(each.new_game(2, 1))
        scores = [side["tracks"]["score"] for side in game.view(0)["sides"]]
        assert [*game.result.winners] == [scores.index(min(scores))]


NUMBERED = "[{each: {rank: [5, 6, 7, 8, 9]}, name: $rank, copies: %s, traits: {points: $rank}}]"


@pytest.mark.parametrize(
    "mod",
    [
        f"{{extends: cambio, tiles: {NUMBERED % 6}}}",
        f"{{extends: go-fish, tiles: {NUMBERED % 4}}}",
        f"{{extends: ring-race, options: {{pictures: 4}}, tiles: {NUMBERED % 3}}}",
    ],
)
def test_tiles_whose_names_are_all_numbers_still_fit(load, mod):
    assert not finished(load(mod).new_game(2, 1)).result.unfinished
