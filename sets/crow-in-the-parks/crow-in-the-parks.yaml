# yaml-language-server: $schema=../../schemas/mod.json
extends: plains-walker
name: Crow in the Parks
description: Plains Walker together. Collect enough pairs between you before the crow arrives.
version: "1.0"
order: 9

players: {min: 1, max: 4, teams: null}
rulings: {remove: teams}

options:
  rows: 4
  columns: 4
  pairs_to_win: {default: 5, text: Pairs that all players need between them}
  crow_steps: {default: 7, min: 1, max: 100, text: Crow rolls that lose the game}

tracks:
  crow: {length: $crow_steps}
dice:
  die: [sun, water, forest, mountain, crow, crow]
looks:
  crow: {symbol: ▼, colour: grey, picture: pictures/crow.svg}

turn:
  add:
    - id: roll
      before: flip
      roll:
        as: rolled
        faces:
          crow: [advance: crow]
          else: [activate: $rolled]
      rulebook:
        heading: Roll
        text: >-
          On a crow, move the crow one space along its track. On any other face, refresh your
          ability of that type. Either way, your turn goes on.

end:
  change:
    pairs:
      text: You have collected enough pairs between you.
      when: together(pairs) >= $pairs_to_win
      winners: everybody
      rulebook: >-
        You play together, but each keep your own tiles: a pair is two tiles of the same park in
        front of one player. You all win as soon as you have $pairs_to_win pair(s) between you.
    stacks:
      winners: nobody
      rulebook: You all lose when a stack is empty and at most one stack still has tiles.
  add:
    - id: crow
      text: The crow has arrived.
      when: crow >= $crow_steps
      winners: nobody
      rulebook: You also lose when the crow has moved $crow_steps space(s), to the end of its track.
