"""Each check runs on the real engine, and must fail on one that has been made to leak."""

import random

import pytest

from facedown.engine.knowledge import redaction
from facedown.engine.position import faces_of, put_faces
from facedown.plugin import EVERYONE, State
from tests.support import exchanged, hidden_spots, random_play, ruleset

GAMES = ["plains-walker", "grand-tour", "orchard-memo"]


def unseen_tiles_leave_events_alone(name):
    """Plays a game twice, the second time with two tiles exchanged that seat 0 never sees."""
    compared = 0
    for seed in range(25):
        start = ruleset(name).new_game(2, seed)
        start._state.set_active(1, "forest", True)  # so that the other side soon has secrets
        game, moves = start.copy(), []
        for move in random_play(game, seed):
            if len(moves) == 10 + 2 * seed:
                break
            moves.append(move)
        shown = [
            e for e in game.events(0) if e.get("tile") and (e["kind"], e["side"]) != ("peeked", 1)
        ]
        seen = {event["tile"]["art"] for event in shown}
        seen_at = {event["at"].get("cell") for event in shown if "at" in event}
        kit = ruleset(name).rules.kit
        unseen = [
            spot
            for spot in hidden_spots(start)
            if kit.tiles[start._state.face_at(spot)].art not in seen
            or (not kit.stacks and kit.grid.names[spot] not in seen_at)
        ]
        for first, second in zip(unseen[:6], reversed(unseen), strict=False):
            other = exchanged(start, first, second)
            for move in moves:
                other.play(move)
            assert other.events(0) == game.events(0)
            compared += 1
    assert compared > 10


def hidden_tiles_leave_views_alone(name):
    chance = random.Random(0)
    for seed in range(3):
        game = ruleset(name).new_game(3, seed)
        for _ in random_play(game, seed):
            state, hidden = game._state, hidden_spots(game)
            secret = [s for s in hidden if state.layout.private >> s & 1] + [
                spot for _, spot in state.peeks
            ]
            if len(hidden) < 2 or not (secret or chance.random() < 0.2):
                continue
            pair = (chance.choice(secret or hidden), chance.choice(hidden))
            entitled = {state.layout.region(cell).owner for cell in pair} - {None}
            entitled |= {side for side, spot in state.peeks if spot in pair}
            other = exchanged(game, *pair)
            for seat in {0, 1, 2, None} - entitled:
                assert other.view(seat) == game.view(seat)


def swap_looks_like_keep(name):
    compared = 0
    for seed in range(8):
        game = ruleset(name).new_game(3, seed)
        for _ in random_play(game, seed):
            if game.legal_moves() == ["swap", "keep"]:
                swapped, kept = game.copy(), game.copy()
                swapped.play("swap")
                kept.play("keep")
                assert swapped.events(game.seat) != kept.events(game.seat)
                for seat in {0, 1, 2, None} - {game.seat}:
                    assert swapped.events(seat) == kept.events(seat)
                    assert swapped.view(seat) == kept.view(seat)
                compared += 1
    assert compared > 3


@pytest.mark.parametrize("name", GAMES)
def test_exchanging_unseen_tiles_changes_no_event(name):
    unseen_tiles_leave_events_alone(name)


@pytest.mark.parametrize("name", GAMES)
def test_exchanging_face_down_tiles_changes_no_view_but_an_owners_or_peekers(name):
    hidden_tiles_leave_views_alone(name)


def test_opponents_cannot_tell_swap_from_keep():
    swap_looks_like_keep("plains-walker")


@pytest.mark.parametrize(
    "check", [unseen_tiles_leave_events_alone, hidden_tiles_leave_views_alone, swap_looks_like_keep]
)
def test_each_check_catches_an_engine_that_tells_everyone(check, monkeypatch):
    monkeypatch.setattr(redaction, "may_know", lambda side, audience: True)
    with pytest.raises(AssertionError):
        check("plains-walker")


def test_the_view_check_catches_an_engine_that_shows_the_stacks(monkeypatch):
    known_to = redaction.known_to

    def leaky(state, seat):
        known = known_to(state, seat)
        for stack in state.layout.stacks:
            put_faces(known, stack, faces_of(state, stack))
        return known

    monkeypatch.setattr(redaction, "known_to", leaky)
    with pytest.raises(AssertionError):
        hidden_tiles_leave_views_alone("plains-walker")


def test_the_swap_check_catches_an_engine_that_logs_only_real_swaps(monkeypatch):
    honest = State.swap_in_secret

    def leaky(state, first, second, really):
        honest(state, first, second, really)
        state.log += [("said", EVERYONE, 0, "rustle")] * really

    monkeypatch.setattr(State, "swap_in_secret", leaky)
    with pytest.raises(AssertionError):
        swap_looks_like_keep("plains-walker")


def test_a_sight_is_the_same_whatever_is_hidden_and_whatever_the_seed():
    game = ruleset("plains-walker").new_game(2, 5)
    other = ruleset("plains-walker").new_game(2, 6)
    for cell in hidden_spots(other):
        other._state._faces[cell] = 0
    assert game.sight(0).imagine(1).to_json() == other.sight(0).imagine(1).to_json()


def test_a_secret_variable_is_kept_from_other_sides(load):
    game = load("""
        extends: classic-memory
        turn:
          add: {before: flip, name: {among: [heads, tails], as: call, secret: true}}
    """).new_game(2, 1)
    assert game.view(1)["secret_choice"]
    game.play("name tails")
    assert [game.view(seat)["variables"] for seat in (0, 1)] == [{"call": "tails"}, {}]
    assert [game.events(seat)[-1]["value"] for seat in (0, 1)] == ["tails", None]
    guesses = {game.sight(1).imagine(seed).view(0)["variables"]["call"] for seed in range(20)}
    assert guesses == {"heads", "tails"}


def test_a_selector_cannot_test_a_hidden_face(load):
    game = load("""
        extends: classic-memory
        turn: {change: {flip: {flip: {not: {type: sun}}}}}
    """).new_game(2, 1)
    assert len(game.legal_moves()) == 48
