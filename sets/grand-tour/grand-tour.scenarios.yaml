# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Sides draft in snake order until each has one ability of each type
    play:
      - expect: {seat: 0, turn: 0, stacks: [32, 32, 32, 32]}
      - draft tidewater/sun
      - expect: {seat: 1, refuses: {draft tidewater/sun: has been picked}}
      - draft high-country/sun
      - expect: {seat: 1, refuses: {draft plains-walker/sun: already have}}
      - draft tidewater/water
      - expect: {seat: 0}
      - draft plains-walker/water
      - expect: {seat: 0}
      - draft tidewater/forest
      - draft high-country/forest
      - draft tidewater/mountain
      - expect: {seat: 0, moves: [draft plains-walker/mountain, draft high-country/mountain]}
      - draft high-country/mountain
      - expect: {seat: 0, turn: 1, can: flip d4, active: [[], []]}
