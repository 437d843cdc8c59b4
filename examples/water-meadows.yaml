name: Water meadows
description: Lay brooks, graze your sheep between them, and score when a meadow has grown to five tiles.
players: {min: 2, max: 4}
tiles:
  - name: Reach
    copies: 7
    edges: [[meadow 1, brook, meadow 2], meadow 2, [meadow 2, brook, meadow 1], meadow 1]
  - name: Bend
    copies: 9
    edges: [[meadow 1, brook, meadow 2], [meadow 2, brook, meadow 1], meadow 1, meadow 1]
  - name: Fork
    copies: 4
    edges:
      - [meadow 1, brook, meadow 2]
      - [meadow 2, brook, meadow 3]
      - [meadow 3, brook, meadow 1]
      - meadow 1
looks: {brook: {colour: blue}, meadow: {colour: green}, sheep: {symbol: 🐑}}
zones:
  pile: {shape: pile, holds: all}
  table: {shape: grid, border: false, seen_by: all}
tracks:
  score: {per_side: true}
  sheep: {per_side: true, start: 4}
turn:
  - turn_up: {top: pile}
  - lay: {top: pile, to: table, match: edges, as: laid}
  - claim:
      on: $laid
      with: sheep
      by: meadow
      where: tiles(joined($laid, by = $region)) < 5
      optional: true
  - each_region:
      of: $laid
      by: meadow
      do:
        - if: tiles(joined($tile, by = $region)) >= 5
          do:
            - each_region:
                beside: joined($tile, by = $region)
                tile: bank
                by: brook
                as: brook
                do:
                  - each_side:
                      - advance:
                          track: score
                          by: pieces(joined($tile, by = $region))
            - take_back: joined($tile, by = $region)
end:
  - {when: turn_over and not has(pile), winners: {most: score}}
scenarios:
  - name: A meadow of five tiles pays each sheep for each brook, and the far bank waits
    zones:
      table: {"0,0": reach, "0,1": reach, "1,0": reach, "1,1": reach}
      pile: [reach, bend, ...]
    marks:
      table: {"0,0": [sheep of seat 1 on meadow right, sheep of seat 0 on meadow left]}
    play:
      - lay table 0,2
      - expect: {moves: [claim meadow left, skip]}
      - claim meadow left
      - expect:
          scores: [0, 2]
          tracks: {sheep: [2, 4]}
          marks: {table: {"0,0": sheep of seat 0 on meadow left}}
