"""A node knows who knows each tile, and what a move left to chance."""

from itertools import islice

import pytest

from facedown.plugin import Belief, Chance, Node, bits
from tests.support import SHIPPED, arranged, random_play, ruleset

PARKS = ruleset("plains-walker")
FOREST = ["flip a1", "flip b1", "take b1", "draw 1", "hiker b1", "use forest", "peek a1", "peek c1"]


def belief_of(game, seat):
    belief = Belief(game._state.rules, len(game.sides))
    belief.observe(game.events(seat))
    return belief


def node_of(game, seed=0):
    return game.sight(game.seat).node(seed, belief_of(game, game.seat))


def knowers(node, cell):
    return [side for side in range(len(node.state.seats)) if node.knows(side, cell)]


def forest(*more):
    grid = [["arches", "badlands", "wind-cave"]]
    return arranged(PARKS, [*FOREST, *more], grid=grid, active=[[], ["forest"]])


def test_a_flip_is_seen_by_all_and_a_peek_by_one():
    node = node_of(forest())
    assert [knowers(node, cell) for cell in (0, 2, 3)] == [[0, 1], [1], []]
    after = node.after("keep").after("flip a2")
    assert (after.found, after.learnt, knowers(after, 3)) == ([3], 1, [0, 1])
    assert knowers(node, 3) == []


def test_a_secret_swap_is_followed_only_by_its_maker():
    assert knowers(node_of(forest()).after("keep"), 0) == [1]
    assert knowers(node_of(forest("swap")), 0) == [1]


def test_after_a_secret_swap_a_rival_takes_each_tile_for_one_of_the_two():
    game = forest("swap", "flip a2", "flip b2", "take a2", "draw 1", "hiker b2")
    node = node_of(game)
    assert node.candidates(0) == [0, 2] and knowers(node, 0) == [1]


def test_a_tile_that_is_shown_after_a_secret_swap_is_known_to_all(load):
    rules = load("""
        extends: classic-memory
        turn: [may_swap: [a1, b1], turn_up: a1, turn_down]
    """)
    after = node_of(rules.new_game(2, 1)).after("swap")
    assert (knowers(after, 0), knowers(after, 1)) == ([0, 1], [])


def test_a_tile_of_one_deck_is_not_taken_for_one_of_another():
    rules = ruleset("picture-lotto")
    for node in (node_of(rules.new_game(2, 1)), Node.dealt(rules.rules, ((0,), (1,)), 1)):
        middle = bits(node.state.layout.of_zone("middle")[0].cells)
        assert node.candidates(middle[0]) == middle


def test_a_roll_can_be_set():
    node = node_of(ruleset("orchard-memo").new_game(1, 1))
    die = node.after("roll").die
    assert [node.after("roll", index).state.dice["die"] for index in range(6)] == [*die]


def test_a_round_can_be_scored_half_way():
    node = node_of(ruleset("cambio").new_game(2, 1))
    cards = node.state.layout.of_zone("cards")[1]
    points = [node.state.tile(node.faces[cell]).trait("points") for cell in bits(cards.cells)]
    assert node.scored().track("score", 1) == sum(points)
    assert node.state.track("score", 1) == 0


def test_blurring_moves_only_what_the_mover_does_not_know():
    node = node_of(ruleset("go-fish").new_game(2, 1))
    blurred = node.blurred(Chance(1))
    assert blurred.known(0, -1) == node.known(0, -1) and len(node.known(0, -1)) == 7
    assert blurred.faces != node.faces and sorted(blurred.faces) == sorted(node.faces)


def own_ground(node, side):
    """Its owner sees it, with no event."""
    boards = (board for board in node.state.layout.tallies if board.owner == side)
    return {cell: board.zone.ground for board in boards for cell in bits(board.cells)}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_side_is_never_said_to_know_more_than_it_has_witnessed(name):
    rules = ruleset(name)
    seats = range(min(3, rules.player_counts[-1]))
    game, known = rules.new_game(len(seats), 0), 0
    node = Node.dealt(rules.rules, game.sides, 0)
    beliefs, heard = [belief_of(game, seat) for seat in seats], len(game.events(0))
    for move in islice(random_play(game, 1), 80):
        for seat, belief in enumerate(beliefs):
            belief.observe(game.events(seat, heard))
            hidden = node.known(seat, ~node.state.showing)
            assert hidden.items() <= {**own_ground(node, seat), **belief.faces}.items()
            known += len(hidden)
        heard, node = len(game.events(0)), node.after(move)
    assert known or name in ("code-breaker", "river-bends")  # in which no face-down tile is seen
