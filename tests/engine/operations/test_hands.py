"""Nobody but its owner can tell which tile of a hand is taken."""

import pytest

import facedown
from facedown.presenting.stage import Stage
from tests.support import ROOT, arranged

HANDS = """
    players: {min: 2, max: 2}
    tiles: [{each: {n: [1, 2, 3, 4]}, name: Card $n, copies: 2}]
    zones:
      hand: {shape: hand, per_side: true, holds: {copies: 1}}
      bid: {shape: hand, per_side: true}
      heap: {shape: pile}
    dice: {die: [1]}
    end: [{when: {at_least: [turns, 9]}, winners: everybody}]
    turn: [turn_up: hand, turn_down: hand, set: {newest: {top: hand}}, %s, roll]
"""
SEND = "send: {cells: $card, to: %s}"
WAYS = {
    "to a zone of one's own": (f"pick: {{in: hand, as: card}}, {SEND % 'bid'}", 1),
    "to a pile": (f"pick: {{in: hand, as: card}}, {SEND % 'heap'}", 1),
    "later": (f"pick: {{in: hand, as: card}}, roll, {SEND % 'bid'}", 2),
    "two at once": (f"pick: {{in: hand, count: 2, as: card}}, {SEND % 'bid'}", 2),
    "by its face": (
        "name: {trait: art, secret: true, as: art}, send: {in: hand, art: $art, to: bid}",
        1,
    ),
    "by a swap": (
        "deal: {from: {hand: 2}, to: heap, count: 1}, pick: {in: hand, as: card}, "
        "swap: [$card, heap]",
        1,
    ),
}


def all_that_is_sent(game, seat):
    stood = game.sight(seat).imagine(1).to_json()
    return game.view(seat), game.events(seat), stood


@pytest.mark.parametrize(("steps", "moves"), WAYS.values(), ids=WAYS)
def test_the_others_are_sent_the_same_whichever_tile_is_chosen(load, steps, moves):
    first = load(HANDS % steps).new_game(2, 1)
    last = first.copy()
    assert first.view(1)["secret_choice"]
    for _ in range(moves):
        first.play(first.legal_moves()[0])
        last.play(last.legal_moves()[-1])
        assert first.view(0) != last.view(0)
        for seat in (1, None):
            assert all_that_is_sent(first, seat) == all_that_is_sent(last, seat)


def test_the_owner_is_told_the_place_and_a_rival_considers_every_tile(load):
    game = load(HANDS % WAYS["to a pile"][0]).new_game(2, 1)
    game.play("pick hand 2")
    sources = [[e["from"] for e in game.events(seat) if "from" in e] for seat in (0, 1)]
    hand = {"zone": "hand", "owner": 0}
    assert sources == [[{**hand, "index": 1}], [{**hand, "index": 3, "unseen": True}]]
    heap = game._state.layout.cell("heap 1")
    for seat, count in ((0, 1), (1, 4)):
        worlds = (game.sight(seat).imagine(seed)._state for seed in range(40))
        assert len({world._faces[heap] for world in worlds}) == count


def test_the_rules_can_still_use_a_tile_that_was_picked_unseen(load):
    steps = (
        "pick: {in: hand, as: card}, turn_up: $card, set: {led: $card.art}, "
        "say: $led, each_side: {of: rivals, do: [pick: {in: hand, art: $led}]}"
    )
    hands = {"hand 1": ["card-1", "card-2"], "hand 2": ["card-2", "card-3"]}
    game = arranged(load(HANDS % steps), ["pick hand 2"], zones=hands)
    assert game.legal_moves() == ["pick hand 1"]
    assert "card-2" in [event.get("text") for event in game.events(1)]


def test_a_rivals_screen_shows_the_same_whichever_card_is_bid():
    shown = []
    for move in ("bid hand 1", "bid hand 7"):
        table = facedown.Table(facedown.load(ROOT / "examples/goofspiel.yaml"), ["A", "B"], seed=1)
        stage = Stage(table, [1])
        stage.latest(), stage.now()
        table.play(move)
        shown.append([*stage.latest(), stage.now()])
    assert len(shown[0]) > 1 and shown[0] == shown[1]


def test_it_is_no_secret_that_a_tile_was_picked(load):
    play = "{if: {has: $card}, send: {cells: $card, to: heap, face: up, as: laid}}"
    steps = f"pick: {{in: hand, as: card}}, {play}, set: {{led: $laid.n}}"
    game = arranged(load(HANDS % steps), ["pick hand 2"], zones={"hand 1": ["card-1", "card-2"]})
    assert game.view(1)["variables"]["led"] == 2
