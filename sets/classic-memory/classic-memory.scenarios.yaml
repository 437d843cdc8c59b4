# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: All 48 tiles lie in a near-square grid whose last row is short
    play: [expect: {can: [flip g6, flip f7], cannot: flip g7, stacks: []}]
  - name: A pair, wildlife too, is kept and gives another turn
    grid: [[bison, bison]]
    play: [flip a1, flip b1, expect: {seat: 0, turn: 2, areas: [[bison, bison], []], grid: {a1: empty}}]
  - name: Equal types are not a pair; the tiles turn back and play passes on
    grid: [[arches, saguaro]]
    play: [flip a1, flip b1, expect: {seat: 1, areas: [[], []], grid: {a1: down arches, b1: down}}]
  - name: When the grid is empty, most pairs wins
    options: {pairs: 2}
    grid: [[arches, bison], [arches, bison]]
    play: [flip a1, flip b1, flip a1, flip a2, flip b1, flip b2, expect: {winners: [1], turn: 3}]
  - name: A tie is shared
    options: {pairs: 2}
    grid: [[arches, arches], ["-", "-"]]
    areas: [[], [bison, bison]]
    play: [flip a1, flip b1, expect: {winners: [0, 1]}]
