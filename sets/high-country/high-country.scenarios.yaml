# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Alpenglow turns up the neighbours of a tile and gives an extra park
    grid: &table [[zion, denali, sequoia], [yosemite, grizzly, glacier]]
    active: [[sun]]
    play:
      - flip a1
      - flip b1
      - use sun
      - light b1
      - expect: {grid: {b2: grizzly, a2: down}, moves: [take a1, take c1]}
      - take c1
      - expect: {areas: [[sequoia]], moves: [take a1, take b1, take b2]}
  - name: Snowmelt takes the top of a stack
    grid: *table
    stacks: [[], [shenandoah]]
    active: [[water]]
    play: [flip a1, flip b1, take a1, use water, take 2, expect: {areas: [[zion, shenandoah]]}]
  - name: Pack rat steals an unpaired tile that gives no pair
    areas: [[zion], [zion, denali, denali, sequoia]]
    grid: [[yosemite, great-basin]]
    active: [[forest]]
    play:
      - flip a1
      - flip b1
      - take a1
      - use forest
      - expect: {moves: [steal sequoia]}
      - steal sequoia
      - expect: {areas: [[zion, yosemite, sequoia], [zion, denali, denali]]}
  - name: Rockfall locks the hiker's neighbours
    grid: *table
    active: [[mountain]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - use mountain
      - hiker b2
      - expect: {locked: [b1, a2, b2, c2, b3], moves: [flip a1, flip c1, flip a3, flip c3]}
