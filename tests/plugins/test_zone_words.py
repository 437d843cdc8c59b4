"""The words for zones, sides, the order of play and values, each against a worked answer."""

import pytest

import facedown
from facedown import ModError
from tests.support import arranged

TABLE = """
players: {min: 1, max: 4, teams: {from: 4}}
tiles:
  - {name: Lion, copies: 20, traits: {points: 3}}
  - {name: Owl, copies: 20, traits: {points: 1}}
  - {name: Bat, copies: 5, traits: {points: -0.5}}
zones:
  path: {shape: ring, size: 6, holds: all, seen_by: all}
  road: {shape: line, size: 4, holds: all}
  field: {shape: grid, rows: 3, columns: 3, holds: all, seen_by: all}
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
markers: {pawn: {per_side: true}}
tracks: {gold: {per_side: true, min: -9}, helper: {hidden: true}}
dice: {die: [down, left]}
variables: {bid: {holds: name, per_side: true}, kept: {holds: number, lasts: game}}
end: [{when: {at_least: [turns, 9]}, winners: {most: {track: gold}}}]
turn: [%s, roll]
"""
START = {
    "players": 3,
    "zones": {
        "path": ["lion", "owl", "bat", "lion", "owl", "lion"],
        "road": ["owl", "lion", "lion", "bat"],
        "field": ["owl", "owl", "lion", "lion", "owl", "lion", "owl", "lion", "bat"],
        "hand 1": ["owl", "lion", "owl"],
        "hand 2": ["bat"],
        "deck": ["bat", "lion", "..."],
    },
    "markers": {"pawn": ["path 5", "path 6", "road 2"]},
    "tracks": {"gold": [2, 7, 7]},
}


def after(load, steps, *moves, **changes):
    return arranged(load(TABLE % steps), moves, **{**START, **changes})


def arts(game, zone, owner=None, seat=0):
    [found] = [z for z in game.view(seat)["zones"] if (z["name"], z["owner"]) == (zone, owner)]
    return [place and (place["tile"] or {}).get("art", "?") for place in found["places"]]


def at(zone, *places):
    return f"{{in: {zone}, place: {list(places)}}}"


@pytest.mark.parametrize(
    ("selector", "cells"),
    [
        ("{in: hand, art: owl}", "hand 1 of side 1, hand 3 of side 1"),
        ("{hand: next}", "hand 1 of side 2"),
        ("{hand: rivals, art: bat}", ""),
        ("{in: hand, paired: false}", "hand 2 of side 1"),
        ("{top: {of: hand, count: 2}}", "hand 2 of side 1, hand 3 of side 1"),
        ("{top: {of: hand, bottom: true}}", "hand 1 of side 1"),
        ("{under: {marker: pawn, of: rivals}}", "path 6, road 2"),
        ("{ahead: {of: {under: pawn}, by: 3}}", "path 2"),
        ("{ahead: {of: {under: pawn}, by: -5}}", "path 6"),
        ("{ahead: {of: {under: pawn}, skipping: {art: lion}}}", "path 2"),
        (f"{{ahead: {{of: {at('road', 2)}, by: 7}}}}", "road 4"),
        (f"{{adjacent: {at('path', 1)}}}", "path 2, path 6"),
        (f"{{adjacent: {at('road', 1)}}}", "road 2"),
        ("{between: {of: {under: pawn}, to: {place: 2}}}", "path 1, path 6"),
        (f"{{between: {{of: {at('field', 1)}, to: {{place: [9, 8]}}}}}}", "field b2"),
        (f"{{diagonal: {at('field', 2)}}}", "field b1, field a2, field c2"),
        (f"{{within: {{of: {at('field', 1)}, steps: 3, exactly: true}}}}", "field c2, field b3"),
        (f"{{toward: {{of: {at('field', 3)}, direction: down-left}}}}", "field b2, field a3"),
        (f"{{toward: {{of: {at('field', 1)}, direction: down, steps: 2}}}}", "field a3"),
        (
            f"{{connected: {{of: {at('field', 1)}, through: {{art: owl}}}}}}",
            "field a1, field b1, field b2",
        ),
        ("{in: path, valued: {trait: points, at_most: 1}}", "path 2, path 3, path 5"),
        ("{lowest: {trait: points, of: path}}", "path 3"),
        ("{highest: {trait: points, of: hand}}", "hand 2 of side 1"),
    ],
)
def test_selectors(load, selector, cells):
    game = after(load, f"set: {{x: {selector}}}")
    assert ", ".join(game.view(0)["variables"]["x"]) == cells


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        ("{tiles: hand}", 3),
        ("{tiles: {hand: rivals}}", 1),
        ("{pairs: {in: hand}}", 1),
        ("{kinds: {trait: art, in: path}}", 3),
        ("{total: {trait: points, cells: path}}", 10.5),
        ("{place_of: {under: pawn}}", 5),
        ("{together: {of: {track: gold}, among: next}}", 7),
        ("{together: {tiles: hand}}", 4),
        ("{sides: {most: {track: gold}}}", 2),
        ("{divide: [7, 2]}", 3.5),
        ("{divide: {numbers: [-7, 2], round: down}}", -4),
        ("{divide: {numbers: [7, 2], round: up}}", 4),
        ("{remainder: [-7, 3]}", 2),
        ("{highest: [1, 4.5, seat]}", 4.5),
        ("{lowest: {numbers: {track: gold}, among: rivals}}", 7),
        ("{look_up: {key: sides, table: {1: 10, 2.5: 20, 4: 30}}}", 20),
        ("{look_up: {key: 0, table: {1: 10, else: -1}}}", -1),
    ],
)
def test_measures(load, measure, value):
    assert after(load, f"set: {{n: {measure}}}").view(0)["variables"]["n"] == value


