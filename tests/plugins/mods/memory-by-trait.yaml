name: Memory by trait
description: Eight pairs. A big and a small animal of one kind belong together.
players: {min: 1, max: 4}
tiles:
  - each:
      animal: [cat, dog, horse, goat, sheep, goose, mouse, rabbit]
      build: [Big, Small]
    name: $build $animal

turn:
  - flip: {count: 2, as: both}
  - if: {same: {cells: $both, by: animal}}
    do: [collect: $both, play_again]
    else: [turn_down]

end:
  - when: {at_most: [tiles_left, 0]}
    winners: {most: {pairs: {by: animal}}}

scenarios:
  - name: The animal makes a pair, and the build does not
    grid: [[big-cat, big-dog, small-cat, .]]
    play:
      - flip a1
      - flip b1
      - flip a1
      - flip c1
      - expect: {seat: 1, areas: [[], [big-cat, small-cat]]}
