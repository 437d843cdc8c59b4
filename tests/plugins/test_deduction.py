"""Bots work secrets out in games that they were not made for, and keep their own."""

from statistics import mean

import pytest

import facedown
from benchmarks.deduction import share_of_a_reader
from facedown.plugin import aims_of
from tests.plugins.test_bots import MODS, choice, outcomes
from tests.plugins.test_expert import moves_of
from tests.support import ROOT, arranged, ruleset


@pytest.mark.parametrize(
    ("name", "games", "most_turns"),
    [("bulls-and-cows", 2, 4.5), ("lone-fleet", 1, 28), ("higher-or-lower", 3, 6)],
)
def test_it_finds_the_secret_in_few_turns(name, games, most_turns):
    played = outcomes(ruleset(str(MODS / f"{name}.yaml")), ("perfect",), games)
    assert all(outcome.result.winners for outcome in played)
    assert mean(outcome.result.turns for outcome in played) <= most_turns


@pytest.mark.slow
def test_it_breaks_codes_and_sinks_fleets_as_soon_as_people_do():
    codes = outcomes(ruleset("code-breaker"), ("perfect",), 5)
    assert mean(outcome.result.turns for outcome in codes) <= 5.4
    battles = outcomes(ruleset("sea-battle"), ("perfect", "random"), 3)
    assert mean(outcome.result.turns for outcome in battles) <= 2 * 58


def test_a_guess_that_is_half_made_is_finished_alike_after_a_resume():
    rules, seats = ruleset("code-breaker", pegs=3, colours=4), ["bot:perfect"]
    whole = moves_of(facedown.Table(rules, seats, seed=2))
    with facedown.Table(rules, seats, seed=2, save="game.json") as table:
        for _ in range(4):
            table.play(table.bot_move())
    with facedown.Table.resume("game.json") as table:
        assert moves_of(table) == whole


@pytest.mark.parametrize("seat", [0, 1])
def test_little_is_gained_by_learning_the_experts_habits(seat):
    assert share_of_a_reader(seat, throws=3) <= 0.55


@pytest.mark.slow
def test_the_expert_draws_its_throw_from_that_mix():
    rules = ruleset(str(MODS / "unequal-stakes.yaml"))
    tables = [facedown.Table(rules, ["bot:expert:effort=200", "Bo"], seed=s) for s in range(20)]
    assert len({table.bot_move() for table in tables}) == 3


def test_it_takes_a_set_that_it_can_only_ask_for():
    rules = ruleset(str(ROOT / "examples/three-alike.yaml"))
    hands = {"hand 1": ["2", "5", "9"], "hand 2": ["3", "9"], "hand 3": ["4", "9"]}
    shown = ["middle", "flip middle 1", "highest", "ask 2"] * 2
    game = arranged(rules, [*shown, "lowest", "ask 1", "highest", "ask 3"], zones=hands)
    while game.seat == 0:
        game.play(choice(game, rules))
    assert [place["tile"]["name"] for place in game.view(0)["sides"][0]["area"]] == ["9"] * 3


def test_one_way_to_win_does_not_hide_progress_toward_another():
    rules = ruleset(str(ROOT / "examples/three-alike.yaml"))
    state = arranged(rules, areas=[["2"] * 3, [], ["7"] * 3], zones={"hand 1": ["3"]})._state
    [aim] = aims_of(state)
    assert aim.race.of(state, 1) < aim.race.of(state, 0) < aim.race.of(state, 2) == 0


@pytest.mark.parametrize(("lives", "seed"), [(1, 0), (1, 1), (20, 2)])
def test_it_asks_something_new_each_time_and_risks_no_blind_guess(lives, seed):
    rules = ruleset(str(MODS / "who-is-it.yaml"), lives=lives)
    table = facedown.Table(rules, ["bot:perfect"] * 2, seed=seed)
    moves = []
    while table.result is None:
        moves.append(table.bot_move())
        table.play(moves[-1])
    asked = moves[1::4]
    assert table.result.ending == "right" and moves[0] != "accuse"
    assert len(set(asked)) == len(asked) <= 5


def test_it_does_not_take_one_lucky_deal_for_all_when_its_work_runs_out():
    rules = ruleset(str(MODS / "who-is-it.yaml"))
    tables = (facedown.Table(rules, ["bot:perfect:effort=5"] * 2, seed=seed) for seed in range(5))
    assert "accuse" not in [table.bot_move() for table in tables]
