extends: classic-memory
name: Fewest pairs
description: Memory that the fewest pairs win, so it is best to flip a known miss for ever.
players: {min: 2, max: 4}
options: {pairs: 6}

end:
  change:
    empty: {winners: {fewest: pairs}}
