# Secrets, locks, markers, areas and triggers.
players: {min: 2, max: 4}
tiles:
  - {name: Key, type: tool, copies: 8}
  - {name: Rope, type: tool, copies: 6}
  - {name: Map, type: paper, copies: 6}
  - {name: Note, type: paper, copies: 8}
grid: {rows: 3, columns: 4}
stacks: 1
markers: {guard: {locks: true}, torch: }
setup: [put: {marker: torch, at: b2}, turn_up: {column: {under: torch}}]
turn:
  - {id: call, name: {among: [left, right], as: way, secret: true}}
  - {id: flip, flip: {count: 2, as: flipped}}
  - if: {same: {cells: $flipped, by: type}}
    activate: {types_of: $flipped}
    else: [refresh: {types_of: $flipped}]
  - {id: pick, pick: {face: up, locked: false, verb: grab, as: got}}
  - if: {has: {in: $got, wanted: rivals}}
    do: [discard: $got, exhaust: {whose: rivals, type: tool}]
    else: [collect: $got]
  - if: {has: {like: $flipped}}
    swap: [a1, d3]
  - {id: draw, draw: {into: {empty: true}}}
  - move: {marker: guard, to: {adjacent: {of: {under: torch}, diagonal: true}}, stay: true}
  - {if: {active: paper}, lock: {cells: d1, until: guard}}
  - {id: tidy, turn_down: }
abilities:
  tool:
    offered: [flip, tidy]
    per_turn: 1
    do:
      - choose:
          spy: [peek: {count: 2, as: seen}, may_swap: $seen]
          stash: [hide: {paired: false}]
          pass: [remove: {from: me, to: next, verb: pass}]
  paper:
    offered: draw
    if: {at_least: [active_abilities, 1]}
    do: [remove: {type: paper, to: stack, verb: burn}, lock: {row: a3}]
  alarm:
    on: marker_moved
    by: rivals
    active: true
    do: [say: The $what is on $where., peek: {adjacent: $where}]
end:
  - {when: {at_least: [pairs, 3]}, winners: achiever}
  - {when: {at_least: [turns, 12]}, winners: {most: [pairs, active_abilities]}}
