# yaml-language-server: $schema=../schemas/mod.json
name: Minefield
description: Open all of the lawn. Each number says how many mines lie round it.
players: {min: 1, max: 1}
tiles:
  - {name: Mine, copies: 5, symbol: 💣, colour: red}
  - {name: Lawn, copies: 31, symbol: " ", colour: green, label: false}

turn:
  - flip
  - referee:
      - repeat:
          while: {has: {art: lawn, face: up, written: false}}
          do:
            - for_each:
                lawn: {art: lawn, face: up, written: false}
                do:
                  - set: {around: {adjacent: {of: $lawn, diagonal: true}}}
                  - write: {number: {tiles: {in: $around, art: mine}}, on: $lawn}
                  - if: written($lawn) = 0
                    turn_up: $around
    rulebook: >-
      On a lawn tile, the referee writes how many of the eight tiles round it are mines. If none
      is, those are turned up too, and get their numbers in the same way.

end:
  - when: {has: {art: mine, face: up}}
    winners: nobody
    text: That was a mine.
    rulebook: You lose if you turn up a mine.
  - when: turn_over and cells(face = down) = 5
    winners: everybody
    text: The lawn is clear.
    rulebook: You win when only the five mines are still face down.

scenarios:
  - name: A tile with no mine round it opens its neighbours, and they open theirs
    zones: {grid: {a3: mine, b3: mine, c3: mine, d3: mine, e3: mine}}
    play: [flip a1, expect: {marks: {grid: {f1: 0, a2: 2, c2: 3, f2: 1, f3: []}}}]
