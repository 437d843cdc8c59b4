# Every shape of zone, shared and for each side, beside a main grid with stacks.
name: Crowded
players: {min: 2, max: 4}
tiles:
  - each: {thing: [Ant, Bee, Cat, Dog, Eel, Fox, Gnu, Hen, Jay, Kid]}
    name: $thing
    copies: 6
zones:
  road: {shape: line, size: 9, seen_by: all, holds: all}
  market: {shape: hand, seen_by: all}
  shelf: {shape: line, size: 3, per_side: true, seen_by: owner}
  loot: {shape: pile, per_side: true, seen_by: all}
  deck: {shape: pile, holds: {copies: 3, art: [ant, bee, cat, dog, eel, fox, gnu, hen]}}
grid: {rows: 2, columns: 3}
stacks: 3
markers:
  pawn: {per_side: true}
tracks:
  luck: {min: -9}
setup:
  - deal: {from: deck, to: shelf, count: 2}
  - deal: {from: deck, to: market, count: 3}
  - each_side: [put: {marker: pawn, at: {in: road, place: 1}}]
turn:
  - flip: {as: found}
  - send: {cells: $found, to: loot}
  - pick: {in: loot, verb: sell, as: sold}
  - pick: {in: market, verb: buy, as: bought}
  - swap: [$sold, $bought]
  - pick: {in: road, verb: walk, as: goal}
  - put: {marker: pawn, at: $goal}
  - advance: {track: luck, by: -1}
  - reverse
end:
  - when: {at_most: [track: luck, -5]}
    winners: {most: {tiles: {in: loot}}}
