# yaml-language-server: $schema=../schemas/mod.json
name: Pig
description: Throw as often as you dare, and bank the pot before a one wipes it out.
players: {min: 2, max: 6}
tiles: []
dice: {die: [1, 2, 3, 4, 5, 6]}
tracks:
  score: {per_side: true}
  pot: {}

turn:  # one throw; play_again keeps the die
  - roll: {as: rolled}
  - if: $rolled = 1
    do: [advance: {track: pot, to: 0}, end_turn]
  - advance: {track: pot, by: $rolled}
  - choose:
      again: [play_again]
      hold: [advance: {track: score, by: pot}, advance: {track: pot, to: 0}]

end:
  - {when: score >= 100, winners: {most: score}}

scenarios:
  - {name: Holding banks, rolls: [4, 5], play: [roll, again, roll, hold, expect: {scores: [9, 0], seat: 1}]}
  - {name: A one loses the pot, rolls: [4, 1], play: [roll, again, roll, expect: {scores: [0, 0], seat: 1}]}
