name: Half seen
description: Rules over a grid that is partly face down, and a track that runs backwards.
players: {min: 1, max: 3}
tiles:
  - {name: Ant, copies: 8, traits: {legs: 6}}
  - {name: Hen, copies: 5, traits: {legs: 2}}
  - {name: Dog, copies: 3, traits: {legs: 4}}
grid: {rows: 4, columns: 4}
dice: {die: [1, 2, 3, 4, 5, 6]}
tracks:
  score: {per_side: true}
  clock: {length: 9, start: 4}
turn:
  - flip: {as: new}
  - if: {same: {column: $new}}
    advance: {track: score, by: {total: {trait: legs, cells: {row: $new}}}}
  - note: {cells: a1, trait: art, as: corner}
  - if: {is: [$corner, hen]}
    turn_down: {highest: {trait: legs, of: {row: $new}}}
  - roll: {as: rolled}
  - advance: {track: score, by: {minus: [{pairs: {in: {column: $new}}}, $rolled]}}
  - advance: {track: clock, by: {minus: [$rolled, 4]}}
end:
  - when: {any: [at_least: [turns, 14], at_least: [kinds: {trait: art, in: {}}, 4]]}
    winners: {most: [{track: score}, {cells: {art: ant}}]}
