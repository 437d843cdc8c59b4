"""A pair that two traits make together."""

import pytest

import facedown
from tests.support import ruleset


@pytest.mark.slow
def test_perfect_memory_wastes_no_turns_on_cards_that_share_only_their_rank():
    turns = []
    for seed in range(4):
        table = facedown.Table(ruleset("concentration"), ["bot:perfect"], seed=seed)
        while table.result is None:
            table.play(table.bot_move())
        turns.append(table.result.turns)
    assert sum(turns) / len(turns) < 43.5  # best play takes about 41.4 turns for 26 pairs
