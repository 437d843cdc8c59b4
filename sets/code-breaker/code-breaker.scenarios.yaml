# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: A guess and its answer stay on the table, and the code stays hidden
    zones: {code: [red, yellow, green, blue]}
    play:
      - expect: {moves: [name red, name yellow, name green, name blue, name purple, name white]}
      - name red
      - name green
      - name yellow
      - name white
      - expect:
          turn: 2
          marks: {board: {a1: red, b1: green, c1: yellow, d1: white, e1: ●1, f1: ○2}}
          sees: {code: ["?", "?", "?", "?"]}
  - name: Each peg of the code counts once
    zones: {code: [red, red, blue, green]}
    play:
      - name blue
      - name red
      - name red
      - name red
      - expect: {marks: {board: {e1: ●1, f1: ○2}}}
  - name: Guessing the code wins, also with the last guess
    options: {pegs: 3, colours: 2, guesses: 1}
    zones: {code: [red, red, yellow]}
    play: [name red, name red, name yellow, expect: {winners: [0]}]
  - name: A wrong last guess loses, and the code is shown
    options: {pegs: 3, colours: 2, guesses: 1}
    zones: {code: [red, red, yellow]}
    play: [name red, name red, name red, expect: {winners: [], sees: {code: [red, red, yellow]}}]
