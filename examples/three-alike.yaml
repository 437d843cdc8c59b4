# yaml-language-server: $schema=../schemas/mod.json
name: Three alike
description: Ask for the lowest and highest cards until three match. Three sets win, and so do the 7s.
players: {min: 3, max: 6}
rulebook: {tile: card}
tiles:
  - {each: {number: 1 to 12}, name: $number, copies: 3}

zones:
  deck: {shape: pile, holds: all}
  middle: {shape: line, size: 9}
  hand: {shape: hand, per_side: true}

setup:
  - deal: {from: deck, to: hand, count: {look_up: {key: sides, table: {3: 9, 4: 7, 5: 6, 6: 5}}}}
  - send: {in: deck, to: middle}

turn:
  - repeat:
      times: 3
      do:
        - choose:
            middle: [flip: middle]
            lowest: [run: ask, each_side: {of: $them, do: [turn_up: "top(lowest(hand.number, face = down))"]}]
            highest: [run: ask, each_side: {of: $them, do: [turn_up: "top(highest(hand.number, face = down))"]}]
        - set: {shown: {in: [middle, hand: all], face: up}}
        - {if: kinds($shown.number) > 1, do: [turn_down: $shown, end_turn]}
    rulebook: |-
      Show up to three cards, one by one. For each, do one of these:
      Flip a face-down card in the middle.
      Ask any player, even yourself, to show the lowest card in their hand that is not yet shown.
      Ask for the highest card in the same way.
  - collect: $shown
    rulebook: >-
      As soon as two of them differ, they are all hidden again and your turn ends. If all three
      match, keep them in front of you.

routines:
  ask:
    - choose_side: {among: all, where: "has(hand, face = down)", verb: ask, as: them}

end:
  - when: tiles >= 9 or has(area, number = 7)
    winners: achiever
    rulebook: You win as soon as you have three sets, or the set of 7s.

scenarios:
  - name: A card that differs ends the turn, and all are turned back
    zones: {hand 1: ["2", "9"], hand 2: ["3", "9"], hand 3: ["4", "9"]}
    play: [lowest, ask 2, lowest, ask 3, expect: {seat: 1, sees: {hand 3: ["?", "?"]}}]
  - name: Three alike are kept, and you can ask yourself
    zones: {hand 1: ["2", "9"], hand 2: ["3", "9"], hand 3: ["4", "9"]}
    play: [highest, ask 2, highest, ask 3, highest, ask 1, expect: {seat: 1, areas: [["9", "9", "9"], [], []]}]
  - name: The 7s win at once
    zones: {middle: ["7", "5"], hand 1: ["2", "3"], hand 2: ["7", "7", "9"], hand 3: ["4", "9"]}
    play: [lowest, ask 2, lowest, ask 2, middle, flip middle 1, expect: {winners: [0]}]
