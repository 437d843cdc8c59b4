# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: The pawns start in the corners
    players: 4
    play: [expect: {markers: {pawn: [a1, e5, e1, a5]}, moves: [roll]}]
  - name: You take as many steps as you roll, and open tiles stay face down
    zones: {grid: [floor, floor, floor, floor, floor, floor, wall]}
    markers: {treasure: c3}
    rolls: [2]
    play:
      - roll
      - expect: {moves: [step b1, step a2]}
      - step b1
      - step c1
      - expect: {seat: 1, markers: {pawn: [c1, e5]}, grid: {b1: down floor}}
  - name: A wall is turned down again, sends you home and ends your turn
    zones: {grid: [floor, floor, floor, floor, floor, floor, wall]}
    markers: {treasure: c3}
    rolls: [4]
    play: [roll, step b1, step b2, expect: {seat: 1, markers: {pawn: [a1, e5]}, grid: {b2: down wall}}]
  - name: Pawns may share a tile
    zones: {grid: [floor, floor, floor, floor, floor, floor, wall]}
    markers: {treasure: c3, pawn: [a1, b1]}
    rolls: [1]
    play: [roll, step b1, expect: {markers: {pawn: [b1, b1]}}]
  - name: The treasure scores, and ends your turn
    zones: {grid: [floor, floor, floor, floor, floor, floor, wall]}
    markers: {treasure: b1}
    rolls: [3]
    play: [roll, step b1, expect: {seat: 1, scores: [1, 0], markers: {pawn: [b1, e5]}}]
  - name: The first to score enough wins
    options: {treasures: 1}
    zones: {grid: [floor, floor, floor, floor, floor, floor, wall]}
    markers: {treasure: b1}
    rolls: [1]
    play: [roll, step b1, expect: {winners: [0]}]
