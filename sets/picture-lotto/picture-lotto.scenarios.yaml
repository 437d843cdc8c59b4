# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Each player gets a board, and the middle has a tile for each picture on one
    players: 3
    play:
      - expect: {sizes: {board 1: 6, board 3: 6, middle: 18}, sees: {middle: ["?", "?", ...]}}
  - name: A picture of your own is covered, and you go again
    options: {pictures: 2}
    zones: {board 1: [ball, bell], board 2: [cake, cup], middle: [bell, cake, cup, ball]}
    play:
      - flip middle a1
      - expect: {seat: 0, turn: 2, sees: {board 1: [ball, "?"], middle: ["-", "?", ...]}, scores: [1, 0]}
  - name: Any other is turned down, and play passes on
    options: {pictures: 2}
    zones: {board 1: [ball, bell], board 2: [cake, cup], middle: [cake, bell, cup, ball]}
    play:
      - flip middle a1
      - expect: {seat: 1, sees: {middle: ["?", "?", "?", "?"]}, scores: [0, 0]}
  - name: The first full board wins
    options: {pictures: 2}
    zones: {board 1: [ball, bell], board 2: [cake, cup], middle: [bell, ball, cup, cake]}
    play: [flip middle a1, flip middle b1, expect: {winners: [0]}]
