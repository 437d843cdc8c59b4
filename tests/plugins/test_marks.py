"""What rules write on cells and tiles, and what the referee does in private."""

import pytest

from facedown import ModError

GAME = """
players: {min: 2, max: 2}
tiles: [{name: Mine, copies: 2}, {name: Lawn, copies: 7}]
zones:
  lane: {shape: line, size: 4, holds: all}
  hand: {shape: hand, per_side: true, holds: {copies: 1, art: lawn}}
  deck: {shape: pile, holds: all}
abilities: ABILITIES
tracks: {score: {}}
turn: [STEPS, choose: {wait: []}]
end: [{when: turns >= 3, winners: everybody}]
"""
FIRST, SECOND = "{in: lane, place: 1}", "{in: lane, place: 2}"


@pytest.fixture
def after(load):
    def played(steps, seed=0, abilities="{}"):
        return load(GAME.replace("STEPS", steps).replace("ABILITIES", abilities)).new_game(2, seed)

    return played


def marks(game, seat):
    found = {}
    for zone in game.view(seat)["zones"]:
        for mark in zone.get("marks", ()):
            found[zone["names"][mark["at"]["index"]]] = mark["text"]
        for name, place in zip(zone["names"], zone["places"], strict=True):
            found.update({f"back {name}": m["text"] for m in (place or {}).get("marks", ())})
    return found


def test_a_mark_shows_a_word_a_variable_or_a_number(after):
    steps = f"write: {{text: hit, on: {FIRST}}}, write: {{number: sides * 3, on: {SECOND}}}"
    assert marks(after(steps), None) == {"lane 1": "hit", "lane 2": "6"}


def test_a_mark_takes_the_place_of_another_and_can_be_rubbed_out(after):
    steps = f"write: {{text: a, on: lane}}, write: {{text: b, on: {FIRST}}}"
    steps += ", erase: {in: lane, place: [2, 3]}"
    assert marks(after(steps), 1) == {"lane 1": "b", "lane 4": "a"}


@pytest.mark.parametrize(
    ("step", "found"),
    [
        (f"swap: [{FIRST}, {SECOND}]", {"back lane 2": "x"}),
        (f"send: {{cells: {FIRST}, to: deck}}", {"back deck 4": "x"}),
        (
            f"send: {{in: {FIRST}, to: deck}}, send: {{in: {SECOND}, to: deck, bottom: true}}",
            {"back deck 5": "x"},
        ),
        ("shuffle: lane", {}),
    ],
)
def test_a_mark_on_a_back_goes_with_its_tile_until_a_shuffle(after, step, found):
    assert marks(after(f"write: {{text: x, on: {FIRST}, back: true}}, {step}"), 1) == found


def test_a_mark_on_a_cell_stays_there(after):
    steps = f"write: {{text: x, on: {FIRST}}}, send: {{cells: {FIRST}, to: deck}}, shuffle: lane"
    assert marks(after(steps), 1) == {"lane 1": "x"}


def test_a_mark_for_one_side_tells_the_others_nothing(after):
    steps = "referee: [write: {text: '!', on: {in: lane, art: mine}, for: me}]"
    games = [after(steps, seed) for seed in range(12)]
    assert len({(*marks(game, 0),) for game in games}) > 3
    for game in games:
        assert game.view(1) == games[0].view(1) and not marks(game, 1)
        assert game.events(1) == games[0].events(1)


def test_rules_read_only_what_all_can(after):
    steps = f"write: {{number: 4, on: {FIRST}}}, write: {{number: 5, on: {SECOND}, for: me}}"
    steps += ", advance: {track: score, by: written(lane)}, pick: {in: lane, written: false}"
    game = after(steps)
    assert game.view(0)["tracks"] == {"score": 4}
    assert game.legal_moves() == ["pick lane 2", "pick lane 3", "pick lane 4"]


COUNTED = "{tiles: {in: lane, art: mine}}"


def test_the_referee_announces_only_the_result(after):
    steps = f"referee: [{{if: {{at_least: [{COUNTED}, 1]}}, say: Careful!}}]"
    by_answer = {}
    for seed in range(20):
        game = after(steps, seed)
        is_told = any(event["kind"] == "said" for event in game.events(0))
        assert by_answer.setdefault(is_told, game.events(1)) == game.events(1)
    assert len(by_answer) == 2


def test_imagined_games_agree_with_what_the_referee_has_written(after):
    for seed in range(6):
        game = after(f"referee: [write: {{number: {COUNTED}, on: {FIRST}}}]", seed)
        for guess in range(6):
            imagined = game.sight(0).imagine(guess)
            imagined.play("wait")
            assert marks(imagined, 0) == marks(game, 0)


def test_only_the_referees_own_steps_see_hidden_tiles(after):
    counting = "advance: {track: score, by: {tiles: {in: lane, art: lawn}}}"
    abilities = f"{{lawn: {{on: said, token: false, do: [{counting}]}}}}"
    game = after(f"referee: [say: now, say: then], {counting}", abilities=abilities)
    assert sum(event["kind"] == "used" for event in game.events(0)) == 2
    assert game.view(0)["tracks"] == {"score": 0}


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("referee: [do: [flip: lane]]", "The referee asks nothing, but 'flip' does"),
        ("write: {on: lane}", "either a 'text' or a 'number'"),
        (f"write: {{on: lane, text: {'a' * 30}}}", "room for 24 characters"),
    ],
)
def test_what_cannot_work_is_a_located_error(after, step, message):
    with pytest.raises(ModError, match=rf"mod.yaml:\d+:\d+: .*{message}"):
        after(step)
