name: Rivers
players: {min: 2, max: 2}
tiles:
  - {name: Spring, copies: 30, edges: [river, meadow, meadow, meadow]}
  - {name: Bend, copies: 50, edges: [river, river, meadow, meadow]}
zones:
  pile: {shape: pile, holds: all}
  table: {shape: grid, border: false, seen_by: all}
setup:
  - scatter: {top: pile, to: table, turn: false}
turn:
  - turn_up: {top: pile}
  - lay: {top: pile, to: table, match: edges}
end:
  - when: turns >= 75
    winners: everybody
