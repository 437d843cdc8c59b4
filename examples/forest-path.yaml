# yaml-language-server: $schema=../schemas/mod.json
name: Forest path
description: Race along a path that forks. The short ways lead through the bog.
players: {min: 2, max: 4}
tiles:
  - {name: Bog, copies: 4, symbol: 🐸, colour: green}
zones:
  path:
    shape: path
    size: 30
    seen_by: all
    links: {4: [5, 11], 10: 14, 17: [18, 25], 24: 28}
    fixed: {bog: [12, 13, 25, 27]}
markers:
  pawn: {per_side: true}
dice:
  die: [1, 2, 3]

setup:
  - each_side: [put: {marker: pawn, at: {in: path, place: 1}}]
    rulebook: Put all pawns on place 1.

turn:
  - roll: {as: rolled}
  - move: {marker: pawn, to: {ahead: {of: {under: pawn}, by: $rolled}}, gaps: true}
    rulebook: Move your pawn that many places. Where the path forks, choose your way.
  - if: {has: {under: pawn, art: bog}}
    miss_turn: me
    rulebook: If you land in a bog, you miss a turn.

end:
  - {when: {has: {under: pawn, place: 30}}, winners: achiever}

scenarios:
  - name: At a fork you choose your way, and the bog costs a turn
    rolls: [3, 1, 2, 1]
    play:
      - roll
      - pawn path 4
      - roll
      - pawn path 2
      - roll
      - expect: {moves: [pawn path 6, pawn path 12]}
      - pawn path 12
      - roll
      - pawn path 3
      - expect: {seat: 1}
