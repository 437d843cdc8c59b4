# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Seven cards each, which only their holder sees
    play:
      - expect: {sizes: {hand 1: 7, hand 2: 7, pond: 38}, sees: {hand 2: ["?", ...]}, moves: [ask 2]}
  - name: Five each with four players
    players: 4
    play: [expect: {sizes: {hand 1: 5, hand 4: 5, pond: 32}}]
  - name: You name a rank that you hold, get all of them, and go again
    zones:
      hand 1: [7-of-clubs, king-of-clubs]
      hand 2: [7-of-hearts, 2-of-clubs, 7-of-spades]
      pond: [...]
    play:
      - ask 2
      - expect: {moves: [name 7, name king]}
      - name 7
      - expect: {seat: 0, turn: 2, sizes: {hand 1: 4}, zones: {hand 2: [2-of-clubs]}}
  - name: Otherwise you fish, and play passes on
    zones:
      hand 1: [7-of-clubs]
      hand 2: [2-of-clubs]
      pond: [9-of-clubs, ...]
    play: [ask 2, name 7, expect: {seat: 1, zones: {hand 1: [7-of-clubs, 9-of-clubs]}}]
  - name: Fishing the rank that you named gives another turn
    zones:
      hand 1: [7-of-clubs]
      hand 2: [2-of-clubs]
      pond: [7-of-hearts, ...]
    play: [ask 2, name 7, expect: {seat: 0, turn: 2, sizes: {hand 1: 2}}]
  - name: A book is laid down at once, and an empty hand draws first
    zones:
      hand 1: [7-of-clubs, 7-of-hearts, 7-of-spades]
      hand 2: [7-of-diamonds, 2-of-clubs]
      pond: [9-of-clubs, ...]
    play: [ask 2, name 7, expect: {scores: [1, 0], zones: {hand 1: [9-of-clubs]}}]
  - name: Only a player who holds cards can be asked, and one with nothing to draw is passed over
    players: 3
    zones: {hand 1: [7-of-clubs], hand 2: [], hand 3: [2-of-clubs], pond: []}
    play: [expect: {moves: [ask 3]}, ask 3, name 7, expect: {seat: 2, turn: 2}]
  - name: With nobody to ask, you just draw
    zones:
      hand 1: [7-of-clubs]
      hand 2: []
      pond: [9-of-clubs, 3-of-clubs, ...]
    play: [expect: {seat: 1, zones: {hand 1: [7-of-clubs, 9-of-clubs], hand 2: [3-of-clubs]}}]
  - name: After the last book, most books wins
    zones:
      hand 1: [7-of-clubs, 7-of-hearts, 7-of-spades]
      hand 2: [7-of-diamonds]
      pond: []
    play: [ask 2, name 7, expect: {winners: [0]}]
