name: Showdown
description: Scoring and winners that name tiles which not everyone sees.
players: {min: 2, max: 3}
tiles: [standard-deck]
zones:
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  lane: {shape: pile, per_side: true, seen_by: all}
tracks:
  score: {per_side: true}
  debt: {per_side: true, hidden: true}
round:
  setup:
    - send: {cells: [hand: all, lane: all], to: deck}
    - shuffle: deck
    - deal: {from: deck, to: lane, count: 1, face: down}
  until: {at_least: [{together: {tiles: [hand, lane]}}, {times: [sides, 4]}]}
  score:
    - mark_side: {sides: {most: {total: {trait: number, cells: hand}}}, as: best}
    - each_side: {of: $best, do: [advance: {track: score, by: 3}]}
    - each_side: [run: bonus]
routines:
  bonus:
    - if: {has: {in: lane, trait: {name: suit, is: hearts}}}
      advance: score
    - advance: {track: score, by: {minus: [{kinds: {trait: suit, in: lane}}, 2]}}
turn:
  - choose:
      hold: [send: {top: deck, to: hand}]
      show: [send: {top: deck, to: lane}, run: bonus]
  - if: {more_than: [{total: {trait: number, cells: {hand: all}}}, 15]}
    advance: debt
end:
  - when: {at_least: [rounds, 4]}
    winners: {most: [{total: {trait: number, cells: [lane, hand]}}, {track: score}]}
