name: No tiles
players: {min: 2, max: 6}
tiles: []
dice:
  die: [1, 2, 3, 4, 5, 10]
tracks:
  score: {per_side: true, min: -99}
turn:
  - roll: {as: pips}
  - choose:
      keep: [advance: {track: score, by: {divide: [$pips, 2]}}]
      give:
        - choose_side: {among: rivals, verb: fine, as: them}
        - each_side: {of: $them, do: [advance: {track: score, by: -1}]}
end:
  - when: {at_least: [track: score, 8]}
    winners: {most: {track: score}}
