"""What a hidden ground keeps to itself, and how laid tiles are imagined."""

import pytest

from facedown.plugin import Belief, bits
from tests.support import arranged, belief_is_true, whole_tiles

SEAS = """\
players: {min: 2, max: 2}
tiles: [{name: Ship, cells: 3, copies: 4}, {name: Boat, cells: 2, copies: 4}, {name: Water}]
zones:
  harbour: {shape: hand, per_side: true, seen_by: all, holds: {copies: 1}}
  yard: {shape: pile, holds: all}
  wrecks: {shape: pile}
  sea: {shape: grid, rows: 6, columns: 6, per_side: true, seen_by: owner, ground: water}
  map: {shape: grid, rows: 6, columns: 6, seen_by: all}
end: [{when: turns >= 6, winners: everybody}]
"""
FLEETS = [{"a1": "ship", "a2": "boat"}, {"a1": "boat", "a2": "ship"}]


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def imagined_by(game, seat):
    belief, imagined = Belief(game._state.rules, 2), game.sight(seat).imagine(1)
    belief.observe(game.events(seat))
    assert belief_is_true(belief, game) and belief_is_true(belief, imagined)
    assert whole_tiles(imagined._state) == whole_tiles(game._state)
    return imagined


def test_a_tile_is_laid_again_from_ones_own_sea(load):
    rules = load(SEAS + "turn: [lay: {in: sea, to: map}]")
    game = arranged(rules, zones={"sea 1": {"b2": "boat"}})
    assert {move.split()[1] for move in game.legal_moves()} == {"boat"}
    game.play("lay boat map a1")
    assert whole_tiles(game._state).total() == 8


def test_nobody_learns_which_tile_is_taken_up_unseen(load):
    rules = load(SEAS + "turn: [pick: {in: sea, as: it}, send: {cells: $it, to: wrecks}]")
    first, second = (arranged(rules, zones={"sea 1": FLEETS[0]}) for _ in "12")
    [moved], [other] = (
        [event for event in played(game, move).events(1) if event["kind"] == "moved"]
        for game, move in ((first, "pick sea a1"), (second, "pick sea a2"))
    )
    assert moved == other


def test_marks_do_not_tell_where_a_tile_has_been_taken_from(load):
    steps = "write: {text: x, on: sea, back: true}, send: {cells: {in: sea, art: boat}, to: wrecks}"
    rules = load(SEAS + f"turn: [pick: {{in: harbour}}, {steps}]")
    spare = {"harbour 1": ["boat"], "harbour 2": ["boat"]}
    games = [arranged(rules, ["pick harbour 1"], zones={"sea 1": f, **spare}) for f in FLEETS]
    assert games[0].view(1) == games[1].view(1)


@pytest.mark.parametrize("board", ["map", "sea"])
def test_a_game_is_imagined_after_a_scatter_that_was_seen(load, board):
    turn = "turn: [pick: {in: harbour}]"
    rules = load(SEAS + f"setup: [scatter: {{in: yard, to: {board}}}]\n{turn}")
    game = rules.new_game(2, 0)
    assert imagined_by(game, 0).view(0) == game.view(0)


@pytest.mark.parametrize("sequel", ["pick: $laid", "turn_up: $laid, pick: {in: harbour}"])
def test_a_game_is_imagined_whose_rules_use_a_tile_that_was_laid_in_secret(load, sequel):
    rules = load(SEAS + f"turn: [lay: {{in: harbour, to: sea, as: laid}}, {sequel}]")
    game = played(rules.new_game(2, 0), "lay ship sea b2")
    assert imagined_by(game, 1).legal_moves()


def test_a_ground_that_all_see_is_on_show_from_the_start(load):
    pond = "  pond: {shape: grid, rows: 2, columns: 2, seen_by: all, ground: water}\n"
    rules = load(SEAS.replace("end:", f"{pond}setup: [turn_down: pond]\nturn: [pick: pond]\nend:"))
    assert sum(event["kind"] == "turned_down" for event in rules.new_game(2, 0).events(0)) == 4


