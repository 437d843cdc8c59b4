name: Noughts and crosses
description: Three in a line wins. A full board is shared, and best play always fills it.
players: {min: 2, max: 2}
tiles:
  - {name: Cross, copies: 5}
  - {name: Nought, copies: 5}

zones:
  board: {shape: grid, rows: 3, columns: 3, seen_by: all}
  supply: {shape: pile, holds: all, seen_by: all, shown: false}
tracks:
  lines: {per_side: true}

turn:
  - set: {sign: {number: seat, of: [cross, nought]}}
  - pick: {in: board, empty: true, gaps: true, verb: mark, as: square}
  - send: {in: supply, art: $sign, count: 1, to: $square}
  - set: {mine: {in: board, art: $sign}}
  - if:
      any:
        - equal: [cells: {in: $mine, row: $square}, 3]
        - equal: [cells: {in: $mine, column: $square}, 3]
        - equal: [cells: {in: $mine, place: [1, 5, 9]}, 3]
        - equal: [cells: {in: $mine, place: [3, 5, 7]}, 3]
    advance: lines

end:
  - text: Three stand in a line.
    when: {at_least: [track: lines, 1]}
    winners: achiever
  - text: The board is full.
    when: {at_least: [turns, 9]}
    winners: everybody

scenarios:
  - name: A line that fills the board is a win
    play:
      - mark board a1
      - mark board b1
      - mark board c1
      - mark board a2
      - mark board b2
      - mark board a3
      - mark board b3
      - mark board c2
      - mark board c3
      - expect: {winners: [0]}
  - name: A full board with no line is shared
    play:
      - mark board a1
      - mark board b1
      - mark board c1
      - mark board b2
      - mark board a2
      - mark board a3
      - mark board b3
      - mark board c3
      - mark board c2
      - expect: {winners: [0, 1]}
