name: Memory by sum
description: Eight pairs. Two numbers are a pair if they add up to 17.
players: {min: 1, max: 4}
tiles:
  - each:
      value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    name: Number $value

turn:
  - flip: {count: 2, as: both}
  - if: {equal: [{total: {trait: value, in: $both}}, 17]}
    do: [collect: $both, play_again]
    else: [turn_down]

end:
  - when: {at_most: [tiles_left, 0]}
    winners: {most: tiles}

scenarios:
  - name: Only a sum of 17 is kept
    grid: [[number-1, number-2, number-16, .]]
    play:
      - flip a1
      - flip b1
      - flip a1
      - flip c1
      - expect: {seat: 1, areas: [[], [number-1, number-16]]}