def test_ships_are_imagined_where_a_referees_counts_put_them(load):
    near = "{adjacent: {of: $shot, diagonal: true}, not: {art: water}}"
    rules = load(f"""
        players: {{min: 1, max: 1}}
        tiles: [{{name: Ship, cells: 3, copies: 2}}, {{name: Boat, cells: 2}}, {{name: Water}}]
        zones:
          yard: {{shape: pile, holds: all}}
          sea: {{shape: grid, rows: 7, columns: 7, ground: water}}
        setup: [scatter: {{in: yard, to: sea}}]
        turn:
          - pick: {{in: sea, as: shot}}
          - referee: [write: {{number: {{cells: {near}}}, on: $shot}}]
        end: [{{when: turns >= 30, winners: everybody}}]
    """)
    shots = [f"pick sea {column}{row}" for column in "bdf" for row in "246"]
    game = played(rules.new_game(1, 0), *shots)
    assert played(game.sight(0).imagine(0), *shots).view(0)["zones"] == game.view(0)["zones"]


BENDS = """\
players: {min: 2, max: 2}
tiles: [{name: Bend, copies: 6, edges: [road, road, field, field]}, {name: Water}]
zones:
  pile: {shape: pile, holds: all, seen_by: all}
  table: {shape: grid, border: false, seen_by: all}
  pond: {shape: grid, rows: 3, columns: 3, seen_by: all, ground: water}
tracks: {score: {}}
end: [{when: turns >= 6, winners: everybody}]
"""


def test_turned_tiles_that_were_shuffled_face_down_are_imagined_turned(load):
    lay = "repeat: {times: 3, do: [lay: {top: pile, to: table}]}"
    game = load(BENDS + f"turn: [{lay}, turn_down: table, shuffle: table, flip: table]").new_game(
        2, 0
    )
    played(game, "lay table 0,0", "lay table 1,0 turned 1", "lay table 2,0 turned 2")
    cells = game._state.occupied & game._state.layout.boards
    imagined, true = game.sight(0).imagine(0)._state, game._state
    assert sorted(map(imagined.face_at, bits(cells))) == sorted(map(true.face_at, bits(cells)))


def test_a_tile_that_is_laid_again_does_not_touch_its_old_self(load):
    rules = load(BENDS + "turn: [pick: {in: table, as: it}, lay: {cells: $it, to: table}]")
    game = arranged(rules, ["pick table 1,0"], zones={"table": {"0,0": "bend", "1,0": "bend"}})
    assert {move.split()[-1] for move in game.legal_moves() if "turned" not in move} == {
        "1,0", "-1,0", "0,1", "0,-1",
    }  # fmt: skip


def test_a_road_that_runs_into_bare_ground_is_open(load):
    score = "advance: {track: score, by: 'open_ends(joined($laid, by = road))'}"
    game = load(BENDS + f"turn: [lay: {{top: pile, to: pond, as: laid}}, {score}]").new_game(2, 0)
    assert played(game, "lay pond b2").view(0)["tracks"] == {"score": 2}


def test_its_owner_imagines_which_tile_was_scattered(load):
    rules = load(SEAS + "turn: [scatter: {top: yard, to: sea, as: it}, pick: $it]")
    game = rules.new_game(2, 0)
    assert imagined_by(game, 0).legal_moves() == game.legal_moves()


APART = "{not: {has: {adjacent: $laid, not: [$laid, art: water]}}}"


def ships_of(game):
    """The first side's, each as its columns and rows."""
    state = game._state
    sea, poses, ships = state.layout.of_zone("sea")[0], state.rules.kit.poses, {}
    for cell in bits(sea.cells):
        if (face := state.face_at(cell)) != sea.zone.ground:
            ships.setdefault(poses.pose(face).whole, []).append(divmod(cell - sea.first, 6))
    return [*ships.values()]


def gap(ship, boat):
    return min(abs(a - c) + abs(b - d) for a, b in ship for c, d in boat)


@pytest.mark.parametrize(
    ("rule", "second", "is_kept"),
    [
        ("touch: true", "b3", lambda ship, boat: gap(ship, boat) == 1),
        (f"where: {APART}", "b5", lambda *ships: gap(*ships) > 1),
        ("turn: false", "b5", lambda *ships: all(len({row for row, _ in s}) == 1 for s in ships)),
    ],
)
def test_a_hidden_fleet_is_imagined_as_the_rules_let_it_be_laid(load, rule, second, is_kept):
    lay = f"lay: {{in: harbour, to: sea, {rule}}}"
    rules = load(SEAS + f"turn: [{lay}, {lay}]")
    game = played(rules.new_game(2, 0), "lay ship sea b2", f"lay boat sea {second}")
    assert all(is_kept(*ships_of(game.sight(1).imagine(seed))) for seed in range(25))


