# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Each player in turn looks at two tiles in secret
    grid:
      - [fox-in-the-snow, fox-in-the-sea, owl-in-the-sea, bear-in-the-forest]
      - [bear-in-the-desert, frog-in-the-snow]
    play:
      - peek a1
      - expect: {seat: 0, turn: 0, sees: {grid: [fox-in-the-snow, "?", ...]}}
      - peek b1
      - expect: {seat: 1, sees: {grid: ["?", "?", ...]}}
      - peek a1
      - peek c1
      - expect: {seat: 0, turn: 1, round: 1, sees: {grid: ["?", "?", "?", ...]}}
  - name: A tile with the same animal or the same place fits, and stays up
    grid:
      - [fox-in-the-snow, fox-in-the-sea, owl-in-the-sea, bear-in-the-forest]
      - [bear-in-the-desert, frog-in-the-snow]
    play: [peek a4, peek b4, peek a4, peek b4, flip a1, flip b1, flip c1,
           expect: {playing: [0, 1], grid: {a1: fox-in-the-snow}}]
  - name: A miss puts you out, and is the tile for the next player to follow
    players: 3
    grid:
      - [fox-in-the-snow, fox-in-the-sea, owl-in-the-sea, bear-in-the-forest]
      - [bear-in-the-desert, frog-in-the-snow]
    play: [peek a4, peek b4, peek a4, peek b4, peek a4, peek b4, flip a1, flip d1,
           expect: {playing: [0, 2]}, flip a2, expect: {playing: [0, 2], seat: 0}]
  - name: The last player in wins the round, the tiles stay, and whoever was out first starts
    players: 3
    grid:
      - [fox-in-the-snow, fox-in-the-sea, owl-in-the-sea, bear-in-the-forest]
      - [bear-in-the-desert, frog-in-the-snow]
    play: [peek a4, peek b4, peek a4, peek b4, peek a4, peek b4, flip a1, flip b1, flip d1, flip b2,
           expect: {round: 2, seat: 2, scores: [0, 1, 0], grid: {a1: down fox-in-the-snow}}]
  - name: With no tile face down, you are out
    grid: [[fox-in-the-snow, "-", "-", "-"], ["-", "-", "-", "-"], ["-", "-", "-", "-"],
           ["-", "-", "-", "-"]]
    play: [expect: {moves: [peek a1]}, peek a1, peek a1, flip a1, expect: {scores: [1, 0]}]
  - name: Enough rounds win the game
    options: {rounds_to_win: 1}
    grid:
      - [fox-in-the-snow, fox-in-the-sea, owl-in-the-sea, bear-in-the-forest]
      - [bear-in-the-desert, frog-in-the-snow]
    play: [peek a4, peek b4, peek a4, peek b4, flip a1, flip d1, expect: {winners: [0]}]
