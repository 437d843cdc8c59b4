"""Faces that stand in several pairs: what matches, what is dealt, and how such a game ends."""

import json
import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest

import facedown
from facedown.engine.course.stranding import STRANDED
from facedown.plugin import Chance, Matching
from facedown.presenting.rulebook.book import rulebook_text
from tests.generated import properties
from tests.support import finished, hold_invariants

TIMES = [["2 × 6", "12"], ["3 × 4", "12"], ["2 × 2", "4"]]
CHAIN = [["big", "groß"], ["large", "groß"], ["large", "weit"]]
TRIANGLE = [["a", "b"], ["b", "c"], ["c", "a"], ["x", "y"]]

CLASSIC = "extends: classic-memory\n"
BY_TYPE = """
deal: {sets_of: 2}
turn:
  - flip: {as: first}
  - flip: {as: second}
  - {if: {not: {same: {cells: [$first, $second], by: type}}}, do: [turn_down, end_turn]}
  - collect: $first
  - collect: $second
end: [{when: {at_most: [tiles_left, 0]}, winners: {most: pairs}}]
"""
ON_ZONES = """
zones:
  table: {shape: line, holds: all}
  won: {shape: pile, per_side: true}
turn:
  - flip: {in: table, as: first}
  - flip: {in: table, as: second}
  - if: {has: {in: $second, like: $first}}
    do: [send: {cells: [$first, $second], to: won}]
    else: [turn_down: table]
end: [{when: {equal: [tiles: table, 0]}, winners: {most: {tiles: won}}}]
"""
IN_ROUNDS = """
deal: {sets_of: 2}
zones:
  deck: {shape: pile, holds: all}
  table: {shape: grid, size: 6}
round:
  setup:
    - send: {cells: [area: all, out], to: deck, face: down}
    - shuffle: deck
    - send: {cells: deck, to: table, face: down}
  until: {equal: [tiles: table, 0]}
turn:
  - flip: {in: table, count: 2, as: two}
  - {if: {same: $two}, do: [collect: $two], else: [turn_down: table]}
end: [{when: {at_least: [rounds, 4]}, winners: everybody}]
"""


@pytest.fixture
def game_of(load):
    def game_of(rows, rules=CLASSIC):
        return load(f"{rules}tiles: [pairs: {json.dumps(rows, ensure_ascii=False)}]")

    return game_of


def random_rows(chance, rows, faces="abcdef"):
    return [[chance.choice(faces), chance.choice(faces)] for _ in range(rows)]


def on_the_table(game):
    """By the move that flips it, the name of each tile."""
    state = game._state
    cells = {move: state.at.asker.cell_of(state, move) for move in game.legal_moves()}
    return {move: state.tile(state._faces[cell]).name for move, cell in cells.items()}


