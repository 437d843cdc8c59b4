extends: memory-by-trait.yaml
name: Memory with a die
description: Eight pairs. A die is rolled between the two flips, and decides nothing.
dice:
  die: [1, 2, 3, 4, 5, 6]

turn:
  - flip: {as: first}
  - roll
  - flip: {as: second}
  - if: {same: {cells: [$first, $second], by: animal}}
    do: [collect: [$first, $second], play_again]
    else: [turn_down]

scenarios:
  - name: A pair is kept whatever the die shows
    grid: [[big-cat, small-cat, ., .]]
    play: [flip a1, roll, flip b1, expect: {seat: 0, areas: [[big-cat, small-cat], []]}]
