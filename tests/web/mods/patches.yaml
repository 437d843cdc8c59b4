name: Patches
players: {min: 2, max: 2}
tiles:
  - {name: Hook, copies: 4, mirrors: true, colour: blue, cells: [[x, x, x], [x, ., .]]}
  - {name: Dot, copies: 5, colour: yellow}
zones:
  hand: {shape: hand, per_side: true}
  pile: {shape: pile, holds: all}
  land: {shape: hexagons, radius: 2, seen_by: all}
setup:
  - deal: {from: pile, to: hand, count: 4}
turn:
  - lay: {cells: hand, to: land}
  - write: {text: "!", on: {top: {hand: rivals}}}
  - write: {text: psst, on: {top: pile}, for: me}
end:
  - when: turns >= 4
    winners: everybody
