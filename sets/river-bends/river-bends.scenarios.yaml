# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: River meets river, meadow meets meadow, and a straight lies in only two ways
    zones: {table: {"0,0": spring}, pile: [straight, ...]}
    play:
      - expect:
          moves: ["lay table 0,-1", "lay table -1,0", "lay table 1,0", "lay table 0,1 turned 1"]
  - name: A tile scores 1 for each tile that it touches
    zones:
      table: {"0,0": bend turned 3, "1,0": bend, "0,1": spring turned 3}
      pile: [spring, ...]
    play: ["lay table 1,1 turned 2", expect: {scores: [2, 0], seat: 1}]
  - name: A river with no open end scores each of its tiles
    zones: {table: {"0,0": spring, "0,-1": straight}, pile: [spring, ...]}
    play: ["lay table 0,-2 turned 2", expect: {scores: [4, 0]}]
  - name: A fork leaves its river open
    zones: {table: {"0,0": spring, "0,-1": fork turned 2}, pile: [spring, ...]}
    play: ["lay table 1,-1 turned 3", expect: {scores: [1, 0]}]
  - name: A tile that fits nowhere leaves the game
    zones: {table: {"0,0": spring, "0,-1": spring turned 2}, pile: [crossing, bend, ...]}
    play: [expect: {seat: 1, turn: 2, scores: [0, 0], zones: {out: [crossing]}}]
  - name: The last tile is scored before the game ends
    zones: {table: {"0,0": spring}, pile: [spring]}
    play: ["lay table 0,-1 turned 2", expect: {scores: [3, 0], winners: [0]}]
