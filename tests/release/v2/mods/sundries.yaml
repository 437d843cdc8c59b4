name: Sundries
description: The words that no other recorded game uses.
players: {min: 2, max: 3}
tiles:
  - {each: {size: [1, 2, 3, 4]}, name: Stone $size, copies: 4}
grid: {rows: 4, columns: 4}
tracks: {score: {per_side: true}}
turn:
  - flip: {as: new}
  - each_tile:
      cells: {diagonal: $new, valued: {trait: size, at_least: 3}}
      do: [advance: {track: score, by: {highest: [{place_of: $tile}, 5]}}]
  - if: {less_than: [{cells: {within: {of: $new, steps: 1}, face: up}}, 1]}
    reverse:
  - if: {has: {toward: {of: $new, direction: down}, face: up}}
    miss_turn: next
  - if: {has: {in: $new, lowest: {trait: size, of: {face: up}}}}
    advance: score
end:
  - {when: {not: {has: {face: down}}}, winners: {most: {track: score}}}
