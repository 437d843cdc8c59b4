name: Climbers
description: Beat the top card or pass, which gives the next player a free lead. Shed all to win.
players: {min: 2, max: 2}
tiles:
  - each:
      rank: [1, 2, 3, 4, 5, 6, 7, 8]
    name: Rung $rank
    copies: 3

zones:
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  pile: {shape: pile, seen_by: all}
tracks:
  to_beat: {}

setup:
  - deal: {from: deck, to: hand, count: 9}

turn:
  - choose:
      climb:
        - pick:
            in: hand
            valued: {trait: rank, at_least: {plus: [{track: to_beat}, 1]}}
            verb: play
            as: card
        - send: {cells: $card, to: pile, as: laid}
        - advance: {track: to_beat, to: {total: {trait: rank, in: $laid}}}
      pass:
        - only_if:
            more_than: [track: to_beat, 0]
            do: [advance: {track: to_beat, to: 0}]

end:
  - text: A hand is empty.
    when: {not: {has: hand}}
    winners: achiever

scenarios:
  - name: An equal card does not climb, and a free lead cannot be passed
    zones: {hand 1: [rung-5, rung-1], hand 2: [rung-5, rung-2]}
    play:
      - climb
      - play hand 1
      - expect: {moves: [pass]}
      - pass
      - expect: {moves: [climb]}
      - climb
      - play hand 1
      - expect: {winners: [0]}
