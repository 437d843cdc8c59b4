"""`set`, `for_each`, `draw_lots` and routines with parameters, each against a worked answer."""

import json

import pytest

import facedown
from facedown.authoring.trace.notes import as_lines
from facedown.authoring.trace.tracer import Tracer
from tests.generated import properties
from tests.support import arranged

GAME = """
players: {min: 3, max: 3}
options: {limit: {default: 2}}
tiles:
  - each: {suit: [hearts, clubs, pile], number: [1, 2, 3]}
    name: $suit $number
    copies: 2
zones:
  row: {shape: line, size: 3, holds: all, seen_by: all}
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  pile: {shape: pile, seen_by: all}
tracks: {red: , blue: , score: {per_side: true}, plot: {hidden: true}, scheme: {hidden: true}}
dice: {die: [1, 2]}
end: [{when: turns >= 4, winners: everybody}]
routines:
  earn: [advance: {track: score, by: $gain}, advance: {track: score, by: $gain * 10}]
  fill: [send: {top: {of: deck, count: $size - tiles($zone)}, to: $zone}]
  pay: [each_side: {of: rivals, do: [each_side: {of: $whom, do: [advance: score]}]}]
  tell: [say: "$thing, ${thing}!"]
  relay: [run: {earn: {gain: $n}}]
  add-up: [set: {sum: "total(row, trait = $trait)"}]
  show: [turn_up: $them]
  reset: [set: {n: $n + 1}]
"""
ZONES = {
    "row": ["hearts-1", "clubs-2", "clubs-3"],
    "hand 1": ["hearts-2", "clubs-1"],
    "deck": ["hearts-3", "..."],
}


def rules_with(load, steps, more=""):
    return load(f"{GAME}turn: [{steps}, roll]\n{more}")


def after(load, steps, *moves, more=""):
    return arranged(rules_with(load, steps, more), moves, players=3, zones=ZONES)


def said(game):
    return [event["text"] for event in game.events(0) if event["kind"] == "said"]


@pytest.mark.parametrize(
    ("value", "held"),
    [
        ("13", 13),
        ("hearts", "hearts"),
        ("night", "night"),
        ("me", [0]),
        ("[next, previous]", [1, 2]),
        ("{among: rivals, but: next}", [2]),
        ("{in: row, suit: clubs}", ["row 2", "row 3"]),
        ("top(pile)", []),
        ("sides", 3),
        ("score", 0),
        ("(turns + 1) * $limit", 2),
        ("{tiles: row}", 3),
        ("{highest: [1, 4]}", 4),
        ("{highest: {trait: number, of: row}}", ["row 3"]),
        ("$first", ["row 1"]),
        ("$first.number", 1),
        ("$first.suit", "hearts"),
        ("{number: $limit, of: [jack, queen]}", "queen"),
    ],
)
def test_set_takes_its_kind_from_the_value(load, value, held):
    game = after(load, f"set: {{first: {{in: row, place: 1}}, x: {value}}}")
    assert game.view(0)["variables"]["x"] == held


def test_a_declaration_or_an_earlier_use_settles_the_kind(load):
    declared = "variables: {a: {holds: name}, b: {holds: side}}"
    game = after(load, "set: {a: pile, b: 2, c: me}, set: {c: 3}", more=declared)
    assert game.view(0)["variables"] == {"a": "pile", "b": [1], "c": [2]}


def test_each_variable_of_a_set_has_its_own_secrecy(load):
    game = after(load, "set: {suit: top(hand).suit, open: 7, again: $suit}")
    assert game.view(0)["variables"] == {"suit": "clubs", "open": 7, "again": "clubs"}
    assert game.view(1)["variables"] == {"open": 7}


