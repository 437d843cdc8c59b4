"""Small games with shaped tiles and boards, for the tests of their looks and their printouts."""


def laying(tiles, board="{shape: grid, rows: 5, columns: 5, seen_by: all}", more=""):
    return f"""
players: {{min: 2, max: 2}}
tiles: [{tiles}]
zones: {{pile: {{shape: pile, holds: all, seen_by: all}}, land: {board}}}
turn: [lay: {{top: pile, to: land}}]
end: [{{when: turns >= 2, winners: everybody}}]
{more}
"""


HEXAGONS = "{shape: hexagons, radius: 1, seen_by: all}"
BORDERLESS = "{shape: grid, border: false, seen_by: all}"
BENDS = "{name: Bend, copies: 3, edges: [road, road, grass, grass]}, " + (
    "{name: End, edges: [road, grass, grass, grass]}"
)
FLEETS = """
players: {min: 2, max: 2}
tiles: [{name: Barge, cells: 5, copies: 2}, {name: Boat, cells: 2, copies: 2}, {name: Water}]
zones:
  harbour: {shape: hand, per_side: true, seen_by: all, holds: {copies: 1}}
  sea: {shape: grid, rows: 10, columns: 10, per_side: true, seen_by: owner, ground: water}
setup: [each_side: [lay: {cells: harbour, to: sea}]]
turn: [pick: {sea: rivals, as: shot}, write: {text: miss, on: $shot}]
end: [{when: turns >= 2, winners: everybody}]
"""
TRAIL = """
tiles: []
zones: {trail: {shape: path, size: 8, links: {2: [3, 5], 4: 7}}}
dice: {die: [1, 2]}
turn: [roll]
end: [{when: turns >= 2, winners: everybody}]
"""
