# yaml-language-server: $schema=../schemas/mod.json
name: Goofspiel
description: Bid in secret for each diamond. The highest bid takes it, and most points wins.
players: {min: 2, max: 3}
tiles: [standard-deck]

zones:
  prizes: {shape: pile, holds: {suit: diamonds}}
  box: {shape: pile, holds: all, seen_by: all, shown: false}
  offer: {shape: pile, seen_by: all}
  hand: {shape: hand, per_side: true}
  bid: {shape: hand, per_side: true}
  spent: {shape: hand, per_side: true, seen_by: all}

setup:  # a whole suit each
  - each_side: {of: 1, do: [send: {in: box, suit: spades, to: hand}]}
  - each_side: {of: 2, do: [send: {in: box, suit: hearts, to: hand}]}
  - each_side: {of: 3, do: [send: {in: box, suit: clubs, to: hand}]}

turn:  # one turn is a whole auction
  - send: {top: prizes, to: offer}
  - each_side:
      - pick: {in: hand, verb: bid, as: card}
        prompt: Bid a card, face down
      - send: {cells: $card, to: bid}
  - turn_up: {bid: all}
  - set: {best: {most: total(bid.number)}}
  - if: sides($best) = 1
    each_side: {of: $best, do: [collect: offer]}
    else: [discard: offer]  # on a tie nobody gets it
  - each_side: [send: {cells: bid, to: spent}]

end:
  - text: The last diamond is gone.
    when: not has(prizes or offer)
    winners: {most: total(number)}

scenarios:
  - name: The higher bid takes the prize, and bids are secret until all are in
    zones: {prizes: [king-of-diamonds, ...], hand 1: [2-of-spades, 3-of-spades], hand 2: [9-of-hearts, 3-of-hearts]}
    play: [bid hand 1, expect: {seat: 1, sees: {bid 1: ["?"]}}, bid hand 1, expect: {scores: [0, 13]}]
  - name: Nobody gets a tied prize
    zones: {prizes: [king-of-diamonds, ...], hand 1: [2-of-spades, 3-of-spades], hand 2: [9-of-hearts, 3-of-hearts]}
    play: [bid hand 2, bid hand 2, expect: {scores: [0, 0]}]
