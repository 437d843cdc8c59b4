name: Memory by note
description: Eight pairs. The first tile names a tool, and the second must show it.
players: {min: 1, max: 4}
tiles:
  - each:
      tool: [Axe, Saw, Drill, File, Hammer, Pliers, Rake, Spade]
    name: $tool
    copies: 2

turn:
  - flip: {as: first}
  - set: {sought: $first.art}
  - flip: {as: second}
  - if: {has: {in: $second, art: $sought}}
    do: [collect: [$first, $second], play_again]
    else: [turn_down]

end:
  - when: {at_most: [tiles_left, 0]}
    winners: {most: pairs}

scenarios:
  - name: Only the noted tool is a match
    grid: [[axe, saw, axe, .]]
    play: [flip a1, flip b1, flip a1, flip c1, expect: {seat: 1, areas: [[], [axe, axe]]}]
