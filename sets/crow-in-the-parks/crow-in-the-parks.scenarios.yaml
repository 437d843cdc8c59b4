# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: A type on the die refreshes that ability, and the turn goes on
    rolls: [water]
    play: [roll, expect: {active: [[water], []], can: flip a1, tracks: {crow: 0}}]
  - name: Everybody loses when the crow arrives
    options: {crow_steps: 1}
    rolls: [crow]
    play: [roll, expect: {winners: [], ending: crow}]
  - name: The players' pairs count together
    options: {pairs_to_win: 2}
    grid: [[arches, badlands]]
    areas: [[arches], [saguaro, saguaro]]
    rolls: [crow]
    play: [roll, flip a1, flip b1, take a1, expect: {winners: [0, 1]}]
