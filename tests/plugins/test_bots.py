"""Quick, seeded versions of what benchmarks/bots.py measures."""

import json
from math import inf
from statistics import mean

import pytest

from benchmarks.best_play import memory_turns, orchard_regret, orchard_wins
from facedown.lab.match import Match, Plan
from facedown.plugin import UNKNOWN, Chance
from facedown.table.seats import BotRecipe, SeatedBot
from facedown_plugins.bots.memory import Memory
from tests.support import (
    EXAMPLES,
    SHIPPED,
    SHORT,
    arranged,
    exchanged,
    hidden_spots,
    library,
    random_play,
    ruleset,
)

PARKS = ruleset("plains-walker")


def bot(name, rules, seat=0, seed=1):
    return SeatedBot(BotRecipe.read(name, library().registry), rules.rules, seat, seed)


def choice(game, rules=PARKS, name="perfect"):
    seated = bot(name, rules, game.seat)
    seated.observe(game.events(game.seat))
    return seated.choose(game)


def outcomes(rules, bots, games):
    match = Match(rules, Plan(len(bots), None, bots, 0, rotate=True))
    return [match.play(seed) for seed in range(games)]


def face(art):
    return next(face for face, tile in enumerate(PARKS.rules.kit.tiles) if tile.art == art)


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


def test_perfect_is_within_a_percent_of_best_play_at_memory():
    played = outcomes(ruleset("classic-memory", pairs=8), ("perfect",), 250)
    assert mean(outcome.result.turns for outcome in played) == pytest.approx(12.393, rel=0.01)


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


def test_better_memory_plays_better():
    rules = ruleset("classic-memory", pairs=10)
    names = ("random", "child", "adult", "perfect:capacity=12", "perfect")
    turns = [mean(o.result.turns for o in outcomes(rules, (name,), 15)) for name in names]
    assert turns[0] > turns[1] > turns[2] > turns[3] >= turns[4] - 0.5


@pytest.mark.parametrize("name", [*SHIPPED, *EXAMPLES], ids=lambda name: name.rpartition("/")[2])
def test_bots_finish_every_game(name):
    [outcome] = outcomes(ruleset(name, **SHORT.get(name, {})), ("perfect", "child", "random"), 1)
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


def remembered(game, seat, capacity=inf, fading=0.0):
    memory = Memory(PARKS.rules.kit, capacity, fading, Chance(1))
    memory.observe(game.events(seat))
    return memory.recall()


def test_it_is_unsure_after_a_secret_swap_until_one_tile_shows():
    turn = [
        "flip a1",
        "flip b1",
        "take b1",
        "draw 1",
        "hiker b1",
        "use forest",
        "peek a1",
        "peek c1",
        "swap",
    ]
    game = arranged(
        PARKS, turn, grid=[["arches", "badlands", "wind-cave"]], active=[[], ["forest"]]
    )
    either = {face("arches"): 0.5, UNKNOWN: 0.5}
    assert remembered(game, 0) == ({}, {0: either, 2: either})
    assert remembered(game, 1)[0][("cell", 2, 0)] == face("arches")
    game.play("flip a1")
    assert remembered(game, 0) == ({("cell", 2, 0): face("arches")}, {})


@pytest.mark.parametrize("name", ["plains-walker", "grand-tour", "tidewater"])
def test_what_it_is_sure_of_is_true(name):
    rules, zones = ruleset(name), set()
    for seed in range(4):
        game, heard = rules.new_game(3, seed), 0
        memory = Memory(rules.rules.kit, inf, 0, Chance(1))
        for _ in random_play(game, seed):
            events = game.events(0, heard)
            heard += len(events)
            memory.observe(events)
            memory.load(json.loads(json.dumps(memory.save())))
            for spot, known in memory.recall()[0].items():
                assert game._state.face_at(spot) == known
                zones.add(spot[0])
    assert len(zones) > 1


def test_capacity_and_fading_limit_memory():
    game = PARKS.new_game(2, 1)
    for _ in random_play(game, 1):
        if game.turn == 12:
            break
    sizes = [len(remembered(game, 0, *limits)[0]) for limits in ((inf, 0), (2, 0), (inf, 1))]
    assert sizes[0] > 2 >= sizes[1] > sizes[2] == 0


def test_it_matches_by_a_trait_where_no_two_arts_are_alike(load):
    tiles = ", ".join(f"{{name: T{n}, traits: {{sum: {n // 2}}}}}" for n in range(12))
    rules = load(f"""
        extends: classic-memory
        tiles: [{tiles}]
        deal: {{}}
        turn: {{change: {{match: {{if: {{same: {{cells: $flipped, by: sum}}}}}}}}}}
        end: {{change: {{empty: {{winners: {{most: tiles}}}}}}}}
    """)
    turns = mean(outcome.result.turns for outcome in outcomes(rules, ("perfect",), 30))
    assert turns == pytest.approx(float(memory_turns(6)), abs=0.5)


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