@pytest.mark.parametrize(
    ("sides", "found"),
    [
        ("[previous, 2, 4]", [2, 1]),
        ("{where: {has: hand}}", [0, 1]),
        ("{among: all, but: next, most: {track: gold}}", [2]),
        ("{fewest: {tiles: hand}}", [2]),
    ],
)
def test_sides(load, sides, found):
    assert after(load, f"set: {{s: me}}, set: {{s: {sides}}}").view(0)["variables"]["s"] == found


def test_a_variable_follows_its_tile_through_a_hand(load):
    steps = "set: {x: {top: hand}}, send: {in: hand, place: 1, to: deck, bottom: true}"
    game = after(load, f"{steps}, send: {{cells: $x, to: {{hand: next}}}}")
    assert (arts(game, "hand", 0), arts(game, "hand", 1, seat=1)) == (["lion"], ["bat", "owl"])
    assert game.to_json()["zones"]["deck"]["tiles"][0] == 1
    moved = [game.events(seat)[-1]["tile"] for seat in (1, 2)]
    assert moved[0]["art"] == "owl" and moved[1] is None


def test_a_loop_over_tiles_that_leave(load):
    game = after(
        load, "for_each: {tile: {in: hand, art: owl}, do: [send: {cells: $tile, to: area}]}"
    )
    assert (arts(game, "hand", 0), len(game.view(0)["sides"][0]["area"])) == (["lion"], 2)


def test_a_deal_can_differ_by_seat_or_share_out_everything(load):
    game = after(load, "deal: {from: deck, to: hand, count: seat}")
    assert [len(arts(game, "hand", side)) for side in range(3)] == [4, 3, 3]
    game = after(load, "deal: {from: path, to: hand}")
    assert [len(arts(game, "hand", side)) for side in range(3)] == [5, 3, 2]


@pytest.mark.parametrize(
    ("consult", "variables", "clues"),
    [
        ("art: lion, among: road", {}, [(4, 1, 10**6)]),
        ("art: lion, among: road, count: n", {"n": 2}, [(4, 2, 2)]),
        ("art: lion, among: road, as: x", {"x": ["road 2", "road 3"]}, [(2, 2, 2), (2, 0, 0)]),
        ("art: owl, among: {hand: next}, count: n", {"n": 0}, [(1, 0, 0)]),
        ("sets_of: 2, among: road, as: x", {"x": ["road 2", "road 3"]}, [(2, 2, 2), (2, 0, 1)]),
    ],
)
def test_consult_tells_everyone_its_answer_and_no_more(load, consult, variables, clues):
    game = after(load, f"consult: {{{consult}}}")
    told = [(len(c["cells"]), c["least"], c["most"]) for c in game.events(2)[-1]["clues"]]
    assert (game.view(2)["variables"], told, arts(game, "road")) == (variables, clues, ["?"] * 4)


