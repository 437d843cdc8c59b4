# yaml-language-server: $schema=../schemas/mod.json
name: Twelve cards
description: Trade your twelve cards down, and clear columns that match. The lowest score wins.
players: {min: 2, max: 8}
rulebook: {tile: card}
tiles:
  add: {each: {points: -2 to 12}, name: $points, copies: 10}
  change: {-2: {copies: 5}, 0: {copies: 15}}

zones:
  deck: {shape: pile, holds: all}
  pile: {shape: pile, seen_by: all}
  cards: {shape: grid, rows: 3, columns: 4, per_side: true}
tracks:
  score: {per_side: true}

round:
  setup:
    - send: {in: [pile, cards: all], to: deck, shuffle: true}
    - deal: {from: deck, to: cards, count: 12}
    - send: {top: deck, to: pile}
    - each_side: [flip: {in: cards, count: 2}]
    - {if: rounds = 0, play_next: {most: "total(cards.points, face = up)"}}
  until: last_turns_over
  score:
    - each_side: [turn_up: cards, send: {in: cards, where: same(column($tile)), to: pile}]
      rulebook: Everyone turns their cards face up, and puts any column that matches onto the pile.
    - each_side:
        - set: {sum: total(cards.points)}
        - if: is_side(caller) and $sum > 0 and $sum >= lowest(total(cards.points), among = rivals)
          set: {sum: $sum * 2}
        - advance: {track: score, by: $sum}
      rulebook: >-
        Everyone adds the points on their cards to their score. Whoever called the last turns adds
        them twice, unless they have fewer than each other player, or 0 or less.
    - play_next: caller

turn:
  - choose:
      draw:
        - if: not has(deck)
          send: {in: pile, not: top(pile), to: deck, shuffle: true}
        - send: {top: deck, to: pile}
        - choose: {keep: [run: replace], drop: [flip: cards]}
      take: [run: replace]
  - send: {in: cards, where: same(column($tile)), to: pile}
    rulebook: If all cards of one of your columns are face up and match, put them onto the pile.
  - if: not has(cards, face = down)
    do: last_turns
    rulebook: If all your cards are face up, call the last turns. Every other player has one more.

routines:
  replace:
    - pick: {in: cards, verb: replace, as: old}
    - turn_up: $old
    - swap: [$old, top(pile)]

end:
  - when: score >= 100
    winners: {fewest: score}

scenarios:
  - name: A column of three alike goes on the pile
    zones:
      pile: ["5"]
      cards 1: ["5", "12", "1", "1", "5", "2", "2", "2", "9", "3", "3", "4"]
      cards 2: ["0", "0", "1", "1", "2", "2", "3", "3", "4", "4", "6", "6"]
    play:
      - flip cards a1
      - flip cards a2
      - flip cards a1
      - flip cards b1
      - take
      - replace cards a3
      - expect: {seat: 1, zones: {pile: ["5", "5", "5", "9"]}}
  - name: Whoever closes the round without the lowest sum scores double
    zones:
      pile: ["5"]
      cards 1: ["9", "8", "7", "-", "-", "-", "-", "-", "-", "-", "-", "-"]
      cards 2: ["1", "2", "3", "-", "-", "-", "-", "-", "-", "-", "-", "-"]
    play:
      - flip cards a1
      - flip cards b1
      - flip cards a1
      - flip cards b1
      - take
      - replace cards c1
      - take
      - replace cards c1
      - expect: {round: 2, scores: [44, 10]}
