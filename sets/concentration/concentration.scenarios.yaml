# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: All 52 cards lie in four rows
    play: [expect: {can: [flip a1, flip m4], cannot: flip a5, stacks: []}]
  - name: The same rank and colour is kept, and gives another turn
    grid: [[7-of-hearts, 7-of-diamonds]]
    play: [flip a1, flip b1, expect: {seat: 0, turn: 2, areas: [[7-of-hearts, 7-of-diamonds], []]}]
  - name: The same rank in another colour is no pair
    grid: [[7-of-hearts, 7-of-clubs]]
    play: [flip a1, flip b1, expect: {seat: 1, areas: [[], []], grid: {a1: down, b1: down}}]
  - name: Nor is the same colour in another rank
    grid: [[king-of-spades, queen-of-clubs]]
    play: [flip a1, flip b1, expect: {seat: 1, areas: [[], []]}]
