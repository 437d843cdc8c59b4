# yaml-language-server: $schema=../../schemas/mod.json
format: 1
name: Classic memory
description: Flip two tiles. Keep a pair and go again. Most pairs wins.
version: "1.0"
order: 2

players: {min: 1, max: 8}

options:
  pairs: {type: integer, min: 1, max: 338, text: Pairs in the game (all unless set)}

tiles: [plains-walker]
deal: {sets_of: 2, count: $pairs}

turn:
  - id: flip
    flip: {count: 2, as: flipped}
  - id: match
    if: {same: $flipped}
    do: [collect: $flipped, play_again]
    else: [turn_down]

end:
  - id: empty
    text: The grid is empty.
    when: {at_most: [tiles_left, 0]}
    winners: {most: pairs}

rulings:
  tradition: These are the rules of the traditional game. Any two equal tiles are a pair.
