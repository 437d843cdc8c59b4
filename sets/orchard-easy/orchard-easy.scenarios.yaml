# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: The crow needs thirteen steps
    tracks: {crow: 11}
    rolls: [crow, crow]
    play: [roll, expect: {over: false}, roll, expect: {ending: crow}]
