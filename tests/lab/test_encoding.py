import random

import pytest

from facedown.rl import env
from tests.support import exchanged, ruleset

BIDDING = """
tiles: []
players: {min: 3, max: 3}
tracks: {purse: {per_side: true, min: -5}, helper: {hidden: true}}
variables: {bid: {holds: name, per_side: true, lasts: game}, debt: {holds: number, lasts: game}}
turn:
  - name: {among: [low, high], as: bid, secret: true}
  - set: {debt: -1.5}
  - advance: {track: purse, by: -2.5}
  - advance: helper
  - drop_out
end: [{when: {at_least: [track: helper, 3]}, winners: everybody}]
"""


def started(rules, *moves):
    game = env(rules)
    game.reset(seed=1)
    for move in moves:
        game.step(game.moves.index(move))
    return game


def seen(game, seat):
    """The features that are not 0, which must lie within the space."""
    observation = game.observe(f"player_{seat}")
    assert game.observation_space(f"player_{seat}").contains(observation)
    vector = observation["observation"]
    return {feature: vector[at] for feature, at in game._encoder.features.items() if vector[at]}


def of_kind(features, *start):
    return {key[len(start) :]: n for key, n in features.items() if key[: len(start)] == start}


def test_stacks_and_areas_are_zones_like_any_other():
    game = started(ruleset("plains-walker"))
    chance = random.Random(1)
    while not (view := game._game.view(1))["sides"][0]["area"]:
        game.step(game.moves.index(chance.choice(game._game.legal_moves())))
    features = seen(game, 1)
    assert [features["size", ("stacks", n)] for n in range(3)] == view["stacks"]
    assert features["size", ("area", 1)] == len(view["sides"][0]["area"])


def test_own_variables_negative_halves_and_who_is_out(load):
    game = started(load(BIDDING), "name high")
    mine, theirs = seen(game, 0), seen(game, 1)
    assert of_kind(mine, "variable") == {("bid", 0, "high"): 1, ("debt",): -1.5}
    assert of_kind(theirs, "variable") == {("debt",): -1.5} and not of_kind(theirs, "named")
    assert of_kind(theirs, "track") == {("purse", 2): -2.5}
    assert of_kind(theirs, "playing") == {(0,): 1, (1,): 1}
    assert ("track", "helper") not in game._encoder.features


def test_a_hand_is_seen_by_its_holder_alone():
    game = started(ruleset("go-fish"))
    before = seen(game, 1)
    hand = game._game.view(1)["zones"][2]["places"]
    positions = of_kind(before, "position", ("hand", 0))
    assert {face[0]: at for (face,), at in positions.items()} == {
        cell["tile"]["art"]: at for at, cell in enumerate(hand, 1)
    }
    assert before["size", ("hand", 1)] == 7 and not of_kind(before, "face", ("hand", 1))
    layout = game._game._state.layout
    spots = [layout.of_zone(zone)[0].first for zone in ("hand", "pond")]
    own, game._game = seen(game, 0), exchanged(game._game, *spots)
    assert seen(game, 1) == before and seen(game, 0) != own


def test_what_was_asked_and_answered_is_observed():
    game = started(ruleset("go-fish"), "ask 2")
    held = {str(cell["tile"]["rank"]).lower() for cell in game._game.view(1)["zones"][2]["places"]}
    move = next(move for move in game._game.legal_moves() if move[5:] not in held)
    game.step(game.moves.index(move))
    features = seen(game, 1)
    assert features["named", 1, move[5:]] == features["chose_side", 1, 0] == 1


@pytest.mark.parametrize(("quiet", "lacking"), [("false", {"joker"}), ("true", set())])
def test_the_referees_answer_is_observed_if_it_is_told(load, quiet, lacking):
    rules = load(f"""
        tiles: [{{name: Ace, copies: 4}}, {{name: Joker}}]
        zones: {{hand: {{shape: hand, per_side: true, holds: {{art: ace, copies: 2}}}}}}
        players: {{min: 2, max: 2}}
        dice: {{die: [1]}}
        turn: [roll, consult: {{art: joker, among: hand, quiet: {quiet}}}]
        end: [{{when: {{at_least: [turns, 4]}}, winners: everybody}}]
    """)
    features = seen(started(rules, "roll"), 1)
    assert {face[0] for (face,) in of_kind(features, "lacks", ("hand", 1))} == lacking


def test_a_new_round_shows_the_first_look_and_not_the_cards_of_the_last():
    game = started(ruleset("cambio"), "call")
    assert of_kind(seen(game, 1), "variable", "caller") == {(1,): 1}
    for move in ("pile", "replace cards a1"):
        game.step(game.moves.index(move))
    features = seen(game, 1)
    places = {place for place, _ in of_kind(features, "shown") if place[0] == "cards"}
    assert features["round",] == 2 and places == {("cards", 0, 2), ("cards", 0, 3)}


def test_pawns_are_counted_from_the_observers_own():
    game = started(ruleset("ring-race"))
    pawns = of_kind(seen(game, 1), "pawn", "pawn")
    assert pawns == {(0, ("ring", 0, 12)): 1, (1, ("ring", 0, 0)): 1}


@pytest.mark.parametrize(
    "name", ["picture-lotto", "go-fish", "cambio", "dark-maze", "plains-walker"]
)
def test_observations_are_small_and_stay_within_their_space(name):
    game, chance = started(ruleset(name)), random.Random(1)
    assert game._encoder.size < 2700
    for _ in range(40):
        if game._game.result is None:
            assert seen(game, game._game.seat)
            game.step(game.moves.index(chance.choice(game._game.legal_moves())))


SHAPES = """
players: {min: 2, max: 2}
tiles: [{name: Bend, copies: 4, edges: [road, road, lawn, lawn]}, {name: Bar, cells: 2}]
zones:
  hand: {shape: hand, seen_by: all, holds: all}
  table: {shape: grid, border: false, seen_by: all}
turn:
  - lay: {in: hand, to: table}
  - write: {text: hot, on: $laid, for: me}
  - write: {number: turns - 2, on: {top: hand}}
end: [{when: not has(hand), winners: everybody}]
"""


def test_edges_and_the_cells_of_a_tile_are_observed_on_a_folded_table(load):
    game = started(load(SHAPES), "lay bend table 0,0 turned 1", "lay bar table 1,0")
    by_cell = {}
    for cell, lie in of_kind(seen(game, 0), "lies"):
        by_cell.setdefault(cell, set()).add(lie)
    bend = {*enumerate(["lawn", "road", "road", "lawn"])}
    assert {*map(frozenset, by_cell.values())} == {*map(frozenset, [bend, [(1, 0)], [(-1, 0)]])}
    assert len(game._encoder._cells) == 14**2


def test_marks_are_observed_by_those_who_can_read_them(load):
    game = started(load(SHAPES), "lay bend table 0,0")
    mine, theirs = (of_kind(seen(game, seat), "mark") for seat in (0, 1))
    assert theirs == {(("hand", 0), "any"): 1, (("hand", 0), "number"): -2}
    assert {text for _, text in mine.keys() - theirs.keys()} == {"any", "hot"}
