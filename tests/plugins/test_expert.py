"""`expert` is exact where it can be, and the same wherever it plays."""

import pytest

import facedown
from benchmarks.duels import duel
from facedown.plugin import Node
from facedown_plugins.bots.solver import Solver, solver_for
from facedown_plugins.bots.study.study import study_of
from tests.plugins.test_bots import MODS, outcomes, share
from tests.support import ruleset

TWO = ((0,), (1,))


def moves_of(table):
    while table.result is None:
        table.play(table.bot_move())
    return table.moves


@pytest.mark.slow
def test_it_is_a_match_for_zwick_and_paterson():
    assert (
        duel("classic-memory", "expert", "zwick-paterson", 150, {"pairs": 8}, jobs=1).share > 0.45
    )


def test_it_flips_a_known_tile_where_a_new_one_would_give_too_much_away():
    rules, wasted = ruleset("classic-memory", pairs=6), {}
    for name in ("perfect", "expert"):
        wasted[name] = 0
        for seed in range(6):
            table = facedown.Table(rules, [f"bot:{name}"] * 2, seed=seed)
            moves = moves_of(table)
            # Two flips in a row of which the second was seen before, and is flipped again later.
            wasted[name] += sum(
                moves[n] in moves[:n] and moves[n] in moves[n + 1 :]
                for n in range(1, len(moves), 2)
            )
    assert wasted["perfect"] == 0 < wasted["expert"]


def test_it_always_wins_a_game_that_the_first_player_can_always_win():
    played = outcomes(ruleset(str(MODS / "nim.yaml")), ("expert", "perfect"), 8)
    assert share([o for o in played if o.bots[0] == "expert"], "expert") == 1


def test_places_and_faces_that_no_rule_tells_apart_are_merged(load):
    def work(rules):
        solver = Solver(study_of(rules.rules, TWO))
        return next(work for work in (500, 10**4, 10**6) if solver.is_done_within(work))

    assert work(ruleset("classic-memory", pairs=4)) == 500
    lucky_corner = load("""
        extends: classic-memory
        options: {pairs: 4}
        turn: {add: [{if: {has: {in: $flipped, place: 1}}, do: [play_again]}]}
    """)
    assert study_of(ruleset("classic-memory", pairs=4).rules, TWO).interchangeable == 0b11111111
    assert study_of(lucky_corner.rules, TWO).interchangeable == 0


def test_it_gives_no_exact_answer_where_a_side_has_secrets():
    rules = ruleset(str(MODS / "smugglers.yaml")).rules
    solver = Solver(study_of(rules, TWO))
    assert solver.is_done_within(1000) and solver.best_moves(Node.dealt(rules, TWO, 0), True) == []


@pytest.mark.parametrize(
    ("name", "options"), [("classic-memory", {"pairs": 6}), ("plains-walker", {"pairs_to_win": 1})]
)
def test_a_seed_gives_the_same_game_whatever_was_worked_out_before_and_after_a_resume(
    name, options
):
    rules, seats = ruleset(name, **options), ["bot:expert:effort=80", "bot:adult"]
    solver_for.cache_clear()
    first = moves_of(facedown.Table(rules, seats, seed=3))
    with facedown.Table(rules, seats, seed=3, save="game.json") as table:
        for _ in range(7):
            table.play(table.bot_move())
    with facedown.Table.resume("game.json") as table:
        assert moves_of(table) == first


@pytest.mark.parametrize("cell", ["b1", "a2", "b2"])
def test_it_plays_a_game_that_some_deals_end_at_once(load, cell):
    """Whatever the first deal that it studies, a1's twin lies on one of these cells."""
    rules = load(f"""
        extends: classic-memory
        tiles: [{{name: Cat, copies: 2}}, {{name: Dog, copies: 2}}]
        grid: {{rows: 2, columns: 2}}
        setup: [turn_up: [a1, {cell}]]
        end: {{add: {{when: {{same: [a1, {cell}]}}, winners: nobody}}}}
    """)
    tables = [facedown.Table(rules, ["bot:expert"] * 2, seed=seed) for seed in range(6)]
    assert {bool(moves_of(table)) for table in tables} == {True, False}
