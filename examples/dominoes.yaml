# yaml-language-server: $schema=../schemas/mod.json
name: Picture dominoes
description: Lay animal against animal, and be the first with no tile left.
players: {min: 2, max: 3}
tiles:
  - each: {left: [Cat, Dog, Hen, Cow], right: [Cat, Dog, Hen, Cow]}
    name: $left and $right
    cells: [$left, $right]
looks:
  cat: {symbol: 🐱, colour: orange}
  dog: {symbol: 🐶, colour: brown}
  hen: {symbol: 🐔, colour: red}
  cow: {symbol: 🐮, colour: green}
zones:
  pile: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  table: {shape: grid, border: false, seen_by: all}

setup:
  - deal: {from: pile, to: hand, count: 4}
  - scatter: {top: pile, to: table, turn: false}
    rulebook: Lay the top tile of the pile on the table.

turn:
  - lay: {in: hand, to: table, match: art, as: laid}
  - if: not has($laid) and has(pile)
    send: {top: pile, to: hand}

end:
  - {when: not has(hand), winners: achiever}
  - {when: turns >= 60, winners: {fewest: tiles(hand)}}

scenarios:
  - name: Each half must match all that it touches
    zones: {table: {"0,0": cat-and-dog}, hand 1: [dog-and-hen], hand 2: [cow-and-cow]}
    play:
      - "lay dog-and-hen table 1,1 turned 1"
      - expect: {zones: {table: {"1,2": part of dog-and-hen}}, winners: [0]}
  - name: Whoever cannot lay a tile draws one
    zones: {table: {"0,0": cat-and-dog}, hand 1: [cow-and-cow], hand 2: [dog-and-hen]}
    play: [expect: {seat: 1, sizes: {hand 1: 2}}]
