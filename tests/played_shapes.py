"""Games with shapes and marks that last some turns, to test moments and the terminal."""

_TWO = "players: {min: 2, max: 2}\n"
_HANDS = "pile: {shape: pile, holds: all}, hand: {shape: hand, per_side: true}"


def _ending(turns):
    return f"end: [{{when: turns >= {turns}, winners: everybody}}]\n"


RIVERS = f"""{_TWO}{_ending(10)}
tiles:
  - {{name: Spring, copies: 4, edges: [river, meadow, meadow, meadow]}}
  - {{name: Bend, copies: 8, edges: [river, river, meadow, meadow]}}
zones: {{pile: {{shape: pile, holds: all}}, table: {{shape: grid, border: false, seen_by: all}}}}
markers: {{boat: {{per_side: true}}}}
setup: [scatter: {{top: pile, to: table, turn: false}}]
turn:
  - turn_up: {{top: pile}}
  - lay: {{top: pile, to: table, match: edges, as: laid}}
  - put: {{marker: boat, at: $laid}}
"""
SEAS = f"""{_TWO}{_ending(12)}
tiles: [{{name: Carrier, cells: 5, copies: 2}}, {{name: Boat, cells: 2, copies: 2}}, name: Water]
zones:
  harbour: {{shape: hand, per_side: true, seen_by: all, holds: {{copies: 1}}}}
  sea: {{shape: grid, rows: 10, columns: 10, per_side: true, seen_by: owner, ground: water}}
setup:
  - each_side:
      - lay: {{cells: {{in: harbour, art: carrier}}, to: sea}}
      - lay: {{cells: {{in: harbour, art: boat}}, to: sea}}
turn:
  - pick: {{sea: rivals, written: false, verb: shoot, as: shot}}
  - referee:
      - if: {{has: {{in: $shot, art: water}}}}
        write: {{text: miss, on: $shot}}
        else: [write: {{text: sunk, on: $shot}}, turn_up: {{whole: $shot}}]
"""
DOMINOES = f"""{_TWO}{_ending(6)}
tiles:
  - each: {{left: [Cat, Dog, Hen], right: [Cat, Dog, Hen]}}
    name: $left and $right
    cells: [$left, $right]
looks: {{cat: {{symbol: 🐱}}, dog: {{symbol: 🐶}}}}
zones: {{{_HANDS}, table: {{shape: grid, border: false, seen_by: all}}}}
setup: [deal: {{from: pile, to: hand, count: 4}}, scatter: {{top: pile, to: table, turn: false}}]
turn: [lay: {{cells: hand, to: table, match: art}}]
"""
HONEYCOMB = f"""{_TWO}{_ending(6)}
tiles:
  - {{name: Arc, copies: 5, edges: [path, wax, path, wax, wax, wax]}}
  - {{name: Two arcs, copies: 3, edges: [path 1, path 1, wax, path 2, path 2, wax]}}
zones: {{{_HANDS}, comb: {{shape: hexagons, radius: 2, seen_by: all}}}}
setup: [deal: {{from: pile, to: hand, count: 3}}]
turn: [lay: {{cells: hand, to: comb, touch: true, as: laid}}, rotate: $laid]
"""
PATCHES = f"""{_TWO}{_ending(8)}
tiles:
  - {{name: Hook, copies: 4, mirrors: true, cells: [[x, x], [x, .]]}}
  - {{name: Dot, copies: 8}}
zones: {{{_HANDS}, land: {{shape: hexagons, border: false, seen_by: all}}}}
setup: [deal: {{from: pile, to: hand, count: 3}}]
turn:
  - lay: {{cells: hand, to: land, as: laid}}
  - write: {{text: new, on: $laid}}
  - write: {{text: "!", on: {{top: {{hand: rivals}}}}}}
  - write: {{text: psst, on: {{top: pile}}, for: me}}
  - send: {{top: pile, to: hand}}
  - if: turns = 3
    send: {{cells: $laid, to: pile}}
"""
MINES = f"""players: {{min: 1, max: 1}}
{_ending(4)}
tiles: [{{name: Mine}}, {{name: Grass, copies: 24}}]
turn:
  - flip
  - referee:
      - repeat:
          while: {{has: {{face: up, art: grass, written: false}}}}
          do:
            - for_each:
                tile: {{face: up, art: grass, written: false}}
                do:
                  - set: {{near: {{cells: {{adjacent: {{of: $tile, diagonal: true}}, art: mine}}}}}}
                  - write: {{number: $near, on: $tile}}
                  - if: $near = 0
                    turn_up: {{adjacent: {{of: $tile, diagonal: true}}}}
"""
TRAIL = f"""{_TWO}{_ending(8)}
tiles: []
zones:
  trail: {{shape: path, size: 30, links: {{4: [5, 11], 10: 14, 17: [18, 21, 26], 20: 28, 25: 28}}}}
markers: {{pawn: {{per_side: true}}}}
dice: {{die: [2, 3]}}
setup: [each_side: [put: {{marker: pawn, at: {{in: trail, place: 1}}}}]]
turn:
  - roll: {{as: rolled}}
  - move: {{marker: pawn, to: {{ahead: {{of: {{under: pawn}}, by: $rolled}}}}, gaps: true}}
"""
SHIFTING = f"""{_TWO}{_ending(8)}
tiles: [{{name: Log, cells: 2, copies: 4}}, {{name: Moss}}]
zones:
  hand: {{shape: hand, per_side: true, holds: {{copies: 2}}}}
  den: {{shape: grid, rows: 3, columns: 3, per_side: true, seen_by: owner, ground: moss}}
  yard: {{shape: grid, rows: 4, columns: 4, seen_by: all}}
turn:
  - lay: {{cells: hand, to: yard, as: open}}
  - lay: {{cells: $open, to: den, as: hidden}}
  - send: {{cells: $hidden, to: hand}}
"""
PLAIN_TILES = f"""{_TWO}{_ending(4)}
tiles: [{{name: Ant, copies: 7}}, {{name: Bee, copies: 7}}]
zones:
  {{hive: {{shape: hexagons, radius: 1, holds: all}},
  {_HANDS}, row: {{shape: line, size: 5, seen_by: all}}}}
setup: [deal: {{from: pile, to: hand, count: 3}}]
turn:
  - lay: {{cells: hand, to: row}}
  - pick: {{in: hive, as: cell}}
  - write: {{text: seen, on: $cell}}
  - shuffle: {{cells: {{in: hive, place: 1}}}}
"""
GAMES = {
    "rivers": RIVERS, "seas": SEAS, "dominoes": DOMINOES, "honeycomb": HONEYCOMB,
    "patches": PATCHES, "mines": MINES, "trail": TRAIL, "shifting": SHIFTING,
    "plain tiles": PLAIN_TILES,
}  # fmt: skip
