# Dice, tracks, variables and the measures.
players: {min: 1, max: 5, teams: {from: 4, min: 2, max: 2}}
options:
  goal: {default: 40}
  windy: {default: true}
tiles:
  - {name: Lamp, type: brass, copies: 6, traits: {points: 3, origin: East Gate}}
  - {name: Bell, type: brass, copies: 6, traits: {points: 1, origin: Harbour}}
  - {name: Rug, type: cloth, copies: 6, traits: {points: 2, origin: East Gate}}
  - {name: Rag, type: cloth, copies: 6, traits: {points: -1}}
grid: {rows: 3, columns: 3}
stacks: 2
tracks: {day: {length: 30}, purse: {per_side: true, start: 2}}
dice: {die: [each: type, 2, wind], coin: [-1, 3]}
routines:
  restock: [draw: {face: down, as: fresh}, turn_down]
setup: [say: The stalls open., advance: {track: purse, by: sides, whose: rivals}]
turn:
  - roll:
      die: die
      as: wanted
      faces:
        wind: [{if: $windy, shuffle: {row: b2}}, advance: day, end_turn]
        2: [name: {trait: type, as: wanted}]
  - find: {is: $wanted, as: found, then: [collect: $found, play_again]}
  - choose:
      browse:
        - repeat: {times: 2, while: {at_most: [{cells: {face: up}}, 1]}, do: [flip: {as: shown}]}
        - note: {cells: $shown, trait: origin, as: origin}
        - mark: {cells: [{trait: {name: origin, is: $origin}}, art: rag], as: alike}
        - count: {number: {total: {trait: points, cells: $alike}}, as: worth}
        - say: $origin is worth $worth in $alike.
        - if: {any: [is: [$origin, harbour], equal: [$worth, 2]]}
          take: {as: gap}
          prompt: Take something, as $origin is cheap
          else: [bury: {in: $shown, not: {type: brass}}]
      gamble:
        - roll: {die: coin, as: luck}
        - advance: {track: purse, by: $luck}
      wholesale: [peek_stack, take_top]
  - if: {not: {at_least: [{kinds: art}, 3]}}
    advance: {track: day, to: {plus: [track: day, 1]}}
  - count: {number: {minus: [{times: [{total: points}, 2]}, {best_rival: tiles}]}, as: lead}
  - count: {number: {plus: [stacks_left, empty_stacks, turns, rounds, tiles_left]}, as: clock}
  - run: restock
end:
  - {id: rich, when: {at_least: [{together: {total: points}}, $goal]}, winners: everybody}
  - {id: broke, when: {equal: [track: purse, 0]}, winners: others}
  - {id: late, when: {at_least: [track: day, 30]}, winners: nobody}
  - id: closing
    when: {at_least: [turns, 14]}
    winners: {fewest: [{tiles: {type: cloth}}, {pairs: {by: type}}]}
