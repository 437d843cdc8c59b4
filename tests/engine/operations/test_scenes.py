"""Where the rules act on a secret, a seat learns what follows from what it sees, and no more."""

import json
import random
from collections import Counter

import pytest

import facedown
from facedown.plugin import Belief, NoDealFits
from facedown.presenting.stage import Stage
from tests.support import arranged, belief_is_true

SEARCH = """
    players: {min: 1, max: 1}
    tiles: [{name: Gold}, {name: Dirt, copies: 9}]
    grid: {rows: 1, columns: 10}
    tracks: {tally: {hidden: true}, beeps: }
    turn: [for_each: {tile: {}, do: [consult: {art: gold, among: $tile, %s}]}, flip]
    end: [{when: {at_least: [turns, 1]}, winners: nobody}]
"""
CARDS = """
    players: {min: 2, max: 2}
    tiles: [{each: {n: [1, 2, 3, 4, 5, 6, 7, 8, 9]}, name: Card $n, copies: %d}]
    zones: {deck: {shape: pile, holds: all}, hand: {shape: hand, per_side: true}}
    tracks: {secret: {hidden: true}, signal: }
    dice: {die: [1]}
    setup: [deal: {from: deck, to: {hand: 1}, count: %d}]
    turn: [%s, roll]
    end: [{when: %s, winners: nobody}]
"""
SUM = "{total: {trait: n, cells: hand}}"


def cards(load, steps, copies=1, count=1, ending="{at_least: [turns, 40]}"):
    return load(CARDS % (copies, count, steps, ending))


def imagined(game, seat, read, times=60):
    return Counter(read(game.sight(seat).imagine(seed)._state) for seed in range(times))


def first_hand(state):
    cells = state.layout.of_zone("hand")[0].cells & state.occupied
    return tuple(sorted(face + 1 for c, face in enumerate(state._faces) if cells >> c & 1))


@pytest.mark.parametrize(
    ("telling", "places"),
    [
        ("quiet: true, then: [advance: tally]", 10),
        ("quiet: true, as: where, count: many", 10),
        ("quiet: true, then: [say: Hm.], otherwise: [say: Hm.]", 10),
        ("quiet: true, then: [say: Beep.]", 10),
        ("quiet: true, then: [say: Beep.], otherwise: [say: Hm.]", 1),
        ("quiet: true, then: [advance: {track: beeps, by: {place_of: $tile}}]", 1),
        ("quiet: false", 1),
    ],
)
def test_the_referee_tells_a_bot_only_what_a_person_can_tell(load, telling, places):
    game = load(SEARCH % telling).new_game(1, 1)
    assert len(imagined(game, 0, lambda state: state._faces.index(0), 150)) == places


@pytest.mark.parametrize("holds", [1, 5, 9])
def test_what_is_said_of_a_hand_is_known(load, holds):
    rules = cards(load, "{if: {has: {in: hand, valued: {trait: n, at_least: 5}}}, say: High.}")
    game = next(
        game
        for seed in range(99)
        if first_hand((game := rules.new_game(2, seed))._state) == (holds,)
    )
    hands = {(n,) for n in range(1, 10) if (n >= 5) == (holds >= 5)}
    assert imagined(game, 1, first_hand).keys() == hands


def test_a_rare_total_is_kept_to_also_by_a_belief_that_was_saved(load):
    rules = cards(load, f"advance: {{track: signal, to: {SUM}}}", copies=4, count=4)
    games = (rules.new_game(2, seed) for seed in range(3000))
    game = min(games, key=lambda game: sum(first_hand(game._state)))
    total, belief, loaded = sum(first_hand(game._state)), *(Belief(rules.rules, 2) for _ in "12")
    assert total <= 6 and set(map(sum, imagined(game, 1, first_hand, 5))) == {total}
    belief.observe(game.events(1))
    loaded.load(json.loads(json.dumps(belief.to_json())))
    assert sum(first_hand(game.sight(1).imagine(1, belief=loaded)._state)) == total


def test_a_hidden_track_is_known_as_far_as_it_can_be_worked_out(load):
    steps = "advance: {track: secret, by: 10}, name: {among: [1, 2, 3], secret: true, as: n}, "
    game = cards(load, steps + "advance: {track: secret, by: $n}").new_game(2, 1)

    def positions(seat):
        return set(imagined(game, seat, lambda state: state.tracks["secret"]))

    assert positions(1) == {10}
    game.play("name 2")
    assert (positions(0), positions(1)) == ({12}, {11, 12, 13})
    game.play("roll"), game.play("name 3")
    assert (positions(0), positions(1)) == ({23, 24, 25}, {24, 25, 26})


def test_many_answers_about_a_running_secret_are_all_kept_to(load):
    steps = (
        "name: {among: [1, 2, 3, 4, 5, 6], secret: true, as: n}, advance: {track: secret, by: $n}, "
        "advance: {track: signal, to: {remainder: [{track: secret}, 6]}}"
    )
    game = cards(load, steps).new_game(2, 1)
    for number in "3141526535":
        game.play(f"name {number}"), game.play("roll")
    assert set(imagined(game, None, lambda state: state.tracks["secret"], 5)) == {35}


