# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Each lays five ships in secret, the longest first, and they may touch
    play:
      - lay carrier sea a1
      - lay battleship sea a2
      - lay cruiser sea j1 turned 1
      - lay submarine sea a9
      - expect: {seat: 0, zones: {sea 1: {j1: down cruiser turned 1, j3: part of cruiser}}}
      - lay destroyer sea i10
      - expect: {seat: 1, turn: 0, sizes: {sea 1: 5}, sees: {sea 1: {a1: "?", e5: "?"}}}
  - name: A miss and a hit are marked, and nobody goes again
    zones: &fleets
      sea 1: {a1: carrier, a2: battleship, a3: cruiser, a4: submarine, a5: destroyer}
      sea 2: {a1: carrier, a2: battleship, a3: cruiser, a4: submarine, a5: destroyer}
    play:
      - shoot sea j10 of side 2
      - shoot sea b5 of side 1
      - expect: {seat: 0, marks: {sea 2: {j10: miss}, sea 1: {b5: hit}}}
      - expect: {seen_by: 1, sees: {sea 1: {b5: "?"}}}
  - name: A sunk ship is shown
    zones: *fleets
    marks: {sea 2: {b5: hit}}
    play:
      - shoot sea a5 of side 2
      - expect: {seat: 1, marks: {sea 2: {a5: sunk, b5: hit}}, zones: {sea 2: {a5: up destroyer}}}
  - name: The fifth ship wins
    zones: *fleets
    marks: {sea 2: {b5: hit}}
    tracks: {score: [4, 0]}
    play: [shoot sea a5 of side 2, expect: {winners: [0]}]
