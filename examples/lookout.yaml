# yaml-language-server: $schema=../schemas/mod.json
extends: classic-memory
name: Lookout
description: Memory in which a rival's pair gives you a secret look at a tile beside it.

options: {pairs: 8}
players: {min: 2}

abilities:
  lookout:
    text: When another player collects tiles, look in secret at a face-down tile beside one of them.
    on: moved       # sets it off; $where is the cell of that event
    by: rivals
    token: false    # it never needs refreshing
    per_turn: 1
    do:
      - peek: {adjacent: $where}

scenarios:
  - name: It interrupts the other side's turn, once
    grid: [[arches, arches]]
    play:
      - flip a1
      - flip b1
      - expect: {seat: 1, moves: [peek a2]}
      - peek a2
      - expect: {seat: 0, turn: 2}
