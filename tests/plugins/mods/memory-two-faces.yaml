name: Memory with two faces
description: Eight pairs. Each has two different faces, and a tile names its opposite.
players: {min: 1, max: 4}
# No trait is alike within a pair, so nothing but the rule tells which tiles belong together.
tiles:
  - {name: Hot, traits: {opposite: cold}}
  - {name: Cold, traits: {opposite: hot}}
  - {name: Wet, traits: {opposite: dry}}
  - {name: Dry, traits: {opposite: wet}}
  - {name: Day, traits: {opposite: night}}
  - {name: Night, traits: {opposite: day}}
  - {name: Fast, traits: {opposite: slow}}
  - {name: Slow, traits: {opposite: fast}}
  - {name: Loud, traits: {opposite: quiet}}
  - {name: Quiet, traits: {opposite: loud}}
  - {name: Hard, traits: {opposite: soft}}
  - {name: Soft, traits: {opposite: hard}}
  - {name: Old, traits: {opposite: young}}
  - {name: Young, traits: {opposite: old}}
  - {name: Sweet, traits: {opposite: sour}}
  - {name: Sour, traits: {opposite: sweet}}

turn:
  - flip: {as: first}
  - set: {sought: $first.opposite}
  - find:
      is: $sought
      trait: art
      as: second
      then: [collect: [$first, $second], play_again]
  - turn_down

end:
  - when: {at_most: [tiles_left, 0]}
    winners: {most: tiles}

scenarios:
  - name: Opposites are a pair
    grid: [[hot, wet, cold, .]]
    play: [flip a1, flip b1, flip c1, flip a1, expect: {seat: 1, areas: [[], [hot, cold]]}]
