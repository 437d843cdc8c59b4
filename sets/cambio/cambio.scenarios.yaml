# yaml-language-server: $schema=../../schemas/mod.json
scenarios:
  - name: Four cards each, hidden from their owner too, and one on the pile
    play:
      - expect:
          sizes: {cards 2: 4, pile: 1, deck: 43}
          sees: {cards 1: ["?", "?", "?", "?"]}
          moves: [deck, pile, call]
  - name: A card from the deck is seen in secret, and kept in place of one that goes on the pile
    zones:
      cards 1: [2-of-clubs, 3-of-clubs, 4-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [6-of-hearts, ...]
    play:
      - deck
      - expect: {sees: {hand 1: [6-of-hearts]}, moves: [keep, drop]}
      - keep
      - replace cards b1
      - expect: {seat: 1, zones: {cards 1: [., 6-of-hearts, ...]}, sees: {pile: [3-of-clubs, .]}}
  - name: The pile's top card takes the place of one of yours
    zones:
      cards 1: [2-of-clubs, 3-of-clubs, 4-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [...]
    play:
      - pile
      - replace cards a1
      - expect: {zones: {cards 1: [ace-of-hearts, ...]}, sees: {cards 1: ["?", ...], pile: [2-of-clubs]}}
  - name: A dropped 7 or 8 shows you one of your own, and a 9 or 10 one of another player's
    zones:
      cards 1: [2-of-clubs, 3-of-clubs, 4-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [8-of-hearts, 9-of-hearts, king-of-clubs, ...]
    play:
      - deck
      - drop
      - expect: {can: peek cards a1, cannot: peek cards a1 of side 2}
      - peek cards a1
      - deck
      - drop
      - expect: {can: peek cards a1 of side 1, cannot: peek cards a1}
      - peek cards b2 of side 1
      - deck
      - drop
      - expect: {seat: 1}
  - name: A dropped jack or queen exchanges two cards unseen
    zones:
      cards 1: [2-of-clubs, 3-of-clubs, 4-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [queen-of-hearts, ...]
    play:
      - deck
      - drop
      - give cards a1
      - take cards b2 of side 2
      - expect: {zones: {cards 1: [6-of-spades, ...], cards 2: [., ., ., 2-of-clubs]}}
  - name: An empty deck is made anew from the pile, less its top card
    zones: {deck: [], pile: [ace-of-hearts, ...]}
    play: [deck, expect: {zones: {pile: [ace-of-hearts]}, sizes: {deck: 42}}]
  - name: After a call the others have one turn, the lowest caller adds 0, and the next seat starts
    zones:
      cards 1: [2-of-clubs, 3-of-clubs, 4-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [king-of-clubs, ...]
    play:
      - call
      - expect: {seat: 1, cannot: call}
      - deck
      - drop
      - expect: {round: 2, seat: 1, scores: [0, 15], can: call, sizes: {deck: 43}}
  - name: A caller who only ties adds 10, and a red king counts -1
    zones:
      cards 1: [king-of-hearts, jack-of-clubs, ace-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [king-of-clubs, ...]
    play: [call, deck, drop, expect: {scores: [25, 15]}]
  - name: Once a round leaves a score at the limit, the lowest wins
    tracks: {score: [40, 35]}
    zones:
      cards 1: [2-of-clubs, 3-of-clubs, 4-of-clubs, 5-of-clubs]
      cards 2: [2-of-spades, 3-of-spades, 4-of-spades, 6-of-spades]
      pile: [ace-of-hearts]
      deck: [king-of-clubs, ...]
    play: [call, expect: {over: false}, deck, drop, expect: {winners: [0], scores: [40, 50]}]
