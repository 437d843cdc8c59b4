"""A rival's secret choice is imagined as any that was open to it, and as no other."""

import pytest

from facedown.plugin import Belief, bits

GAME = """
    players: {min: 2, max: 2}
    tiles: [{each: {n: [1, 2, 3, 4, 5]}, name: Card $n}]
    zones:
      deck: {shape: pile, holds: all}
      hand: {shape: hand, per_side: true}
      row: {shape: grid, rows: 1, columns: 3}
    tracks: {price: {start: 4}, signal: }
    dice: {die: [1]}
    setup: [deal: {from: deck, to: {hand: 1}, count: %d}]
    turn: [%s, roll]
    end: [{when: turns >= 9, winners: nobody}]
"""
HIGH = "pick: {in: hand, valued: {trait: n, at_least: price}, as: c, count: %d}"
LOW = "pick: {in: hand, valued: {trait: n, at_most: 2}, as: c}"
ANY, SEND = "pick: {in: hand, as: c}", "send: {cells: $c, to: row}"


def chosen(load, steps, cards=5):
    game = load(GAME % (cards, steps)).new_game(2, 1)
    while game.legal_moves() != ["roll"]:
        game.play(game.legal_moves()[0])
    return game


def worlds(game):
    return [game.sight(1).imagine(seed)._state for seed in range(60)]


def numbers(state, cells):
    return tuple(state._faces[cell] + 1 for cell in bits(cells & state.occupied))


@pytest.mark.parametrize(
    ("steps", "rows"),
    [
        (f"{ANY}, {SEND}", {(1,), (2,), (3,), (4,), (5,)}),
        (f"{HIGH % 1}, {SEND}", {(4,), (5,)}),
        (f"{HIGH % 1}, {{if: has($c), {SEND}}}", {(4,), (5,)}),
        (f"{HIGH % 2}, {SEND}", {(4, 5), (5, 4)}),
        (f"{HIGH % 1}, {SEND}, {LOW}, {SEND}", {(4, 1), (4, 2), (5, 1), (5, 2)}),
        (f"{{if: price > 3, {HIGH % 1}, else: [{LOW}]}}, {SEND}", {(4,), (5,)}),
        (f"{ANY}, {{if: price > 9, {HIGH % 1}}}, {SEND}", {(1,), (2,), (3,), (4,), (5,)}),
        (f"{HIGH % 1}, advance: {{track: price, by: 5}}, {SEND}", {(1,), (2,), (3,), (4,), (5,)}),
    ],
)
def test_tiles_that_were_laid_face_down_could_be_picked(load, steps, rows):
    """In the last two, the bot cannot tell by which rule, and must not rule the truth out."""
    game = chosen(load, steps)
    row = game._state.layout.of_zone("row")[0].cells
    assert {numbers(state, row) for state in worlds(game)} == rows


def test_a_code_is_legal_and_fits_the_answers_also_for_a_belief_that_was_saved(load):
    pegs = f"repeat: {{times: 2, do: [pick: {{in: hand, not: {{n: 3}}, as: c}}, {SEND}]}}"
    answer = "referee: [advance: {track: signal, to: {remainder: [total(row.n), 2]}}]"
    game = chosen(load, f"{pegs}, {answer}")
    belief, loaded = (Belief(game._state.rules, 2) for _ in "12")
    belief.observe(game.events(1))
    loaded.load(belief.to_json())
    row, parity = game._state.layout.of_zone("row")[0].cells, game._state.tracks["signal"]
    codes = {numbers(game.sight(1).imagine(n, belief=loaded)._state, row) for n in range(80)}
    legal = {(a, b) for a in (1, 2, 4, 5) for b in (1, 2, 4, 5) if a != b}
    assert codes == {code for code in legal if sum(code) % 2 == parity}


def test_a_tile_that_is_held_ready_could_be_picked(load):
    states = worlds(chosen(load, HIGH % 1))
    assert {numbers(state, state._variables["c"]) for state in states} == {(4,), (5,)}


def test_a_name_that_had_to_be_held_is_held(load):
    game = chosen(load, "name: {trait: n, in: hand, secret: true, as: a}", cards=2)
    hand, states = game._state.layout.of_zone("hand")[0].cells, worlds(game)
    assert all(int(state._variables["a"]) in numbers(state, hand) for state in states)
    assert len({state._variables["a"] for state in states}) == 5


def test_a_pick_that_was_skipped_tells_of_the_tile_that_was_picked_before(load):
    rules = load(GAME % (2, f"{ANY}, {HIGH % 1}, {SEND}"))
    for seed in range(99):
        (game := rules.new_game(2, seed)).play("pick hand 1")
        if game.legal_moves() == ["roll"]:
            break
    row = game._state.layout.of_zone("row")[0].cells
    assert {numbers(state, row) for state in worlds(game)} == {(1,), (2,), (3,)}


@pytest.mark.parametrize(
    ("test", "others"),
    [
        ("has(hand, n = 5)", {2, 3, 4}),
        ("has(hand, n = 5) and total(hand.n) != 10", {2, 3, 4, 5}),
        ("total(hand.n) != 10 and has(hand, n = 5)", {2, 3, 4, 5}),
        ("tiles(hand, n = 5) >= 2", {2, 3, 4, 5}),
        ("has(hand, n = 5) and has(hand, n = 4)", {2, 3, 4, 5}),
    ],
)
def test_a_rival_who_did_not_follow_lacks_what_it_would_have_had_to_play(load, test, others):
    """Only where that is sure."""
    follow = f"{{if: '{test}', pick: {{in: hand, n: 5, as: c}}, else: [{ANY}]}}"
    rules = load(GAME % (3, f"{follow}, send: {{cells: $c, to: row, face: up}}"))
    for seed in range(99):
        (game := rules.new_game(2, seed)).play(game.legal_moves()[0])
        layout = game._state.layout
        if numbers(game._state, layout.of_zone("row")[0].cells) == (1,):
            break
    hand = layout.of_zone("hand")[0].cells
    assert {n for state in worlds(game) for n in numbers(state, hand)} == others


@pytest.mark.parametrize(
    "steps",
    [
        "{if: 'has(hand, n = 5)', pick: {in: hand, n: 5, as: c}, else: [" + ANY + "]},"
        "send: {cells: {in: hand, not: $c}, to: row, face: up}",
        "name: {trait: n, in: hand, secret: true, as: a},"
        "send: {cells: {in: hand, trait: {name: n, is: $a}}, to: row, face: up}",
    ],
)
def test_a_tile_that_is_shown_and_was_not_picked_rules_no_true_hand_out(load, steps):
    rules = load(GAME % (2, steps))
    for seed in range(8):
        (game := rules.new_game(2, seed)).play(game.legal_moves()[0])
        hand = game._state.layout.of_zone("hand")[0].cells
        assert numbers(game._state, hand) in {numbers(state, hand) for state in worlds(game)}
