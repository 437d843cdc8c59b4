"""Quick, seeded versions of what benchmarks/bots.py measures."""

from functools import partial
from pathlib import Path
from statistics import mean

import pytest

import facedown
from benchmarks.best_play import memory_turns, orchard_regret, orchard_wins
from facedown import SetupError
from facedown.lab.match import Match, SeatingPlan
from facedown.table.seats import BotRecipe, SeatedBot
from facedown_plugins.bots.ability_worth import ability_worth
from facedown_plugins.bots.study.study import study_of
from tests.support import (
    PLAYED_OUT,
    ROOT,
    SHORT,
    arranged,
    exchanged,
    hidden_spots,
    library,
    random_play,
    ruleset,
)

MODS = Path(__file__).parent / "mods"
PARKS = ruleset("plains-walker")


def bot(name, rules, seat=0, seed=1):
    return SeatedBot(BotRecipe.read(name, library().registry), rules.rules, seat, seed)


def choice(game, rules=PARKS, name="perfect"):
    seated = bot(name, rules, game.seat)
    seated.observe(game.events(game.seat))
    return seated.choose(game)


def outcomes(rules, bots, games):
    match = Match(rules, SeatingPlan(len(bots), None, bots, 0, rotate=True))
    return [match.play(seed) for seed in range(games)]


def share(played, name):
    return mean(
        sum(o.bots[s] == name for s in o.result.winners) / len(o.result.winners) for o in played
    )


def test_best_play_has_the_published_values():
    assert orchard_wins(((0, 4),) * 4, 9) == pytest.approx(0.84264, abs=5e-6)
    assert float(memory_turns(8)) == pytest.approx(12.393, abs=5e-4)


def test_perfect_is_within_a_point_of_best_play_at_orchard():
    rules = ruleset("orchard-memo")
    assert (
        mean(
            orchard_regret(rules, lambda s: bot("perfect", rules, 0, s), seed) for seed in range(40)
        )
        < 0.01
    )


def test_perfect_is_near_to_best_play_at_memory():
    played = outcomes(ruleset("classic-memory", pairs=8), ("perfect",), 60)
    assert mean(outcome.result.turns for outcome in played) == pytest.approx(12.393, rel=0.015)


def test_perfect_beats_random_and_uses_every_ability():
    played = outcomes(PARKS, ("perfect", "random"), 12)
    assert all([o.bots[seat] for seat in o.result.winners] == ["perfect"] for o in played)
    used = {
        name
        for o in outcomes(PARKS, ("adult", "adult"), 2)
        for name, kind in o.counts
        if kind == "used"
    }
    assert used == set(PARKS.rules.abilities)


@pytest.mark.slow
def test_better_memory_plays_better():
    rules = ruleset("classic-memory", pairs=10)
    names = ("random", "child", "adult", "perfect:capacity=12", "perfect")
    turns = [mean(o.result.turns for o in outcomes(rules, (name,), 15)) for name in names]
    assert turns[0] > turns[1] > turns[2] > turns[3] >= turns[4] - 0.5


@pytest.mark.parametrize("name", PLAYED_OUT, ids=lambda name: name.rpartition("/")[2])
@pytest.mark.slow
def test_bots_finish_every_game(name):
    rules = ruleset(name, **SHORT.get(name, {}))
    bots = ("perfect:effort=20", "child:effort=20", "random")
    [outcome] = outcomes(rules, bots[: rules.player_counts[-1]], 1)
    assert not outcome.result.unfinished


