extends: classic-memory
name: Landslide
description: Memory on a slope. Tiles slide into the gaps, and too many pairs are as bad as too few.

options: {pairs: 8}
turn:
  add: [slide]
end:
  change:
    empty: {winners: {closest: {of: pairs, to: 3}}}
