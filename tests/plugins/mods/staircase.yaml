name: Staircase
description: Draw numbers, and put each in a free place, so that all six rise from left to right.
players: {min: 1, max: 1}
tiles:
  - {each: {height: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]}, name: Step $height}
zones:
  bag: {shape: pile, holds: all}
  drawn: {shape: hand, seen_by: all}
  stairs: {shape: grid, rows: 1, columns: 6, seen_by: all}

turn:
  - send: {top: bag, to: drawn}
  - count: {number: {total: {trait: height, cells: drawn}}, as: height}
  - mark: {in: stairs, valued: {trait: height, at_least: $height}, as: higher}
  - mark: {in: stairs, valued: {trait: height, at_most: $height}, as: lower}
  - pick:
      in: stairs
      empty: true
      not: [toward: {of: $higher, direction: right}, toward: {of: $lower, direction: left}]
      gaps: true
      verb: put
      as: spot
  - {if: cells($spot) = 1, send: {cells: drawn, to: $spot}}
  - discard: drawn

end:
  - {when: tiles(stairs) = 6, winners: everybody}
  - {when: turn_over and not has(bag), winners: nobody}
