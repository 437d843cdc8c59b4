# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: The right fruit goes into the basket, and the next player rolls
    grid: [[apple, pear]]
    rolls: [apple]
    play:
      - expect: {moves: [roll], tracks: {crow: 0}}
      - roll
      - flip a1
      - expect: {seat: 1, moves: [roll], areas: [[apple], []], grid: {a1: empty}}
  - name: Another fruit is turned back in its place
    grid: [[apple, pear]]
    rolls: [apple]
    play: [roll, flip b1, expect: {seat: 1, areas: [[], []], grid: {b1: down pear}}]
  - name: A colour with no fruit left still gives a flip, and the basket can name it
    grid: [["-", "-", "-", "-"]]
    areas: [[apple, apple, apple, apple]]
    rolls: [apple, basket]
    play:
      - roll
      - flip a2
      - roll
      - expect: {moves: [name apple, name pear, name cherry, name plum]}
  - name: The basket counts only the fruit that was named
    grid: [[apple, pear]]
    rolls: [basket, basket]
    play:
      - roll
      - name pear
      - flip a1
      - roll
      - name pear
      - flip b1
      - expect: {areas: [[], [pear]]}
  - name: The crow moves one step, and nothing is flipped
    rolls: [crow]
    play: [roll, expect: {seat: 1, moves: [roll], tracks: {crow: 1}}]
  - name: Everybody loses at the ninth crow
    tracks: {crow: 7}
    rolls: [crow, crow]
    play: [roll, expect: {over: false}, roll, expect: {winners: [], ending: crow}]
  - name: Everybody wins with the last fruit
    players: 3
    grid: [[plum, "-", "-", "-"], &gaps ["-", "-", "-", "-"], *gaps, *gaps]
    rolls: [plum]
    play: [roll, flip a1, expect: {winners: [0, 1, 2]}]