def test_choosing_at_once(load):
    steps = "each_side: [name: {among: [1, 2], secret: true, as: bid}], disclose: $bid, "
    steps += "each_side: {of: {most: $bid}, do: [advance: gold]}"
    game = after(load, steps, "name 2", "name 1")
    assert [game.view(seat)["variables"] for seat in (1, 2)] == [{"bid 2": "1"}, {}]
    game.play("name 2")
    assert game.view(1)["variables"] == {"bid 1": "2", "bid 2": "1", "bid 3": "2"}
    assert [side["tracks"]["gold"] for side in game.view(1)["sides"]] == [3, 7, 8]
    assert game.seat == 0


def seats_in_turn(game, turns):
    seats = []
    while len(seats) < turns and game.result is None:
        seats.append(game.seat)
        game.play("roll")
    return seats


@pytest.mark.parametrize(
    ("step", "seats"),
    [
        ("reverse", [0, 2, 1, 0, 2]),
        ("miss_turn: next", [0, 2, 0, 1, 2]),
        ("drop_out: previous", [0, 1, 0, 1, 0]),
        ("play_next: 3", [0, 2, 0, 1, 2]),
        ("do: [play_again, drop_out]", [0, 1, 2, 1, 2]),
    ],
)
def test_the_order_of_play(load, step, seats):
    assert seats_in_turn(after(load, f"{{if: {{equal: [turns, 0]}}, do: [{step}]}}"), 5) == seats


def test_last_turns_can_end_a_game_and_teams_take_them_in_rotation(load):
    rules = load(
        TABLE.replace("{at_least: [turns, 9]}", "last_turns_over")
        % "{if: {equal: [turns, 1]}, last_turns: }"
    )
    assert seats_in_turn(rules.new_game(3, 1), 9) == [0, 1, 2, 0]
    assert seats_in_turn(rules.new_game(4, 1), 9) == [0, 1, 2]


def test_a_helper_track_is_never_shown_and_a_declared_variable_lasts(load):
    game = after(load, "advance: helper, set: {kept: {plus: [$kept, track: helper]}}")
    seats_in_turn(game, 2)
    view = game.view(0)
    assert (view["variables"]["kept"], view["tracks"], [*view["track_lengths"]]) == (
        6,
        {},
        ["gold"],
    )
    assert "advanced" not in [event["kind"] for event in game.events(0)]


def test_abilities_work_on_zones_and_rounds_and_a_patch_reaches_a_round(load, write):
    round_ = """round:
      until: {at_least: [tiles: hand, 2]}
      score: [{id: pay, advance: gold}, send: {hand: all, to: deck}]"""
    write(TABLE % "{id: draw, send: {top: deck, to: hand}}" + round_, "base.yaml")
    rules = load("""
        extends: base.yaml
        round: {score: {change: {pay: {by: -2}}}}
        abilities:
          rob:
            offered: draw
            do: [draw_lots: {hand: previous, as: x}, send: {cells: $x, to: hand}]
          cheer: {on: round_began, by: anyone, token: false, do: [say: Ready]}
    """)
    game = arranged(rules, ["skip", "roll", "use rob"])
    view = game.view(0)
    assert (view["round"], view["sides"][1]["tracks"], view["seat"]) == (2, {"gold": -2}, 1)
    assert [event.get("text") for event in game.events(0)].count("Ready") == 4


def test_undo_takes_back_a_card_that_was_played_but_not_one_that_was_drawn(load):
    steps = (
        "roll, choose: {draw: [send: {top: deck, to: hand}], take: [send: {top: path, to: hand}]}"
    )
    table = facedown.Table(load(TABLE % steps), ["Ann", "Bo"])
    table.play("roll")
    table.play("take")
    table.undo()
    table.play("draw")
    assert table.undo_seat is None