@pytest.mark.parametrize(
    ("steps", "blamed", "message"),
    [
        (
            "set: {x: pile}",
            "pile}",
            "could be cells or a name. To say which, write 'x: {holds: name}'",
        ),
        ("set: {x: trns}", "trns", "Did you mean 'turns'?"),
        ("set: {x: turns + scor}", "scor", "Did you mean 'score'?"),
        ("set: {x: {fase: up}}", "fase", "Did you mean 'face'?"),
        ("set: {x: {face: sideways}}", "sideways", "Unknown value"),
        ("set: {x: hearts}, set: {x: turns + 1}", "turns +", "'x' holds a name"),
        ("set: {x: $x + 1}", "$x", "before any step sets it"),
        ("set: {x: }", "x:", "needs a value"),
        ("for_each: {a: row, b: row, do: []}", "b:", "one variable"),
        ("for_each: {n: 3, do: []}", "3", "write '1 to 3'"),
        ("for_each: {n: 1 to turnz, do: []}", "turnz", "Did you mean 'turns'?"),
        ("for_each: {s: {every: suite}, do: []}", "suite", "Did you mean 'suit'?"),
        ("draw_lots: {in: 1 to 6, count: 2, as: n}", "draw_lots", "can only be 1"),
        ("run: {earn: {gian: 1}}", "gian", "no parameter 'gian'. Did you mean 'gain'?"),
        ("run: {fill: {size: 1}}", "fill", "write 'run: {fill: {zone: …}}'"),
        ("run: earn", "earn", "reads '$gain'"),
        ("run: {earn: {gain: thre}}", "thre", "Unknown measure"),
        ("run: {earn: {limit: 1}}", "limit", "is an option"),
    ],
)
def test_what_cannot_be_meant_is_an_error_at_its_place(load, steps, blamed, message):
    with pytest.raises(facedown.ModError) as caught:
        rules_with(load, steps)
    first = caught.value.problems[0]
    assert message in first.message
    assert f"turn: [{steps}"[first.place.column - 1 :].startswith(blamed)


def test_a_faulty_value_is_reported_once(load):
    with pytest.raises(facedown.ModError) as caught:
        rules_with(load, "set: {x: trns, y: $x + 1}, advance: {track: red, by: $y}")
    assert len(caught.value.problems) == 1


def test_a_routine_cannot_set_its_parameter(load):
    with pytest.raises(facedown.ModError, match="'n' is a parameter of 'reset'"):
        rules_with(load, "run: {reset: {n: 1}}")


def test_what_a_set_up_sets_lasts_if_a_later_rule_reads_it(load):
    more = """
setup: [set: {hour: 13, spare: 1}]
round: {setup: [set: {tricks: $hour}], until: turns = 2 and rounds = 0}
"""
    game = rules_with(load, "set: {hour: $hour + 1, tricks: $tricks + 10}", more).new_game(3, 1)
    seen = []
    for _ in range(3):
        seen.append(game.view(0)["variables"])
        game.play("roll")
    assert seen == [{"hour": h, "tricks": t} for h, t in ((14, 23), (15, 33), (16, 25))]


def test_an_as_in_the_set_up_lasts_only_for_a_turn_that_has_no_other(load):
    setup = "setup: [name: {among: [sun], as: x}]"
    for steps, text in (
        ("{if: $x = sun, say: $x}", "sun"),
        ("{if: false, set: {x: a}}, say: $x", "?"),
    ):
        game = rules_with(load, steps, setup).new_game(3, 1)
        game.play("name sun")
        assert said(game) == [text]


@pytest.mark.parametrize(
    ("values", "passes"),
    [
        ("[red, blue]", "red blue"),
        ("[3, turns]", "3 0"),
        ("1 to $limit + 1", "1 2 3"),
        ("$limit to 1", ""),
        ("score to score + 1", "0 1"),
        ("{every: suit}", "hearts clubs pile"),
        ("{in: row, suit: clubs}", "row 2 row 3"),
        ("rivals", "side 2 side 3"),
    ],
)
def test_for_each_goes_through_what_it_picked_at_the_start(load, values, passes):
    game = after(load, f"for_each: {{x: {values}, do: [say: $x, advance: score]}}")
    assert " ".join(said(game)) == passes


def test_a_loop_goes_on_after_a_save_and_keeps_its_values_secret(load):
    steps = "for_each: {n: [top(hand).number, 5], do: [roll, advance: {track: plot, by: $n}]}"
    game = after(load, steps)
    assert game.view(0)["variables"] == {"n": 1} and game.view(1)["variables"] == {}
    game = rules_with(load, steps).restore(json.loads(json.dumps(game.to_json())))
    game.play("roll")
    assert game.view(0)["variables"] == {"n": 5}


@pytest.mark.parametrize(
    ("lots", "outcomes"),
    [
        ("in: [red, blue]", {"red", "blue"}),
        ("in: 2 to 4", {2, 3, 4}),
        ("every: suit", {"hearts", "clubs", "pile"}),
        ("in: rivals", {(1,), (2,)}),
        ("in: rivals, count: 2", {(1, 2), (2, 1)}),
        ("in: row, not: {place: 1}", {(1,), (2,)}),
    ],
)
def test_lots_can_give_every_value_and_nobody_sees_which(load, lots, outcomes):
    rules, drawn = rules_with(load, f"draw_lots: {{{lots}, as: x}}"), set()
    for seed in range(20):
        game = rules.new_game(3, seed)
        assert game.view(0)["variables"] == {}
        value = game.to_json()["variables"]["x"]
        if "row" in lots:
            value = [value.bit_length() - 1 - rules.rules.kit.layout(3).of_zone("row")[0].first]
        drawn.add(tuple(value) if isinstance(value, list) else value)
    assert drawn == outcomes


