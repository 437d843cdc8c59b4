from itertools import product

import pytest

import facedown
from tests.support import PLAYED_OUT, SHIPPED, SHORT, hold_invariants, library, ruleset

PARK_SETS = ("plains-walker", "tidewater", "high-country")
TYPES = ("sun", "water", "forest", "mountain")


def test_the_shipped_sets_are_the_registered_ones():
    assert sorted(listing.id for listing in library().rulesets()) == SHIPPED


@pytest.mark.parametrize("name", PLAYED_OUT, ids=lambda name: name.rpartition("/")[2])
@pytest.mark.slow
def test_invariants_at_every_player_count(name):
    rules = ruleset(name, **SHORT.get(name, {}))
    for players in rules.player_counts:
        hold_invariants(rules, players, seed=players)


@pytest.mark.parametrize("name", ["plains-walker", "orchard-memo", "grand-tour"])
def test_a_game_can_be_stored_at_every_choice(name):
    hold_invariants(ruleset(name), 3, seed=0, every=1)


@pytest.mark.parametrize(("seed", "sets"), list(enumerate(product(PARK_SETS, repeat=4))))
@pytest.mark.slow
def test_invariants_of_every_choice_of_abilities(seed, sets):
    mixed = facedown.load("plains-walker", abilities=dict(zip(TYPES, sets, strict=True)))
    assert list(mixed.rules.abilities) == [f"{s}/{t}" for s, t in zip(sets, TYPES, strict=True)]
    hold_invariants(mixed, 2 + seed % 4, seed, every=11)
