# yaml-language-server: $schema=../schemas/mod.json
extends: classic-memory
name: Triples
description: Memory in which three alike make a set.

options: {remove: pairs}
rulings: {remove: tradition}
tiles:
  - {name: Anchor, copies: 3, symbol: ⚓}
  - {name: Flag, copies: 3, symbol: ⚑}
  - {name: Moon, copies: 3, symbol: ☾}
  - {name: Star, copies: 3, symbol: ★}
deal: {sets_of: 3}

turn:
  change:
    flip: {flip: {count: 3}}
end:
  change:
    empty: {winners: {most: pairs(size = 3)}}

scenarios:
  - name: Two alike are not enough
    grid: [[star, star, moon, star]]
    play:
      - flip a1
      - flip b1
      - flip c1
      - expect: {seat: 1, areas: [[], []]}
      - flip a1
      - flip b1
      - flip d1
      - expect: {seat: 1, areas: [[], [star, star, star]]}
