# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: The pawns start spread round the ring, with a feather each
    players: 3
    options: {pictures: 4}
    play: [expect: {markers: {pawn: [ring 1, ring 3, ring 6]}, scores: [1, 1, 1], sizes: {grid: 4}}]
  - name: The picture ahead moves you on, is turned down, and you go again
    zones: {ring: [hen, egg, pig, cow], grid: [egg, pig, cow, hen]}
    play:
      - flip a1
      - expect: {seat: 0, turn: 2, markers: {pawn: [ring 2, ring 13]}, grid: {a1: down egg}}
  - name: Any other picture ends your turn
    zones: {ring: [hen, egg, pig, cow], grid: [egg, pig, cow, hen]}
    play: [flip b1, expect: {seat: 1, markers: {pawn: [ring 1, ring 13]}, grid: {b1: down pig}}]
  - name: You jump to the next free place, round the ring's end, and take the jumped pawn's feathers
    players: 3
    zones: {ring: [hen, egg, pig, cow], grid: [egg, pig, cow, hen]}
    markers: {pawn: [ring 24, ring 1, ring 9]}
    play: [flip a1, expect: {markers: {pawn: [ring 2, ring 1, ring 9]}, scores: [2, 0, 1]}]
  - name: Whoever holds all the feathers wins
    players: 3
    zones: {ring: [hen, egg, pig, cow], grid: [egg, pig, cow, hen]}
    markers: {pawn: [ring 1, ring 2, ring 3]}
    play: [flip c1, expect: {winners: [0]}]
