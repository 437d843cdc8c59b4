name: Fleet
players: {min: 2, max: 2}
tiles:
  - {name: Ship, cells: 3, copies: 2}
  - {name: Boat, cells: 2, copies: 2}
  - name: Water
looks:
  splash: {symbol: o, colour: blue}
zones:
  harbour: {shape: hand, per_side: true, seen_by: all, holds: {copies: 1}}
  sea: {shape: grid, rows: 10, columns: 10, per_side: true, seen_by: owner, ground: water}
setup:
  - each_side:
      - lay: {cells: {in: harbour, art: ship}, to: sea}
      - lay: {cells: {in: harbour, art: boat}, to: sea}
turn:
  - pick: {sea: rivals, written: false, verb: shoot, as: shot}
  - write: {text: splash, on: $shot}
end:
  - when: turns >= 20
    winners: everybody
