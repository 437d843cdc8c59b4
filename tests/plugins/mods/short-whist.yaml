name: Short whist
description: Follow suit if you can. Spades are trumps, and most tricks after three deals wins.
players: {min: 2, max: 4}
tiles:
  - each:
      suit: [spades, hearts, clubs, diamonds]
      rank: [1, 2, 3, 4, 5, 6]
    name: $rank of $suit

zones:
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  played: {shape: hand, per_side: true, seen_by: all}
  spent: {shape: pile, seen_by: all}
tracks:
  tricks: {per_side: true}

round:
  setup:
    - send: {cells: spent, to: deck}
    - shuffle: deck
    - deal: {from: deck, to: hand, count: {look_up: {key: sides, table: {2: 9, 3: 7, 4: 6}}}}

turn:  # one turn is a whole trick
  - pick: {in: hand, verb: lead, as: card}
  - send: {cells: $card, to: played}
  - set: {led: played.suit}
  - each_side:
      of: rivals
      do:
        - if: {has: {in: hand, trait: {name: suit, is: $led}}}
          pick: {in: hand, trait: {name: suit, is: $led}, verb: play, as: card}
          else: [pick: {in: hand, verb: play, as: card}]
        - send: {cells: $card, to: played}
  - if: {has: {played: all, trait: {name: suit, is: spades}}}
    set: {led: spades}
  - set:
      taker: {most: {total: {trait: rank, in: {in: played, trait: {name: suit, is: $led}}}}}
  - each_side: {of: $taker, do: [advance: tricks]}
  - send: {cells: {played: all}, to: spent}
  - if: {has: hand}
    play_next: $taker
    else: [end_round]

end:
  - text: The last deal is played out.
    when: {at_least: [rounds, 3]}
    winners: {most: {track: tricks}}

scenarios:
  - name: Suit must be followed, and a trump takes the trick and the lead
    zones:
      hand 1: [6-of-hearts, 6-of-clubs, 1-of-clubs]
      hand 2: [1-of-spades, 2-of-hearts, 3-of-spades]
    play:
      - lead hand 1
      - expect: {moves: [play hand 2]}
      - play hand 2
      - lead hand 1
      - play hand 1
      - expect: {seat: 1, tracks: {tricks: [1, 1]}}
