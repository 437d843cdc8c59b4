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
    rulebook:
      heading: Flip
      text: Turn any two tiles face up, one after the other, so that everyone can see them.
  - id: match
    if: same($flipped)
    do: [collect: $flipped, play_again]
    else: [turn_down]
    rulebook:
      heading: Are they a pair?
      text: >-
        If they match, keep the pair and go again. If not, turn them face down where they lie, and
        try to remember them.

end:
  - id: empty
    text: The grid is empty.
    when: tiles_left = 0
    winners: {most: pairs}
    rulebook: >-
      The game ends when no tiles are left. Whoever has the most pairs wins. Players who are tied
      share the win.

rulings:
  tradition: These are the rules of the traditional game.