def test_no_imagined_game_would_be_over_already(load):
    rules = cards(load, "roll", ending="{has: {hand: all, valued: {trait: n, at_least: 3}}}")
    game = next(game for seed in range(99) if not (game := rules.new_game(2, seed)).result)
    assert imagined(game, 1, first_hand).keys() == {(1,), (2,)}


def test_a_choice_that_is_skipped_shows_that_it_had_no_move(load):
    rules = cards(load, "pick: {in: hand, valued: {trait: n, at_least: 3}}")
    game = next(g for seed in range(99) if (g := rules.new_game(2, seed)).legal_moves() == ["roll"])
    assert imagined(game, 1, first_hand).keys() == {(1,), (2,)}


def test_where_nothing_fits_no_game_is_given(load):
    game = cards(load, "consult: {art: card-1, among: hand}", count=9).new_game(2, 1)
    belief = Belief(game._state.rules, 2)
    hand = game._state.layout.of_zone("hand")[0]
    belief.clues[frozenset(range(hand.first, hand.first + 9)), frozenset([0])] = (0, 0)
    with pytest.raises(NoDealFits):
        game.sight(1).imagine(1, belief=belief)


def test_an_arranged_game_is_not_imagined_by_what_its_set_up_showed(load):
    setup = "count: %d}, turn_up: hand, turn_down: hand]"
    rules = load(CARDS.replace("count: %d}]", setup) % (1, 1, "roll", "{at_least: [turns, 9]}"))
    assert len(imagined(arranged(rules, zones={"hand 1": ["card-1"]}), 1, first_hand)) == 9


def test_a_question_can_name_what_a_quiet_referee_found(load):
    steps = "consult: {among: hand, quiet: true, count: n}, {prompt: You hold $n, roll: }"
    game = cards(load, steps, count=3).new_game(2, 1)
    for view in (game.view(0), game.view(1), game.sight(1).view()):
        assert (view["prompt"], view["variables"]) == ("You hold 3", {})


def test_a_pick_that_nothing_follows_is_told(load):
    text = "{extends: classic-memory, turn: [pick: {as: one}, pick: {as: other}, turn_up: $other]}"
    table = facedown.Table(load(text), ["Ann", "Bo"], seed=1)
    stage, told = Stage(table, [1]), []
    for move in ("pick a1", "pick b1"):
        stage.now(), table.play(move)
        told += [moment.text for moment in stage.latest()]
    assert told[0] == "Ann chooses a1." and told[1].startswith("Ann flips b1")


def test_repeat_works_out_its_number_once(load):
    for recount, left in (("false", 0), ("true", 2)):
        loop = f"times: {{tiles: hand}}, recount: {recount}, do: [discard: {{top: hand}}]"
        game = cards(load, f"repeat: {{{loop}}}", count=4).new_game(2, 1)
        assert len(first_hand(game._state)) == left


def test_a_card_that_is_played_leaves_nothing_to_replay(load):
    pick = "pick: {in: hand, as: c}"
    follow = f"{{if: {{has: {{in: hand, art: card-1}}}}, {pick}, else: [{pick}]}}"
    steps = f"{pick}, discard: $c, {follow}, discard: $c"
    game, belief = (rules := cards(load, steps, 4, 13)).new_game(2, 1), Belief(rules.rules, 2)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    belief.observe(game.events(1))
    assert len(first_hand(game._state)) == 11 and not belief.scenes


def test_a_secret_question_does_not_tell_which_branch_asks_it(load):
    high = "{in: hand, valued: {trait: n, at_least: 7}}"
    steps = f"{{if: {{has: {high}}}, pick: {high}, prompt: High, else: [pick: {{in: hand}}]}}"
    rules = cards(load, steps, count=2)
    games = [rules.new_game(2, seed) for seed in range(12)]
    assert len({game.view(0)["prompt"] for game in games}) == 2
    assert {game.view(1)["prompt"] for game in games} == {"Choose in secret"}
    for game in games:
        assert imagined(game, 1, lambda state: first_hand(state)[-1] >= 7).keys() == {True, False}


SECRET_BID = "name: {among: [1, 2, 3], secret: true, as: n}, advance: {track: secret, by: $n}, "
AFFORD = "buy: [only_if: {when: {at_least: [track: secret, 3]}, do: [advance: signal]}]"


def test_the_branches_on_offer_tell_others_nothing_of_a_hidden_track(load):
    rules = cards(load, SECRET_BID + f"choose: {{wait: [], {AFFORD}}}")
    poor, rich = rules.new_game(2, 1), rules.new_game(2, 1)
    poor.play("name 1")
    rich.play("name 3")
    assert rich.view(0)["prompt"] == "Choose: wait or buy"
    assert poor.view(1) == rich.view(1)


