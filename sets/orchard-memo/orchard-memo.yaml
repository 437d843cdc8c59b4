# yaml-language-server: $schema=../../schemas/mod.json
format: 1
name: Orchard Memo
description: Roll, find the fruit, and fill your baskets together before the crow arrives.
version: "1.0"
order: 3

players: {min: 1, max: 4}

options:
  crow_steps: {default: 9, min: 1, max: 100, text: Crow rolls that lose the game}

tiles:
  - {name: Apple, copies: 4}
  - {name: Pear, copies: 4}
  - {name: Cherry, copies: 4}
  - {name: Plum, copies: 4}

grid: {rows: 4, columns: 4}
deal: {evenly_by: type}
tracks:
  crow: {length: $crow_steps}
dice:
  die: [each: type, basket, crow]

rulebook:
  first: >-
    Whoever last saw a crow starts, or else the youngest (on a screen, the first seat). Play passes
    to the left.
  other_tiles:
    fruit: tile
    most fruit: most tiles
    "The fruits, their numbers, the die's": The die's
    "A fruit: that is the fruit": "A tile's word or picture: that is the tile"
    is the right fruit: is that tile or one that belongs with it
    fruit that has run out: tile that is no longer in the grid

turn:
  - id: roll
    roll:
      as: wanted
      faces:
        crow: [advance: crow, end_turn]
        basket:
          - name: {trait: type, as: wanted}
    rulebook:
      heading: Roll the die
      text: |-
        It tells you what to do:
        A fruit: that is the fruit to look for.
        The basket: say which fruit you want to look for.
        The crow: move the crow one space along its track. Your turn is over.
  - id: flip
    find:
      is: $wanted
      trait: type
      as: found
      then: [collect: $found]
    rulebook:
      heading: Look for the fruit
      text: >-
        Turn one tile face up. If it is the right fruit, put it in your basket, in front of you. If
        not, let everyone see it and turn it back.

end:
  - id: harvest
    text: The last fruit is in a basket.
    when: tiles_left = 0
    winners: everybody
    rulebook: You play together against the crow. You all win when the last fruit is in a basket.
  - id: crow
    text: The crow has arrived.
    when: crow >= $crow_steps
    winners: nobody
    rulebook: You all lose if the crow first moves $crow_steps space(s), to the end of its track.

# Where the printed rules were silent or not available. An owner of the box can correct them above.
rulings:
  pieces: The fruits, their numbers, the die's faces and the track's length are this edition's own.
  none-left: A roll of a fruit that has run out still gives a flip.

looks:
  apple: {symbol: ●, colour: green, picture: pictures/apple.svg}
  pear: {symbol: ▲, colour: yellow, picture: pictures/pear.svg}
  cherry: {symbol: ♥, colour: red, picture: pictures/cherry.svg}
  plum: {symbol: ◆, colour: blue, picture: pictures/plum.svg}
  basket: {symbol: ∪, colour: brown, picture: pictures/basket.svg}
  crow: {symbol: ▼, colour: grey, picture: pictures/crow.svg}
  back: {colour: "#3f7d3a", picture: pictures/back.svg}
