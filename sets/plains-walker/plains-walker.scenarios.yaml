# yaml-language-server: $schema=../../schemas/mod.json
# Types used below. Sun: arches, saguaro. Water: wind-cave, mammoth-cave.
# Forest: mesa-verde, bryce-canyon. Mountain: badlands, grand-teton. Wildlife: bison, pronghorn.
scenarios:
  - name: The table starts face down, with three stacks of 13 and nothing active
    play:
      - expect:
          seat: 0
          stacks: [13, 13, 13]
          markers: {hiker: "off"}
          active: [[], []]
          grid: {a1: down, c3: down}
          moves: [flip a1, flip b1, flip c1, flip a2, flip b2, flip c2, flip a3, flip b3, flip c3]

  - name: A turn is flip, flip, take, draw, hiker; then unlocked tiles turn down
    grid: &plain [[arches, badlands, wind-cave], [mesa-verde, saguaro, bison], [pronghorn, grand-teton, mammoth-cave]]
    stacks: [[], [bryce-canyon]]
    play:
      - flip a1
      - expect: {refuses: {flip a1: already face up, take a1: not a move now}}
      - flip b1
      - expect: {moves: [take a1, take b1], active: [[], []]}
      - take a1
      - expect: {areas: [[arches], []], grid: {a1: empty}, moves: [draw 1, draw 2, draw 3]}
      - draw 2
      - expect: {grid: {a1: bryce-canyon}, stacks: [13, 12, 13], moves: [hiker a1, hiker b1]}
      - hiker b1
      - expect: {seat: 1, grid: {a1: down bryce-canyon, b1: badlands}, locked: [b1]}

  - name: The hiker's tile cannot be taken, counts for no refresh, and the hiker must move on
    grid: *plain
    stacks: [[bryce-canyon, canyonlands]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - hiker b1
      - flip b3
      - flip c1
      - expect:
          active: [[], []]
          moves: [take c1, take b3]
          refuses: {take b1: b1 is locked by the hiker}
      - take c1
      - draw 1
      - expect: {moves: [hiker c1, hiker b3], refuses: {hiker b1: where the hiker is}}
      - hiker c1
      - expect: {grid: {b1: down, b3: down, c1: canyonlands}, locked: [c1]}

  - name: Equal types refresh that ability at once, and a spent tile can be taken
    grid: *plain
    play: [flip c1, flip c3, expect: {active: [[water], []], can: [take c1, take c3]}]

  - name: Wildlife and a park refresh the park's ability
    grid: *plain
    play: [flip c2, flip b1, expect: {active: [[mountain], []], moves: [take b1, take c2]}]

  - name: Two wildlife give a choice of inactive abilities, which cannot be declined
    grid: *plain
    active: [[forest]]
    play:
      - flip c2
      - flip a3
      - expect:
          moves: [refresh sun, refresh water, refresh mountain]
          refuses: {refresh forest: already active}
      - refresh water
      - expect: {active: [[forest, water]]}

  - name: A choice with one option is still offered
    grid: *plain
    active: [[sun, water, forest]]
    play: [flip c2, flip a3, expect: {moves: [refresh mountain]}]

  - name: A choice with no option is skipped
    grid: *plain
    active: [[sun, water, forest, mountain]]
    play: [flip c2, flip a3, expect: {can: [take c2, take a3]}]

  - name: Taken wildlife leaves the game and gives a refresh
    grid: *plain
    play:
      - flip c2
      - flip b1
      - take c2
      - expect: {areas: [[], []], moves: [refresh sun, refresh water, refresh forest]}
      - refresh sun
      - expect: {active: [[mountain, sun]], moves: [draw 1, draw 2, draw 3]}

  - name: A drawn tile refreshes nothing
    grid: *plain
    stacks: [[canyonlands]]
    play: [flip a1, flip b1, take a1, draw 1, expect: {active: [[], []]}]

  - name: An empty stack cannot be drawn from
    grid: *plain
    stack_sizes: [0, 5, 5]
    play: [flip a1, flip b1, take a1, expect: {moves: [draw 2, draw 3], refuses: {draw 1: is empty}}]

  - name: Sun flips one more tile, which refreshes without a match and can be taken
    grid: *plain
    active: [[sun]]
    play:
      - expect: {cannot: use sun}
      - flip a1
      - flip b1
      - use sun
      - expect: {active: [[]], cannot: [flip a1, take a1]}
      - flip c1
      - expect: {active: [[water]], moves: [take a1, take b1, take c1]}

  - name: Sun can be used in the turn that refreshed it, but only once
    grid: [[arches, saguaro, big-bend]]
    play:
      - flip a1
      - flip b1
      - use sun
      - flip c1
      - expect: {active: [[sun]], refuses: {use sun: again this turn}}

  - name: Sun on wildlife offers the inactive types of the unspent flipped tiles
    grid: *plain
    active: [[sun, forest]]
    play:
      - flip b1
      - flip c1
      - use sun
      - flip c2
      - expect: {moves: [refresh water, refresh mountain]}

  - name: Sun on wildlife leaves out an ability that is active
    grid: *plain
    active: [[sun, water]]
    play: [flip b1, flip c1, use sun, flip c2, expect: {moves: [refresh mountain]}]

  - name: Tiles are spent even if their ability was active already, so Sun on wildlife does nothing
    grid: *plain
    active: [[sun]]
    play:
      - flip a1
      - flip b2
      - use sun
      - flip c2
      - expect: {active: [[]], moves: [take a1, take b2, take c2]}

  - name: Sun is not offered without a tile to flip
    options: {rows: 1}
    grid: [[arches, badlands, wind-cave]]
    stacks: [[mesa-verde]]
    active: [[], [sun]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - hiker b1
      - flip a1
      - flip c1
      - expect: {refuses: {use sun: nothing to act on}}

  - name: Water hides an unpaired tile, old or new, and its twin turns it up again
    grid: *plain
    areas: [[saguaro, canyonlands, canyonlands]]
    stacks: [[bryce-canyon, big-bend]]
    active: [[water]]
    play:
      - flip a1
      - flip b1
      - expect: {cannot: use water}
      - take a1
      - use water
      - expect: {moves: [hide saguaro, hide arches]}
      - hide saguaro
      - expect: {areas: [[down saguaro, arches, canyonlands, canyonlands]], active: [[]]}
      - draw 1
      - hiker b1
      - flip c1
      - flip a2
      - take c1
      - draw 1
      - hiker c1
      - flip b2
      - flip b3
      - take b2
      - expect: {areas: [[saguaro, saguaro, arches, canyonlands, canyonlands]]}

  - name: Water needs a park to have been taken this turn
    grid: *plain
    areas: [[canyonlands]]
    active: [[water]]
    play: [flip c2, flip b1, take c2, refresh sun, expect: {moves: [draw 1, draw 2, draw 3]}]

  - name: Water needs an unpaired tile
    grid: *plain
    areas: [[arches]]
    active: [[water]]
    play: [flip a1, flip b1, take a1, expect: {cannot: use water}]

  - name: Forest is offered before each step, but not between the flips
    grid: *plain
    active: [[forest]]
    play:
      - expect: {can: use forest}
      - flip a1
      - expect: {refuses: {use forest: at this point}}
      - flip b1
      - expect: {can: use forest}
      - take a1
      - expect: {can: use forest}
      - draw 1
      - expect: {can: use forest}

  - name: Forest looks at two tiles and can swap them
    grid: *plain
    active: [[forest, sun]]
    play:
      - use forest
      - peek a1
      - expect: {cannot: [peek a1, use sun, swap]}
      - peek b1
      - expect: {moves: [swap, keep], grid: {a1: down}}
      - swap
      - expect: {grid: {a1: down badlands, b1: down arches}, active: [[sun]], can: flip a1}

  - name: Forest can keep them, and be used again in the turn if it is refreshed
    grid: *plain
    active: [[forest]]
    play:
      - use forest
      - peek a1
      - peek b1
      - keep
      - flip a2
      - flip c2
      - expect: {grid: {a1: down arches}, can: use forest}

  - name: Forest can follow another ability, but not interrupt one
    grid: *plain
    active: [[forest, sun]]
    play:
      - flip a1
      - flip b1
      - use sun
      - expect: {refuses: {use forest: inside another ability}}
      - flip c1
      - expect: {can: use forest}

  - name: Forest needs two tiles to look at
    options: {rows: 1}
    grid: [[arches, badlands, wind-cave]]
    active: [[forest]]
    play: [flip a1, flip b1, expect: {moves: [take a1, take b1]}]

  - name: Mountain puts the hiker on a face-down tile, which cannot be flipped or looked at
    grid: *plain
    active: [[mountain], [forest]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - use mountain
      - expect: {moves: [hiker c1, hiker a2, hiker b2, hiker c2, hiker a3, hiker b3, hiker c3]}
      - hiker c3
      - expect:
          seat: 1
          grid: {a1: down, b1: down, c3: down}
          refuses: {flip c3: locked by the hiker}
      - use forest
      - expect: {refuses: {peek c3: locked by the hiker}}

  - name: Mountain can leave the hiker where it is
    grid: *plain
    active: [[], [mountain]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - hiker b1
      - flip c1
      - flip a2
      - take c1
      - draw 1
      - use mountain
      - expect: {cannot: [hiker c1, hiker a2]}
      - hiker b1
      - expect: {seat: 0, grid: {b1: badlands, a2: down}, locked: [b1]}

  - name: The third pair wins the moment it is taken
    grid: *plain
    areas: [[canyonlands, canyonlands, big-bend, big-bend, arches]]
    play: [flip a1, flip b1, take a1, expect: {winners: [0], ending: pairs, grid: {a1: empty}, turn: 1}]

  - name: One empty stack does not end the game
    grid: *plain
    stack_sizes: [1, 5, 5]
    play: [flip a1, flip b1, take a1, draw 1, expect: {over: false}]

  - name: The second empty stack ends it at once, and most pairs wins
    grid: *plain
    stack_sizes: [1, 0, 5]
    areas: [[], [big-bend, big-bend]]
    active: [[mountain, sun]]
    play: [flip a1, flip b1, take a1, draw 1, expect: {winners: [1], ending: stacks}]

  - name: Active abilities break a tie
    grid: *plain
    stack_sizes: [1, 0, 5]
    active: [[sun], [sun, water]]
    play: [flip a1, flip b1, take a1, draw 1, expect: {winners: [1]}]

  - name: Sides that are still tied share the win
    players: 3
    grid: *plain
    stack_sizes: [1, 0, 5]
    active: [[sun], [], [water]]
    play: [flip a1, flip b1, take a1, draw 1, expect: {winners: [0, 2]}]

  - name: Other sizes split the stacks evenly, the earlier ones taking the extras
    options: {rows: 2, columns: 5}
    play: [expect: {stacks: [8, 8, 8, 7, 7]}]

  - name: With four stacks, two empty ones are not enough
    options: {columns: 4}
    grid: [[arches, badlands]]
    stack_sizes: [1, 0, 5, 5]
    play: [flip a1, flip b1, take a1, draw 1, expect: {over: false}]

  - name: With four stacks, three are
    options: {columns: 4}
    grid: [[arches, badlands]]
    stack_sizes: [1, 0, 0, 5]
    play: [flip a1, flip b1, take a1, draw 1, expect: {ending: stacks}]

  - name: A single stack ends the game only when it runs out
    options: {columns: 1}
    grid: [[arches], [badlands], [wind-cave]]
    stacks: [[mesa-verde]]
    stack_sizes: [2]
    play:
      - flip a1
      - flip a2
      - take a1
      - draw 1
      - hiker a1
      - flip a2
      - flip a3
      - take a2
      - expect: {over: false}
      - draw 1
      - expect: {ending: stacks}

  - name: Teammates share an area, take turns in rotation, and win together
    players: 5
    options: {pairs_to_win: 1}
    grid: [[arches, badlands, wind-cave], [mesa-verde, arches, grand-teton]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - hiker a1
      - expect: {seat: 1}
      - flip c1
      - flip a2
      - take c1
      - draw 1
      - hiker c1
      - expect: {seat: 2}
      - flip b2
      - flip c2
      - take b2
      - expect: {winners: [0, 2, 4]}
