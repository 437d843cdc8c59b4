# yaml-language-server: $schema=../schemas/mod.json
name: Honeycomb
description: Fill the comb with hexagons, and score the length of each trail that you add to.
players: {min: 2, max: 3}
tiles:
  - {name: Arc, copies: 8, edges: [trail, wax, trail, wax, wax, wax]}
  - {name: Lane, copies: 7, edges: [trail, wax, wax, trail, wax, wax]}
  - {name: Two loops, copies: 5, edges: [trail 1, trail 1, wax, trail 2, trail 2, wax]}
  - {name: Star, copies: 4, edges: [trail, wax, trail, wax, trail, wax]}
looks:
  wax: {colour: yellow}
  trail: {colour: brown}
zones:
  pile: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  comb: {shape: hexagons, radius: 2, seen_by: all}
tracks:
  score: {per_side: true}

setup:
  - deal: {from: pile, to: hand, count: 2}

turn:
  - lay: {in: hand, to: comb, touch: true, match: edges, as: laid}
  - advance:
      track: score
      by: tiles(joined($laid, by = trail))
    rulebook: Score 1 for each tile of the trails that run through it, counting the new tile once.
  - send: {top: pile, to: hand}

end:
  - {when: turns >= 18, winners: {most: score}}

scenarios:
  - name: A trail scores each of its tiles
    zones: {comb: {c3: lane}, hand 1: [lane]}
    play: [lay lane comb c2, expect: {scores: [2, 0]}]