def test_a_choice_that_a_hidden_track_rules_out_tells_of_that_track(load):
    game = cards(load, SECRET_BID + f"choose: {{{AFFORD}}}").new_game(2, 1)
    game.play("name 1")
    assert imagined(game, 1, lambda state: state.tracks["secret"]).keys() == {1, 2}


SHEDDING = """
    players: {min: 2, max: 2}
    tiles: [standard-deck]
    zones:
      deck: {shape: pile, holds: all}
      pile: {shape: pile, seen_by: all}
      hand: {shape: hand, per_side: true}
    setup: [deal: {from: deck, to: hand, count: 7}, send: {top: deck, to: pile}]
    turn:
      - pick:
          cells:
            - {in: hand, like: {cells: {top: pile}, by: rank}}
            - {in: hand, like: {cells: {top: pile}, by: suit}}
          as: card
      - {if: {has: $card}, send: {cells: $card, to: pile}, else: [send: {top: deck, to: hand}]}
    end:
      - {when: {not: {has: deck}}, winners: nobody}
      - {when: {not: {has: hand}}, winners: achiever}
"""


@pytest.mark.parametrize("seed", range(6))
def test_drawing_for_want_of_a_card_gives_true_clues(load, seed):
    rules = load(SHEDDING)
    game, belief, chance = rules.new_game(2, seed), Belief(rules.rules, 2), random.Random(seed)
    seen = deduced = 0
    while game.result is None:
        belief.observe(events := game.events(0, seen))
        seen, faces = seen + len(events), game._state._faces
        for (cells, wanted), (least, most) in belief.clues.items():
            assert least <= sum(faces[cell] in wanted for cell in cells) <= most
            deduced += most == 0
        assert game.sight(0).imagine(seen, belief=belief).view(0) == game.view(0)
        game.play(chance.choice(game.legal_moves()))
    assert deduced


def test_an_open_question_tells_which_branch_asks_it(load):
    high = "{has: {in: hand, valued: {trait: n, at_least: 5}}}"
    rules = cards(load, f"{{if: {high}, choose: {{nod: []}}, else: [choose: {{wink: []}}]}}")
    for seed in range(4):
        game = rules.new_game(2, seed)
        game.play(move := game.legal_moves()[0])
        assert imagined(game, 1, lambda state: first_hand(state)[0] >= 5).keys() == {move == "nod"}


def test_a_search_for_sets_leaves_clues_only_on_those_that_could_be_there(load):
    snap = "consult: {sets_of: 2, in: hand, quiet: true, then: [say: Snap]}"
    rules = load(CARDS.replace("{hand: 1}", "hand") % (2, 4, snap, "{at_least: [turns, 9]}"))
    games = (rules.new_game(2, seed) for seed in range(99))
    game = next(g for g in games if len({*first_hand(g._state)}) == 4)
    rival = Belief(rules.rules, 2)
    rival.observe(game.events(1))
    clued = {min(faces) for _, faces in rival.clues if len(faces) == 1}
    assert clued == {*range(9)} - {*rival.faces.values()}
    assert {len({*hand}) for hand in imagined(game, 1, first_hand)} == {4}


def test_a_set_that_only_an_ending_would_show_tells_nothing_of_other_kinds(load):
    mod = CARDS.replace("{hand: 1}", "hand").replace("[%s, roll]", "[roll, %s, roll]")
    look = "consult: {sets_of: 2, in: hand, quiet: true, then: []}, send: {top: deck, to: hand}"
    rules = load(mod % (2, 4, look, "'total(hand.n) < 17 and tiles(hand) = 5'"))
    for seed in range(20):
        game, rival = rules.new_game(2, seed), Belief(rules.rules, 2)
        game.play(game.legal_moves()[0])
        rival.observe(game.events(1))
        assert belief_is_true(rival, game)


def belief_after(game):
    belief = Belief(game._state.rules, 2)
    belief.observe(game.events(1))
    assert belief_is_true(belief, game)
    return belief


def test_the_highest_card_of_a_hand_rules_out_higher_ones_without_a_replay(load):
    rules = cards(load, 'turn_up: "top(highest(hand.n))"', copies=2, count=3)
    game = arranged(rules, zones={"hand 1": ["card-2", "card-5", "card-1"]})
    belief = belief_after(game)
    assert [sorted(faces) for (_, faces), n in belief.clues.items() if n == (0, 0)] == [
        [5, 6, 7, 8]
    ]
    assert not belief.scenes


@pytest.mark.parametrize("seed", range(12))
def test_a_highest_card_that_stays_hidden_tells_nothing_false(load, seed):
    steps = "if: {has: {highest: {trait: n, in: hand}, n: {at_least: 8}}}, say: Hi."
    belief_after(cards(load, f"{{{steps}}}", copies=2, count=3).new_game(2, seed))
