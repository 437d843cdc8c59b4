# yaml-language-server: $schema=../schemas/mod.json
name: Old Maid
description: Draw blind from your neighbour and throw out pairs. Do not be left with the odd queen.
players: {min: 2, max: 5}
extends: standard-deck
tiles: {remove: queen-of-clubs}  # one queen has no partner

zones:
  deck: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  thrown: {shape: pile, seen_by: all}

setup:
  - deal: {from: deck, to: hand}
  - each_side: [run: throw-pairs]

turn:
  # The player before you mixes their cards and offers them, face down.
  - shuffle: {hand: previous}
  - pick: {hand: previous, verb: draw, as: card}
  - send: {cells: $card, to: hand}
  - run: throw-pairs

routines:
  throw-pairs:
    - consult: {sets_of: 2, by: rank, in: hand, quiet: true, as: twins, then: [send: {cells: $twins, to: thrown}]}
    - drop_out: {among: playing, where: not has(hand)}  # an empty hand is safe

end:
  - id: old-maid
    text: Only the odd queen is left.
    when: has(hand) and together(tiles(hand)) = 1
    winners: others

scenarios:
  - name: Whoever keeps the queen loses
    zones: {hand 1: [5-of-clubs, queen-of-spades], hand 2: [5-of-hearts]}
    play: [draw hand 1 of side 2, expect: {over: true, winners: [1]}]
  - name: A player whose last card is drawn is safe, and is passed over
    players: 3
    zones: {hand 1: [5-of-clubs], hand 2: [5-of-hearts, 7-of-clubs, queen-of-spades], hand 3: [7-of-hearts]}
    play: [draw hand 1 of side 3, expect: {playing: [0, 1], seat: 1}]
  - name: Drawing your last twin leaves the other player with the queen
    zones: {hand 1: [5-of-clubs], hand 2: [5-of-hearts, queen-of-spades]}
    play: [draw hand 1 of side 2, expect: {winners: [0]}]
