# yaml-language-server: $schema=../../schemas/mod.json
extends: orchard-memo
name: "Orchard: Who Has More"
description: Beat the crow together, but only the fullest basket wins.
version: "1.0"
order: 4

end:
  change:
    harvest:
      winners: {most: tiles}
      rulebook: >-
        When the last fruit is in a basket, the crow is beaten. Whoever has the most fruit wins, and
        players who are tied share the win.