@pytest.mark.parametrize(
    ("steps", "scores"),
    [
        ("run: {earn: {gain: 2}}, run: {earn: {gain: -1}}", [11, 0, 0]),
        ("advance: score, run: {earn: {gain: score}}", [12, 0, 0]),
        (
            "set: {gain: 3}, run: {earn: {gain: $gain + 1}}, advance: {track: score, by: $gain}",
            [47, 0, 0],
        ),
        ("advance: score, run: {relay: {n: score}}", [12, 0, 0]),
        ("run: {pay: {whom: me}}", [2, 0, 0]),
        ("run: {fill: {zone: hand, size: 5}}, advance: {track: score, by: tiles(hand)}", [5, 0, 0]),
        ("run: {add-up: {trait: number}}, advance: {track: score, by: $sum}", [6, 0, 0]),
    ],
)
def test_an_argument_is_worked_out_once_and_is_the_routines_own(load, steps, scores):
    assert [side["tracks"]["score"] for side in after(load, steps).view(0)["sides"]] == scores


def test_a_routine_can_say_its_arguments(load):
    game = after(load, "run: {tell: {thing: Big ship}}, run: {tell: {thing: turns + $limit}}")
    assert said(game) == ["Big ship, Big ship!", "2, 2!"]


def test_a_branch_is_left_out_if_its_routine_has_nothing_to_act_on(load):
    branch = "[run: {show: {them: {in: %s}}}]"
    game = after(load, f"choose: {{a: {branch % 'row'}, b: {branch % 'hand'}}}")
    assert game.legal_moves() == ["b"]


ALL_AT_ONCE = (
    "send: {top: deck, to: hand}, set: {mine: top(hand).number, who: next},"
    "draw_lots: {in: [red, blue], as: hue},"
    "for_each: {n: 1 to $mine, do: [run: {earn: {gain: $n}}, roll]}"
)


@pytest.mark.parametrize("holds", properties.ALL, ids=lambda holds: holds.__name__)
def test_they_keep_every_property_of_a_game(load, holds):
    holds(rules_with(load, ALL_AT_ONCE), 3, 1)


def test_the_trace_shows_them_as_they_were_written(load):
    rules = rules_with(load, ALL_AT_ONCE)
    text = "\n".join(as_lines(Tracer(rules, ["A", "B", "C"]).set_up(None, 1)))
    for step in (
        "set: {who: next}",
        "for_each: {n: 1 to $mine}",
        "draw_lots: {in: [red, blue], as",
    ):
        assert step in text


def test_a_variable_can_name_a_track(load):
    step = "advance: {track: $hue, by: track($hue) + 1}"
    view = after(load, f"for_each: {{hue: [red, blue, red, score], do: [{step}]}}").view(0)
    assert view["tracks"] == {"red": 3, "blue": 1} and view["sides"][0]["tracks"] == {"score": 1}


def test_a_name_that_is_no_track_is_an_error_at_its_place(load):
    steps = "for_each: {hue: [red, bleu], do: [advance: $hue]}"
    with pytest.raises(facedown.RuleError, match="Did you mean 'blue'") as caught:
        after(load, steps)
    assert caught.value.place.column == f"turn: [{steps}".index("$hue") + 1


def test_a_secret_name_hides_every_hidden_track_and_not_only_its_own(load):
    steps = "name: {among: [plot, scheme], secret: true, as: which}, advance: $which"
    games = [after(load, steps, move) for move in ("name plot", "name scheme")]
    assert games[0].events(1) == games[1].events(1) and games[0].view(1) == games[1].view(1)
    assert games[0].to_json()["hidden_tracks"] == ["plot", "scheme"]


def test_an_argument_can_be_handed_through_many_routines(load):
    links = "".join(f"  r{n}: [run: {{r{n + 1}: {{n: $n + 1}}}}]\n" for n in range(30))
    game = GAME + links + "  r30: [say: $n]\nturn: [run: {r0: {n: turns}}, roll]"
    assert said(load(game).new_game(3, 1)) == ["30"]