def after(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def play_every_order(game, rows, visited):
    """Tries any two tiles in every position, and returns the results."""
    names, results = on_the_table(game), []
    if (position := tuple(sorted(names.values()))) in visited:
        return []
    visited.add(position)
    for first, second in permutations(names, 2):
        tried, two = after(game, first, second), [names[first], names[second]]
        if two not in rows and two[::-1] not in rows:
            assert on_the_table(tried) == names, two
            continue
        rest = [*(Counter(position) - Counter(two)).elements()]
        can_go_on = any([*each] in rows for each in permutations(rest, 2))
        assert (tried.result is None) == can_go_on, (two, rest)
        if can_go_on:
            assert sorted(on_the_table(tried).values()) == sorted(rest)
            results += play_every_order(tried, rows, visited)
        else:
            assert not tried.result.unfinished
            assert tried.result.reason.startswith(STRANDED) == bool(rest)
            results.append((tried, len(rest)))
    return results


@pytest.mark.parametrize("seed", range(36))
def test_just_the_right_answers_count_and_every_order_of_them_ends_the_game(game_of, seed):
    chance = random.Random(seed)
    rows, rules = random_rows(chance, chance.randint(2, 5)), (CLASSIC, BY_TYPE, ON_ZONES)[seed % 3]
    if rules is CLASSIC and seed % 2:
        rules, rows = f"{CLASSIC}options: {{pairs: {len(rows)}}}\n", rows + random_rows(chance, 3)
    game = game_of(rows, rules).new_game(1, seed)
    dealt = len(on_the_table(game))
    results = play_every_order(game, rows, set())
    assert 0 in [left for _, left in results]  # whole rows are dealt
    for ended, left in results:
        per_score = 1 if rules is ON_ZONES else 2
        assert [*ended.result.scores[0].values()] == [(dealt - left) / per_score]


@pytest.mark.parametrize("rules", [CLASSIC, BY_TYPE, ON_ZONES])
@pytest.mark.parametrize(("rows", "last"), [(CHAIN, {"big", "weit"}), (TRIANGLE, set("abc"))])
def test_stranded_tiles_are_shown_and_put_away(game_of, rows, last, rules):
    results = play_every_order(game_of(rows, rules).new_game(1, 0), rows, set())
    ended = next(ended for ended, left in results if left)
    out = [tile["name"] for tile in ended.view(None)["out"]]
    assert len(out) == 2 and set(out) <= last
    assert STRANDED in [event.get("text") for event in ended.events(None)]


def test_a_round_ends_with_stranded_tiles_too(game_of):
    rules, said = game_of(CHAIN, IN_ROUNDS), []
    for seed in range(4):
        game, chance = rules.new_game(2, seed), random.Random(seed)
        while game.result is None:
            game.play(chance.choice(game.legal_moves()))
        assert not game.result.unfinished
        said += [event.get("text") for event in game.events(None)]
    assert STRANDED in said


def test_a_tile_whose_partner_waits_in_an_area_is_not_put_away(game_of):
    turn = "turn: [flip: {as: one}, {if: {same: {face: up}}, say: Twins}, collect: $one]\n"
    game = game_of(CHAIN, CLASSIC + turn).new_game(1, 0)
    for name in ("groß", "groß", "large", "large", "big", "weit"):
        game.play(next(move for move, shown in on_the_table(game).items() if shown == name))
    assert game.result.reason == "The grid is empty. Most pairs: 3."


def test_a_game_that_matches_no_tiles_puts_none_away(game_of):
    assert not game_of(
        CHAIN, "extends: orchard-memo\ngrid: {rows: 2, columns: 3}\n"
    ).rules.stranding


@pytest.mark.parametrize("level", ["random", "child", "adult", "perfect", "expert"])
@pytest.mark.parametrize("options", ["", "options: {pairs: 6}\n"])
def test_bots_finish_such_games(game_of, level, options):
    rules = game_of([*CHAIN, *TRIANGLE, *TIMES[:2]], CLASSIC + options)
    bot = f"bot:{level}" + ":effort=20" * (level != "random")
    table = facedown.Table(rules, [bot, bot], seed=3)
    while table.result is None:
        table.play(table.bot_move())
    assert table.result.ending == "empty"


@pytest.mark.parametrize(
    "rules", [CLASSIC, f"{CLASSIC}options: {{pairs: 2}}\n", ON_ZONES, IN_ROUNDS]
)
def test_secrets_and_imagined_games_hold(game_of, rules):
    ruleset = game_of(CHAIN, rules)
    for seed in range(3):
        hold_invariants(ruleset, 2, seed)
        properties.same_moves_give_the_same_game(ruleset, 2, seed)
        properties.secrets_are_kept(ruleset, 2, seed)
        properties.imagined_games_fit_what_was_witnessed(ruleset, 2, seed)


@pytest.mark.parametrize("seed", range(10))
def test_a_deal_that_holds_what_was_seen_is_of_whole_rows(game_of, seed):
    chance = random.Random(seed)
    deal = game_of(random_rows(chance, 8), f"{CLASSIC}options: {{pairs: 4}}\n").rules.kit.deal
    whole = {tuple(sorted(sum(rows, ()))) for rows in combinations(deal.lots[0].bundles, 4)}
    for number in range(45):
        seen = deal.draw(Chance(number))[: number % 9]
        assert tuple(sorted([*seen, *deal.draw(Chance(seed), seen)])) in whole
        assert sum(deal.unseen(seen).values()) == pytest.approx(8 - len(seen))


def test_as_many_pairs_are_counted_as_can_be_formed():
    chance = random.Random(1)
    for _ in range(400):
        rows = [chance.sample(range(11), 2) for _ in range(chance.randint(5, 16))]
        matching = Matching.of_values([0] * 11).with_rows(rows, range(11))
        faces = chance.sample([face for row in rows for face in row], 10)

        @cache
        def most(rest, partners=matching.partners):
            fitting = (n for n in range(1, len(rest)) if rest[n] in partners[rest[0]])
            with_first = [1 + most(rest[1:n] + rest[n + 1 :]) for n in fitting]
            return max([most(rest[1:]), *with_first]) if rest else 0

        pairs = matching.sets(faces)
        assert len(pairs) == most(tuple(faces))
        assert len({index for pair in pairs for index in pair}) == 2 * len(pairs)
        assert all(matching.all_match([faces[index] for index in pair]) for pair in pairs)


def test_the_words_for_areas_go_by_rows(game_of):
    rules = game_of(
        [*TIMES, *CHAIN],
        f"""{CLASSIC}turn:
  - pick: {{face: down, verb: flip, as: one}}
  - collect: $one
  - set: {{odd: {{tiles: {{paired: false}}}}}}
  - consult: {{wanted: me, count: wanted}}
  - consult: {{sets_of: 2, among: area, count: in_sets}}
  - say: $odd $wanted $in_sets
""",
    )
    game, said = rules.new_game(1, 0), []
    for name in ("12", "12", "3 × 4", "groß", "large", "big"):
        game.play(next(move for move, shown in on_the_table(game).items() if shown == name))
        said.append([event["text"] for event in game.events(None) if event["kind"] == "said"][-1])
    assert said == ["1 2 0", "2 2 0", "1 1 2", "2 4 2", "1 1 4", "2 3 4"]
    groups = [held["group"] for held in game.view(None)["sides"][0]["area"]]
    assert groups == ["set 1", "set 2", "set 2", "set 4", "set 4", "set 6"]


def test_the_rulebook_lists_the_rows_and_says_when_tiles_are_put_away(game_of):
    times, chain = (" ".join(rulebook_text(game_of(rows), 80).split()) for rows in (TIMES, CHAIN))
    assert "These belong together: 2 × 2 – 4; 2 × 6 – 12; 3 × 4 – 12." in times
    assert "no match can be made" in chain and "no match can be made" not in times


def test_a_game_of_triples_ends_when_no_three_match(load):
    rows = ["abx", "abc", "cyz", "bcy"]
    tiles = [{"name": face, "art": f"row-{row}"} for row in rows for face in row]
    rules = load(f"""
        extends: classic-memory
        tiles: {json.dumps(tiles)}
        deal: {{sets_of: 3}}
        turn: {{change: {{flip: {{flip: {{count: 3}}}}}}}}
        turn_limit: 100000
    """)
    results = [finished(rules.new_game(1, seed), seed).result for seed in range(8)]
    assert {result.ending for result in results} == {"empty"}
    assert any(result.reason.startswith(STRANDED) for result in results)
