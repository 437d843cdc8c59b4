name: Whispers
description: Secret choices, a quiet referee, a hidden track and a printed board that lies face down.
players: {min: 2, max: 3}
tiles:
  - {name: Gate}
  - {name: Gold, copies: 3}
  - {name: Dirt, copies: 14}
zones:
  road: {shape: line, size: 8, seen_by: all, fixed: {gate: 1}, holds: all}
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
tracks: {secret: {hidden: true}, score: {per_side: true}}
variables:
  bet: {holds: name, per_side: true}
setup: [turn_down: road, deal: {from: deck, to: hand, count: 2}]
turn:
  - each_side: [name: {among: [1, 2, 3], secret: true, as: bet}, advance: {track: secret, by: $bet}]
  - pick: {in: road, as: spot}
  - consult: {art: gold, among: $spot, quiet: true, count: found}
  - if: {more_than: [$found, 0]}
    do: [say: "Found $found.", advance: score]
  - if: {has: {in: hand, art: gold}}
    say: I hold gold.
  - pick: {in: hand, verb: bury, as: card}
  - send: {cells: $card, to: deck, bottom: true}
  - send: {top: deck, to: hand}
  - disclose: $bet
  - if: {equal: [{remainder: [{track: secret}, 3]}, 0]}
    advance: score
end:
  - {when: {at_least: [turns, 8]}, winners: {most: {track: score}}}
