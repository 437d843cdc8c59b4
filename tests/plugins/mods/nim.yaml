name: Nim
description: Take a stick and all to the right of it from a row of 3, 4 or 5. The last stick wins.
players: {min: 2, max: 2}
tiles:
  - {name: Stick, copies: 15}
grid: {rows: 3, columns: 5}

# The first player wins, but only by leaving a single stick in the row of three.
setup:
  - turn_up: {}
  - discard: [d1, e1, e2]

turn:
  - pick: {verb: take, as: stick}
  - discard: [$stick, toward: {of: $stick, direction: right}]

end:
  - text: The last stick is taken.
    when: {at_most: [tiles_left, 0]}
    winners: {sides: mover}

scenarios:
  - name: Whoever takes the last stick wins
    play: [take a1, take a2, take b3, expect: {moves: [take a3]}, take a3, expect: {winners: [1]}]