def test_a_game_with_no_tiles(load):
    game = load("""
        tiles: []
        tracks: {pot: {per_side: true}}
        dice: {die: [5]}
        turn: [roll: {as: n}, advance: {track: pot, by: $n}]
        end: [{when: {more_than: [track: pot, 5]}, winners: {sides: {most: {track: pot}}}}]
    """).new_game(2, 1)
    assert (seats_in_turn(game, 9), game.result.winners) == ([0, 1, 0], [0])


FAULTS = [
    ("send: {top: dek, to: hand}", "Did you mean 'deck'"),
    ("flip: {deck: rivals}", "The deck is shared"),
    ("send: {top: deck, to: {hand: all}}", "Tiles go to one place"),
    ("send: {top: deck, to: road}", "room for only 0"),
    ("deal: {from: deck, to: hand, count: 30}", "needs 30 tiles, but there are only 26"),
    ("shuffle: {in: road, until: {has: {in: road, empty: true}}}", "shuffles met this condition"),
    ("set: {n: {divide: [1, 0]}}", "divides by 0"),
    ("set: {n: {remainder: [1, turns]}}", "which is 0"),
    ("set: {n: {look_up: {key: 0, table: {1: 1}}}}", "no row for '0'"),
    ("drop_out: all", "Every side has dropped out"),
    ("end_round", "needs a 'round'"),
    ("consult: {row: road}", "Say where under 'in'"),
    ("each_side: {of: rival, do: []}", "Did you mean 'rivals'"),
]


@pytest.mark.parametrize(("step", "message"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_what_cannot_work_is_a_located_error(cli, write, step, message):
    checked = cli("check", write(TABLE % step))
    assert checked.exit_code == 1 and checked.stderr.startswith("mod.yaml:17:")
    assert message in checked.stderr


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("round: {score: []}", "This round cannot end"),
        ("round: {until: {equal: [1, 1]}}", "ended before anyone moved"),
        ("round: {until: last_turns_over, score: [end_turn]}", "no turn to leave"),
        ("zones: {tray: {size: 2}}", "needs a 'shape'"),
        ("zones: {tray: {shape: ring}}", "needs a 'size'"),
        ("zones: {tray: {shape: pile, size: 2}}", "A pile has no 'size'"),
        ("zones: {tray: {shape: pile, seen_by: owner}}", "has an owner"),
        ("zones: {tray: {shape: line, size: 2, holds: all}}", "only 0 are left for it"),
        ("zones: {tray: {shape: pile, holds: {art: loin}}}", "Did you mean 'lion'"),
        ("zones: {area: {shape: pile}}", "Every game has a zone called 'area'"),
        ("variables: {x: {lasts: round}}", "needs 'holds'"),
    ],
)
def test_a_faulty_round_or_zone_is_located(cli, write, more, message):
    write(TABLE % "say: hi", "base.yaml")
    checked = cli("check", write(f"extends: base.yaml\n{more}"))
    assert checked.stderr.startswith("mod.yaml:2:") and message in checked.stderr


def test_a_number_picks_one_of_some_names(load):
    text = (
        "extends: classic-memory\nsetup: [mark_name: {name: %s, as: rank}, say: I claim a $rank.]"
    )
    for name in ("queen", "[jack, queen, king], number: {plus: [turns, 2]}"):
        events = load(text % name).new_game(1, 1).events(0)
        assert [event["text"] for event in events if "text" in event] == ["I claim a queen."]
    for number in (0, 1.5, 3):
        with pytest.raises(facedown.RuleError, match=f"none is number {number}"):
            load(text % f"[jack, queen], number: {number}").new_game(1, 1)
    with pytest.raises(facedown.ModError, match="needs a 'number'"):
        load(text % "[jack, queen]")