@pytest.mark.parametrize("name", ["plains-walker", "high-country"])
def test_a_move_does_not_depend_on_tiles_that_the_bot_never_saw(name):
    rules, compared = ruleset(name), 0
    game = rules.new_game(2, 4)
    for _ in zip(range(60), random_play(game, 4), strict=False):
        seen = {event["tile"]["art"] for event in game.events(game.seat) if event.get("tile")}
        tiles = rules.rules.kit.tiles
        unseen = [s for s in hidden_spots(game) if tiles[game._state.face_at(s)].art not in seen]
        other = game
        for first, second in zip(unseen[: len(unseen) // 2], reversed(unseen), strict=False):
            other = exchanged(other, first, second)
        assert choice(other, rules) == choice(game, rules)
        compared += other.to_json() != game.to_json()
    assert compared > 50


def test_it_blocks_with_the_hiker():
    moves = ["flip a1", "flip b1", "take a1", "draw 1"]
    table = {"grid": [["arches", "badlands"]], "stacks": [["wind-cave"]]}
    assert choice(arranged(PARKS, moves, areas=[[], ["badlands"]], **table)) == "hiker b1"
    assert choice(arranged(PARKS, moves, areas=[[], ["wind-cave"]], **table)) == "hiker a1"


def test_it_looks_before_it_flips_and_keeps_the_look_after_that():
    table = {"grid": [["arches", "badlands"]], "areas": [["wind-cave"], []]}
    table |= {"active": [["forest"], []]}
    assert choice(arranged(PARKS, [], **table)) == "use forest"
    assert choice(arranged(PARKS, ["flip a1", "flip b1"], **table)).startswith("take")


def test_it_leaves_a_partner_the_tile_that_they_need():
    rules = ruleset("crow-in-the-parks")
    game = arranged(
        rules,
        ["roll", "flip a1", "flip b1"],
        grid=[["arches", "badlands"]],
        areas=[[], ["arches"]],
        rolls=["crow"],
    )
    assert choice(game, rules) == "take b1"


def test_it_drafts_an_ability_that_does_something(load):
    rules = load("""
        extends: plains-walker
        draft:
          - {id: idle, type: water, offered: draw, do: []}
          - {id: extra, type: water, offered: draw, do: [take_top, take_top]}
          - {id: also-idle, type: water, offered: take, do: []}
    """)
    assert choice(rules.new_game(2, 1), rules) == "draft extra"


@pytest.mark.parametrize("way", ["by-sum", "by-trait", "by-note", "two-faces", "with-a-die"])
@pytest.mark.slow
def test_it_plays_memory_at_its_best_however_that_is_written(way):
    played = outcomes(ruleset(str(MODS / f"memory-{way}.yaml")), ("perfect",), 30)
    assert mean(outcome.result.turns for outcome in played) == pytest.approx(12.393, rel=0.02)


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("thin-ice", 20),
        ("ever-higher", 20),
        ("smugglers", 12),
        ("nim", 16),
        ("noughts-and-crosses", 6),
    ],
)
@pytest.mark.slow
def test_it_is_far_ahead_of_random_at_games_of_other_kinds(name, games):
    played = outcomes(ruleset(str(MODS / f"{name}.yaml")), ("perfect", "random"), games)
    assert share(played, "perfect") >= 0.75


def test_it_finds_its_way_to_a_gain_that_is_turns_away():
    played = outcomes(ruleset("dark-maze", walls=0, treasures=2), ("perfect", "random"), 4)
    assert share(played, "perfect") == 1 and max(o.result.turns for o in played) < 16


@pytest.mark.parametrize(("players", "rings", "turns"), [(1, 3, 7), (1, 4, 16), (2, 3, 13)])
def test_it_solves_a_puzzle_in_which_nothing_counts_until_the_end(players, rings, turns):
    rules = facedown.load(MODS / "three-posts.yaml", {"rings": rings})
    [played] = outcomes(rules, ("perfect",) * players, 1)
    assert played.result.winners
    assert played.result.turns <= turns


def test_it_keeps_room_for_what_it_may_draw():
    played = outcomes(facedown.load(MODS / "staircase.yaml"), ("perfect",), 20)
    assert sum(bool(each.result.winners) for each in played) >= 15


def test_it_takes_a_free_look():
    rules = ruleset(str(MODS / "memory-with-a-peek.yaml"))
    game = rules.new_game(2, 1)
    for move in ("flip a1", "flip b1"):
        game.play(move)
    assert {bot("perfect", rules, 0, seed).choose(game) for seed in range(6)} == {"look"}


def test_a_board_that_empties_is_not_taken_for_one_where_most_tiles_are_alike(load):
    rules = load("""
        extends: classic-memory
        options: {pairs: 12}
        turn: {add: [write: {text: x, on: $flipped}]}
    """)
    assert max(each.result.turns for each in outcomes(rules, ("perfect",), 4)) <= 21


def test_a_token_is_worth_what_its_ability_brings():
    worth = partial(ability_worth, study_of(PARKS.rules, ((0,), (1,))))
    assert worth("plains-walker/sun") > 2 * worth("plains-walker/water") > 0


def test_it_asks_for_a_rank_that_a_rival_has_asked_for():
    zones = {
        "hand 1": ["7-of-clubs", "2-of-clubs", "3-of-clubs"],
        "hand 2": ["4-of-hearts", "5-of-hearts", "6-of-hearts"],
        "pond": ["9-of-clubs", "7-of-hearts", "..."],
    }
    rules = ruleset("go-fish")
    moves = ["ask 2", "name 7", "ask 1", "name 4", "ask 2", "name 2", "ask 1"]
    assert choice(arranged(rules, moves, zones=zones), rules) == "name 7"


@pytest.mark.parametrize(("rival", "rank"), [(1, "7"), (2, "4")])
def test_it_names_what_the_rival_holds_whom_it_has_asked(rival, rank):
    zones = {
        "hand 1": ["7-of-clubs", "2-of-clubs"],
        "hand 2": ["4-of-clubs", "5-of-clubs"],
        "hand 3": ["4-of-hearts", "7-of-hearts", "9-of-hearts"],
        "pond": ["jack-of-clubs", "king-of-clubs", "..."],
    }
    rules = ruleset("go-fish")
    moves = ["ask 2", "name 7", "ask 1", "name 4", f"ask {rival}"]
    game = arranged(rules, moves, players=3, zones=zones)
    assert choice(game, rules) == f"name {rank}"


