# yaml-language-server: $schema=../../schemas/mod.json
name: Concentration
description: Memory with 52 playing cards. A pair has the same rank and the same colour.
version: "1.0"
since_release: 2
order: 16

players: {min: 1, max: 8}
tiles: [standard-deck]
grid: {rows: 4, columns: 13}

turn:
  - id: flip
    flip: {count: 2, as: flipped}
  - id: match
    if: [same: {cells: $flipped, by: rank}, same: {cells: $flipped, by: colour}]
    do: [collect: $flipped, play_again]
    else: [turn_down]

end:
  - id: empty
    text: The grid is empty.
    when: {at_most: [tiles_left, 0]}
    winners: {most: tiles}
