name: Trees in zones
players: {min: 2, max: 2}
tiles:
  - {name: Ash, copies: 2}
  - {name: Beech, copies: 2}
  - {name: Birch, copies: 2}
  - {name: Cedar, copies: 2}
  - {name: Elm, copies: 2}
  - {name: Fir, copies: 2}
  - {name: Larch, copies: 2}
  - {name: Maple, copies: 2}
  - {name: Oak, copies: 2}
  - {name: Pine, copies: 2}
  - {name: Rowan, copies: 2}
  - {name: Yew, copies: 2}
zones:
  wood: {shape: grid, size: 24, holds: all}
  logs: {shape: pile, per_side: true, seen_by: all}
turn:
  - flip: {in: wood, count: 2, as: shown}
  - if: {same: $shown}
    do: [send: {cells: $shown, to: logs}, play_again]
    else: [turn_down: $shown]
end:
  - when: {at_most: [tiles: wood, 0]}
    winners: {most: {pairs: {in: logs}}}
