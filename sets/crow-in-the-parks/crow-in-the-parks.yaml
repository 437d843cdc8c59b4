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

end:
  change:
    pairs:
      text: You have collected enough pairs between you.
      when: {at_least: [together: pairs, $pairs_to_win]}
      winners: everybody
    stacks: {winners: nobody}
  add:
    - id: crow
      text: The crow has arrived.
      when: {at_least: [track: crow, $crow_steps]}
      winners: nobody
