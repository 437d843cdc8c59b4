name: Forks
players: {min: 2, max: 2}
tiles: []
zones:
  trail: {shape: path, size: 12, links: {1: [2, 6], 5: 9}}
markers:
  pawn: {per_side: true}
setup:
  - each_side: [put: {marker: pawn, at: {in: trail, place: 1}}]
turn:
  - move: {marker: pawn, to: {ahead: {of: {under: pawn}, by: 2}}, gaps: true}
end:
  - when: turns >= 4
    winners: everybody
