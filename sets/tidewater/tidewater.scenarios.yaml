# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Low tide turns up a row and gives an extra park, so two gaps are filled
    grid: &table [[biscayne, acadia, olympic], [voyageurs, pelican, redwood]]
    active: [[sun]]
    play:
      - flip a1
      - flip b1
      - use sun
      - flip a2
      - expect: {grid: {b2: pelican, c1: down}, moves: [take a2, take c2]}
      - take c2
      - take a1
      - draw 1
      - draw 2
      - expect: {areas: [[biscayne, redwood]], stacks: [12, 12, 13]}
  - name: Driftwood takes the drawn park and draws again
    grid: *table
    stacks: [[congaree, everglades]]
    active: [[water]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - use water
      - take a1
      - draw 1
      - expect: {areas: [[biscayne, congaree]], grid: {a1: everglades}}
  - name: Mangrove sinks an unpaired tile, never a pair, and takes the top of a stack
    areas: [[], [acadia, acadia, olympic, redwood]]
    stack_sizes: [5, 4, 5]
    stacks: [[congaree]]
    active: [[forest]]
    play:
      - use forest
      - expect: {moves: [sink olympic, sink redwood]}
      - sink olympic
      - take 1
      - expect: {areas: [[congaree], [acadia, acadia, redwood]], stacks: [4, 5, 5], can: flip a1}
  - name: Sea wall locks a row and a column until the side's next turn
    grid: [[biscayne, acadia, olympic], [], [., redwood, voyageurs]]
    stacks: [[congaree]]
    active: [[mountain]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - use mountain
      - hiker a1
      - expect: {locked: [a1, b1, c1, a2, a3], refuses: {flip c1: locked by Sea wall}}
      - flip b3
      - flip c3
      - expect: {moves: [take b3, take c3]}
      - take b3
      - draw 1
      - hiker c3
      - expect: {seat: 0, locked: [c3], grid: {b1: acadia}}