def test_a_tile_that_is_taken_up_does_not_tell_how_it_was_turned(load):
    rules = load("""
players: {min: 2, max: 2}
tiles: [{name: Bend, copies: 4, edges: [road, road, lawn, lawn]}]
zones:
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  map: {shape: grid, rows: 1, columns: 2, seen_by: all}
setup: [repeat: {times: 2, do: [scatter: {cells: {top: deck}, to: map}]}]
turn:
  - turn_down: {cells: {in: map}}
  - shuffle: {cells: {in: map}}
  - send: {cells: map(a1), to: hand}
  - choose: {wait: []}
end: [{when: turns >= 2, winners: everybody}]
""")
    for seed in range(12):
        imagined_by(rules.new_game(2, seed), 0)


@pytest.mark.parametrize("boat", ["sea", "{in: sea, not: {place: [1, 2, 3, 4, 5, 6]}}"])
def test_each_ship_is_imagined_by_the_step_that_lays_it(load, boat):
    ship = "lay: {in: harbour, art: ship, to: {in: sea, place: [1, 2, 3, 4, 5, 6]}}"
    rules = load(SEAS + f"turn: [{ship}, lay: {{in: harbour, art: boat, to: {boat}}}]")
    game = played(rules.new_game(2, 0), "lay ship sea a1", "lay boat sea a3")
    sea, rows = game._state.layout.of_zone("sea")[0], {"ship": set(), "boat": set()}
    for seed in range(40):
        state = game.sight(1).imagine(seed)._state
        for cell in bits(sea.cells):
            tile = state.tile(state.rules.kit.poses.pose(state._faces[cell]).whole)
            rows.get(tile.art, set()).add((cell - sea.first) // 6)
    assert rows == {"ship": {0}, "boat": set(range(boat != "sea", 6))}


@pytest.mark.parametrize("hiding", ["", "turn_down: table, shuffle: table, "])
def test_a_scene_is_not_replayed_on_tiles_that_were_straightened_since(load, hiding):
    rules = load(f"""
        players: {{min: 2, max: 2}}
        tiles:
          - {{name: Bend, copies: 2, edges: [road, road, field, field]}}
          - {{each: {{n: [10, 20, 30, 40]}}, name: Card $n}}
        zones:
          pile: {{shape: pile, holds: {{art: bend}}, seen_by: all}}
          deck: {{shape: pile, holds: all}}
          hand: {{shape: hand, per_side: true}}
          table: {{shape: grid, rows: 1, columns: 2, seen_by: all}}
        tracks: {{score: }}
        setup: [deal: {{from: deck, to: {{hand: 1}}, count: 2}}]
        turn: [repeat: {{times: 2, do: [lay: {{top: pile, to: table}}]}}, {hiding}
          referee: [set: {{up: {{tiles: {{in: table, edge: {{is: road, toward: up}}}}}}}},
            advance: {{track: score, by: total(hand.n) + $up}}],
          send: {{cells: table, to: pile}}, pick: pile]
        end: [{{when: turns >= 6, winners: everybody}}]
    """)
    game = played(rules.new_game(2, 0), "lay table a1 turned 2", "lay table b1 turned 2")
    assert game.sight(1).imagine(0).view(1) == game.view(1)


def test_a_scene_is_dropped_that_goes_by_a_secret_tile_after_a_move_that_few_deals_allow(load):
    rules = load("""
        players: {min: 2, max: 2}
        tiles:
          - {name: Ship, cells: 2, copies: 2}
          - {each: {n: [1, 2, 3, 4, 5, 6, 7, 8, 9]}, name: Card $n, copies: 2}
          - {name: Water}
        zones:
          harbour: {shape: hand, per_side: true, seen_by: all, holds: {art: ship, copies: 1}}
          deck: {shape: pile, holds: all}
          hand: {shape: hand, per_side: true}
          map: {shape: grid, rows: 2, columns: 2, seen_by: all}
          sea: {shape: grid, rows: 3, columns: 3, per_side: true, seen_by: owner, ground: water}
        setup: [deal: {from: deck, to: hand, count: 2}]
        turn:
          - lay: {in: harbour, to: sea, as: hidden}
          - lay: {in: hand, to: map}
          - referee: [{if: $hidden.art = water, say: Splash}]
        end: [{when: turns >= 2, winners: everybody}]
    """)
    for seed in range(4):
        game = played(rules.new_game(2, seed), "lay ship sea a1")
        imagined_by(played(game, game.legal_moves()[0]), 1)
