# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Eight pairs lie in a square
    play: [expect: {can: flip d4, cannot: [flip e1, flip a5]}]
  - name: A word and its opposite are kept, and give another turn
    grid: [[hot, hot]]
    play: [flip a1, flip b1, expect: {seat: 0, turn: 2, areas: [[hot, hot], []]}]
  - name: Other words turn back
    grid: [[hot, day]]
    play: [flip a1, flip b1, expect: {seat: 1, areas: [[], []]}]