@pytest.mark.parametrize("name", ["child", "perfect", "expert:effort=100"])
def test_no_bot_stalls_where_stalling_is_best(name):
    [outcome] = outcomes(ruleset(str(MODS / "fewest-pairs.yaml"), pairs=3), (name, name), 1)
    assert not outcome.result.unfinished and outcome.result.turns < 100


@pytest.mark.parametrize("effort", ["0", "inf"])
def test_an_effort_that_cannot_be_spent_is_refused(effort):
    with pytest.raises(SetupError, match="'effort' must be from 1 to"):
        bot(f"adult:effort={effort}", PARKS)


def test_a_free_ability_that_pays_does_not_stall_the_game(load):
    rules = load("""
        extends: classic-memory
        options: {pairs: 2}
        tracks: {gold: {per_side: true}}
        abilities: {mint: {offered: flip, token: false, do: [advance: gold]}}
        end: {change: {empty: {winners: {most: {track: gold}}}}}
        turn_limit: 3
    """)
    [outcome] = outcomes(rules, ("perfect", "random"), 1)
    assert 0 < outcome.result.scores[0]["gold"] <= 30


@pytest.mark.slow
def test_it_never_loses_to_be_rid_of_the_work(load):
    rules = load("""
        extends: classic-memory
        options: {pairs: 8}
        tracks: {misses: {}}
        turn: {change: {match: {else: [turn_down, advance: misses]}}}
        end:
          change: {empty: {winners: everybody}}
          add: [{when: {at_least: [track: misses, 6]}, winners: nobody}]
    """)
    assert mean(bool(o.result.winners) for o in outcomes(rules, ("perfect",), 40)) >= 0.9


def test_it_finds_partners_that_score_without_leaving_the_table(load):
    tiles = ", ".join(f"{{name: T{n}, traits: {{value: {n}}}}}" for n in range(1, 17))
    rules = load(f"""
        players: {{min: 1, max: 2}}
        tiles: [{tiles}]
        tracks: {{found: {{per_side: true}}}}
        turn:
          - flip: {{count: 2, as: flipped}}
          - if: {{equal: [{{total: {{trait: value, cells: $flipped}}}}, 17]}}
            do: [advance: found]
            else: [turn_down: $flipped]
        end: [{{when: {{not: {{has: {{face: down}}}}}}, winners: {{most: {{track: found}}}}}}]
    """)
    played = outcomes(rules, ("perfect",), 30)
    assert mean(outcome.result.turns for outcome in played) == pytest.approx(12.393, rel=0.02)


def test_a_forgetful_bot_does_not_try_the_same_few_tiles_for_ever():
    played = outcomes(ruleset("ring-race"), ("adult", "adult"), 3)
    assert max(outcome.result.turns for outcome in played) < 2000


def test_it_rolls_again_while_little_is_at_stake():
    played = outcomes(ruleset(str(ROOT / "examples/pig.yaml")), ("perfect", "random"), 20)
    assert share(played, "perfect") >= 0.75


def test_it_seizes_goods_that_lie_open():
    table = facedown.Table(ruleset(str(MODS / "smugglers.yaml")), ["bot:perfect"] * 2, seed=1)
    while table.result is None:
        table.play(table.bot_move())
    assert "raid" in table.moves


def test_it_flips_a_long_run_that_it_knows(load):
    rules = load("""
        tiles: [{each: {number: 1 to 9}, name: $number}]
        tracks: {run: {per_side: true}}
        turn:
          - repeat:
              times: 9
              do:
                - flip: {as: last}
                - if: $last.number = run + 1
                  advance: run
                  else: [turn_down, advance: {track: run, to: 0}, end_turn]
        end: [{when: run = 9, winners: achiever}]
        turn_limit: 14
    """)
    assert not outcomes(rules, ("perfect", "perfect"), 1)[0].result.unfinished


@pytest.mark.parametrize(("made", "block"), [("a1 c3 a2", "a3"), ("b2 a1 c2", "a2")])
def test_where_all_lies_open_it_stops_a_rival_from_winning(made, block):
    rules = ruleset(str(MODS / "three-in-a-row.yaml"))
    game = rules.new_game(2, 0)
    for cell in made.split():
        game.play(f"pick board {cell}")
    assert choice(game, rules) == f"pick board {block}"


@pytest.mark.parametrize("joint", [" or ", ", winners: achiever}, {when: "])
def test_of_several_ways_to_win_it_goes_on_with_the_nearest(load, joint):
    rules = load(f"""
        tiles: []
        tracks: {{red: {{per_side: true}}, blue: {{per_side: true, start: 2}}}}
        turn: [choose: {{red: [advance: red], blue: [advance: blue]}}]
        end: [{{when: red >= 60{joint}blue >= 60, winners: achiever}}]
    """)
    game = rules.new_game(2, 0)
    assert {bot("perfect:effort=20", rules, seed=seed).choose(game) for seed in range(6)} == {
        "blue"
    }
