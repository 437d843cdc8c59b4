name: Three in a row
description: Lay your own tiles in turn. A full row or column wins.
players: {min: 2, max: 2}
tiles: [{name: X, copies: 5}, {name: O, copies: 5}]
zones:
  xs: {shape: pile, holds: {art: x}, seen_by: all}
  os: {shape: pile, holds: {art: o}, seen_by: all}
  board: {shape: grid, rows: 3, columns: 3, seen_by: all}
tracks: {lines: {per_side: true}}

turn:
  - pick: {in: board, empty: true, gaps: true, as: place}
  - {if: seat = 1, send: {top: xs, to: $place}, else: [send: {top: os, to: $place}]}
  - if: cells(row($place), like($place)) = 2 or cells(column($place), like($place)) = 2
    advance: lines

end:
  - {when: lines = 1, winners: achiever}
  - {when: turns = 9, winners: everybody}