def test_a_side_that_drops_out_for_the_game_is_not_dealt_in_again(load):
    rules = load("""
        players: {min: 3, max: 3}
        tiles: [{name: Owl, copies: 20}]
        zones: {deck: {shape: pile, holds: all}, hand: {shape: hand, per_side: true}}
        round: {setup: [deal: {from: deck, to: hand, count: 1}], until: sides(playing) = 0}
        turn: [choose: {fold: [drop_out], quit: [drop_out: {for: game}]}]
        end: [{when: rounds >= 3, winners: everybody}]
    """)
    game, seats = rules.new_game(3, 1), []
    for move in ("fold", "quit", *["fold"] * 5):
        seats.append(game.seat)
        game = rules.restore(game.to_json())
        game.play(move)
    assert game.result and seats == [0, 1, 2, 2, 0, 2, 0]
    assert [len(arts(game, "hand", side)) for side in range(3)] == [3, 1, 3]
    assert [e["side"] for e in game.events(0) if e["kind"] == "left_game"] == [1]


OWN_GAME = """
players: {min: 3, max: 3}
tiles: [{each: {number: 1 to 6}, name: $number}]
zones:
  lane: {shape: line, seen_by: all, holds: all}
  deck: {shape: pile}
tracks: {score: {per_side: true}}
turn: STEPS
end: [{when: last_turns_over, winners: everybody}]
"""


def test_any_condition_can_select_cells(load):
    rules = load(
        OWN_GAME.replace("STEPS", "[pick: {where: $tile.number > place_of($tile), in: lane}]")
    )
    game = arranged(rules, zones={"lane": ["2", "1", "3", "6", "4", "5"]})
    assert game.legal_moves() == ["pick lane 1", "pick lane 4"] and not game.view(0)["variables"]


def test_the_caller_is_the_first_side_to_call_the_last_turns(load):
    text = OWN_GAME.replace("STEPS", "[choose: {wait: [], call: [last_turns]}]")
    game = load(text.replace("everybody", "{sides: caller}")).new_game(3, 0)
    for move in ("wait", "call", "call", "wait"):
        game.play(move)
    assert game.result.winners == [1]


def test_tiles_can_be_shuffled_as_they_are_sent(load):
    steps = [
        "send: {in: lane, to: deck, shuffle: true}",
        "send: {in: lane, to: deck}, shuffle: deck",
    ]
    one, two = (load(OWN_GAME.replace("STEPS", f"[{each}, flip: deck]")) for each in steps)
    assert one.new_game(3, 5).events(0) == two.new_game(3, 5).events(0)
    assert one.new_game(3, 5).to_json()["zones"] == two.new_game(3, 5).to_json()["zones"]


@pytest.mark.parametrize("selector", ["place: score", "where: place_of($tile) = score"])
def test_a_selector_in_an_ending_goes_by_each_sides_own_numbers(load, selector):
    text = OWN_GAME.replace("STEPS", "[advance: score, flip]").replace("everybody", "achiever")
    rules = load(text.replace("last_turns_over", f"{{has: {{in: lane, {selector}}}}}"))
    assert rules.new_game(3, 0).result.winners == [0]


@pytest.mark.parametrize(
    ("selector", "moves"),
    [
        ("{in: maze, not: [a1, b2]}", ["maze b1", "maze a2"]),
        ("{in: maze(b2)}", ["maze b2"]),
        ('{in: "own(next, c1)"}', ["own c1 of side 2"]),
        ("{in: c1}", ["own c1"]),
        ("{in: maze, row: a2}", ["maze a2", "maze b2"]),
    ],
)
def test_a_cells_name_serves_on_any_board(load, selector, moves):
    zones = "zones:\n  maze: {shape: grid, rows: 2, columns: 2}\n"
    zones += "  own: {shape: grid, rows: 1, columns: 3, per_side: true}\n"
    pick = f"[pick: {{cells: {selector}, gaps: true}}]"
    game = load(OWN_GAME.replace("zones:\n", zones).replace("STEPS", pick)).new_game(3, 0)
    assert game.legal_moves() == [f"pick {move}" for move in moves]


def test_the_variable_of_a_where_is_unknown_after_it(load):
    with pytest.raises(ModError, match="is used before any step sets it"):
        load(OWN_GAME.replace("STEPS", "[pick: {in: lane, where: has($tile)}, discard: $tile]"))
