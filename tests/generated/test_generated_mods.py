"""Mods that nobody wrote by hand. `make fuzz` tries many more, from a fresh seed."""

import json
import os
import random
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, assume, given, note, settings
from hypothesis import strategies as st

import facedown
from facedown.loading.ruleset import compiled_of
from tests.generated import properties
from tests.generated.shaped_mods import any_mod
from tests.support import library

LONG = int(os.environ.get("FACEDOWN_GENERATED_MODS", "0"))


def loaded(mod):
    """The ruleset, or None where a word refuses the parameters that chance gave it."""
    Path("mod.yaml").write_text(json.dumps(mod))
    library().forget_files()
    with suppress(facedown.ModError):
        return library().load("mod.yaml")
    return None


@pytest.mark.parametrize("holds", properties.ALL, ids=lambda holds: holds.__name__)
@settings(
    max_examples=LONG or 40,
    derandomize=not LONG,
    database=None,
    deadline=None,
    phases=list(Phase) if LONG else [Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(chance=st.randoms(use_true_random=True), players=st.integers(1, 4), seed=st.integers(0, 99))
@pytest.mark.slow
def test_at_every_position(holds, chance, players, seed):
    mod = any_mod(chance)
    note(json.dumps(mod))
    ruleset = loaded(mod)
    assume(ruleset)
    try:
        holds(ruleset, players, seed)
    except facedown.RuleError as error:
        assert " failed: " not in error.reason  # a rule may be at fault, but a word never crashes


@pytest.mark.parametrize("seed", range(LONG // 4 or 12))
@pytest.mark.slow
def test_bots_play_any_mod(seed):
    """Fewer than above, as a bot first studies each ruleset."""
    ruleset = next(filter(None, (loaded(any_mod(random.Random(f"{seed}/{n}"))) for n in count())))
    try:
        properties.bots_make_legal_moves(ruleset, 1 + seed % 4, seed)
    except facedown.RuleError as error:
        assert " failed: " not in error.reason and " raised " not in error.reason


@pytest.mark.slow
def test_every_word_comes_up_in_a_mod_that_loads():
    wanted = set(library().registry.plugins["builtin"].words)
    for seed in range(2000):
        if ruleset := loaded(any_mod(random.Random(seed))):
            wanted -= set(compiled_of(ruleset).words)
        if not wanted:
            break
    assert [entry.full_name for entry in wanted] == []
