# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: The fullest basket wins
    grid: &last [[plum, "-", "-", "-"], &gaps ["-", "-", "-", "-"], *gaps, *gaps]
    areas: [[], [apple, pear]]
    rolls: [plum]
    play: [roll, flip a1, expect: {winners: [1]}]
  - name: Equal baskets share the win
    players: 3
    grid: *last
    areas: [[], [apple], []]
    rolls: [plum]
    play: [roll, flip a1, expect: {winners: [0, 1]}]
  - name: If the crow arrives, nobody wins
    tracks: {crow: 8}
    rolls: [crow]
    play: [roll, expect: {winners: []}]
