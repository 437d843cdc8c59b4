name: Trees on the main grid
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
turn:
  - flip: {count: 2, as: shown}
  - if: {same: $shown}
    do: [collect: $shown, play_again]
    else: [turn_down: $shown]
end:
  - when: {at_most: [tiles_left, 0]}
    winners: {most: pairs}
