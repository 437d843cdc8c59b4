# A draft of some types, on a mix with changed options.
extends: plains-walker
options: {rows: 2, columns: 4, pairs_to_win: 2}
tiles: {remove: bison, add: [tidewater]}
abilities:
  water: [tidewater, high-country]
draft: [high-country, tidewater]
