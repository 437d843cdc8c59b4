# yaml-language-server: $schema=../schemas/mod.json
extends: plains-walker
name: Sun needs a match
description: The other reading of Sun. Its tile refreshes only with an unspent tile of its type.

rulings: {remove: abilities}
abilities:
  sun:
    text: Before taking, flip one more tile. It can match an unspent tile. Once a turn.
    rulebook: >-
      Once a turn, flip one more tile, which you may then take. A park refreshes the ability of its
      type only if you flipped another of that type at the start of this turn, and that is not
      spent. Wildlife refreshes the ability of any such park; you choose which.
    do:
      change:
        refresh-its-type:
          if: has($flipped, not $spent, like($extra.type))

scenarios:
  - name: A match refreshes
    grid: [[badlands, wind-cave, mammoth-cave]]
    active: [[sun]]
    play: [flip a1, flip b1, use sun, flip c1, expect: {active: [[water]]}]
  - name: No match, no refresh
    grid: [[badlands, wind-cave, mesa-verde]]
    active: [[sun]]
    play: [flip a1, flip b1, use sun, flip c1, expect: {active: [[]]}]
