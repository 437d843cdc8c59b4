import pytest

import facedown
from tests.support import arranged, finished


def said(game):
    return [
        (event["side"], event["text"]) for event in game.events(None) if event["kind"] == "said"
    ]


def test_triggers_run_by_event_then_side_then_type(load):
    game = load("""
        extends: classic-memory
        abilities:
          one: {on: revealed, by: anyone, token: false, do: [say: one]}
          two: {on: revealed, by: anyone, token: false, do: [say: two]}
    """).new_game(2, 1)
    game.play("flip a1")
    assert said(game) == [(0, "one"), (0, "two"), (1, "one"), (1, "two")]


def test_a_trigger_can_interrupt_between_two_flips_and_be_stored_there(load):
    rules = load("""
        extends: classic-memory
        abilities:
          spy: {on: revealed, by: rivals, do: [peek: {adjacent: $where}]}
    """)
    game = arranged(rules, ["flip a1"], grid=[["bison", "bison"]])
    game = rules.restore(game.to_json())
    assert (game.seat, game.legal_moves()) == (1, ["peek b1", "peek a2"])
    game.play("peek a2")
    game.play("flip b1")
    assert len(game.view(0)["sides"][0]["area"]) == 2
    assert game.view(0)["sides"][1]["abilities"] == {"spy": False}


def test_an_ending_sees_what_set_off_a_trigger_that_does_not_run(load):
    game = load("""
        extends: classic-memory
        tiles: [{name: Ant, copies: 4}]
        options: {pairs: 2}
        abilities: {idle: {on: revealed, if: {at_least: [turns, 99]}, do: [say: late]}}
        end: {add: {id: heard, when: {is: [$what, ant]}, winners: everybody}}
    """).new_game(2, 1)
    game.play("flip a1")
    assert game.result.ending == "heard"


def test_a_trigger_waits_for_the_ability_that_set_it_off(load):
    game = load("""
        extends: classic-memory
        abilities:
          glance: {offered: flip, do: [peek, say: done]}
          echo: {on: peeked, do: [say: echo]}
    """).new_game(2, 1)
    game.play("use glance")
    game.play("peek a1")
    assert said(game) == [(0, "done"), (0, "echo")]


def test_an_ending_comes_before_a_trigger(load):
    rules = load("""
        extends: orchard-memo
        options: {crow_steps: 1}
        abilities:
          scare: {on: advanced, do: [advance: {track: crow, by: -1}]}
    """)
    assert arranged(rules, ["roll"], rolls=["crow"]).result.ending == "crow"


def test_a_step_with_no_move_but_a_usable_ability_offers_skip(load):
    game = load("""
        extends: classic-memory
        abilities:
          wave: {offered: greet, do: [say: wave]}
        turn:
          add: {id: greet, before: flip, say: hello}
    """).new_game(2, 1)
    assert game.legal_moves() == ["use wave", "skip"]
    game.play("skip")
    assert said(game) == [(0, "hello")]


def test_the_hiker_stays_when_no_tile_is_face_up(load):
    rules = load("""
        extends: plains-walker
        turn: {add: {before: hiker, turn_down: }}
    """)
    game = arranged(
        rules, ["flip a1", "flip b1", "take a1", "draw 1"], grid=[["arches", "badlands"]]
    )
    assert (game.seat, game.view(0)["markers"]) == (1, {"hiker": None})


def test_a_loop_without_a_choice_is_stopped_at_its_line(load):
    rules = load("""
        extends: classic-memory
        turn:
          - repeat: {while: {at_least: [1, 0]}, do: []}
    """)
    with pytest.raises(facedown.RuleError, match=r"mod.yaml:3:5: This rule loops"):
        rules.new_game(2, 1)


def test_abilities_that_set_each_other_off_are_stopped(load):
    rules = load("""
        extends: classic-memory
        abilities:
          echo: {on: used, token: false, do: []}
          start: {on: turn_began, do: []}
    """)
    with pytest.raises(facedown.RuleError, match=r"mod.yaml:3:3: This rule loops"):
        rules.new_game(2, 1)


def test_a_game_at_its_turn_limit_is_unfinished(load):
    result = finished(load("{extends: classic-memory, turn_limit: 5}").new_game(2, 1)).result
    assert (result.unfinished, result.turns, result.winners) == (True, 5, [])


def test_a_turn_that_never_ends_is_stopped(load):
    rules = load("""
        extends: orchard-memo
        turn: [repeat: {while: {at_least: [1, 0]}, do: [roll]}]
    """)
    assert finished(rules.new_game(1, 1)).result.unfinished


def test_a_waiting_trigger_survives_a_copy_a_table_and_its_save(load):
    rules = load("""
        extends: classic-memory
        abilities:
          spy: {on: revealed, do: [peek]}
          echo: {on: used, do: [say: echo]}
    """)
    game, table = rules.new_game(1, 1), facedown.Table(rules, ["Ann"], seed=1, save="g.json")
    game.play("flip a1")
    table.play("flip a1")
    for each in (game.copy(), rules.restore(game.to_json()), game):
        each.play("peek b1")
        assert said(each) == [(0, "echo")]
    table.play("peek b1")
    assert table.latest_events(0)[-1]["text"] == "echo"
    assert facedown.Table.peruse("g.json").rewound().moves == []


def test_a_result_is_shared_with_no_copy_and_no_view(load):
    game = finished(load("{extends: classic-memory, options: {pairs: 2}}").new_game(1, 1))
    for result in (game.copy().result, game.sight(0).imagine(1).result, game.result):
        result.winners.append(7)
        result.scores[0].clear()
        assert game.copy().result.winners == game.view(0)["result"]["winners"] == [0]
        assert game.copy().result.scores == [{"pairs": 2}]


def test_a_long_counted_loop_is_not_called_endless(load):
    text = (
        "{extends: classic-memory, tracks: {n: }, setup: [repeat: {times: %d, do: [advance: n]}]}"
    )
    assert load(text % 10_001).new_game(1, 1).view(0)["tracks"] == {"n": 10_001}
    with pytest.raises(facedown.RuleError, match=r"1:50: Rules may repeat only 200,000 times"):
        load(text % 10**9).new_game(1, 1)


@pytest.mark.parametrize(
    "doubled", ["plus: [$n, $n]", "minus: [$n, {minus: [0, $n]}]", "together: $n"]
)
def test_a_number_cannot_grow_without_bound(load, doubled):
    game = load(f"""
        extends: classic-memory
        turn:
          - set: {{n: 1}}
          - repeat: {{times: 99, do: [set: {{n: {{{doubled}}}}}]}}
          - flip
    """).new_game(2, 1)
    assert game.view(0)["variables"] == {"n": 10**15}
