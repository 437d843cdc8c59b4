# yaml-language-server: $schema=../../schemas/mod.json
name: Animal trail
description: Each tile must share its animal or its place with the last. A miss puts you out.
version: "1.0"
since_release: 2
order: 14

players: {min: 2, max: 4}
options:
  rounds_to_win: {default: 3, min: 1, max: 20, text: Rounds that win the game}

tiles:
  - each:
      animal: {Fox: {sign: ▲}, Owl: {sign: ◆}, Frog: {sign: ●}, Bear: {sign: ■}}
      place: {forest: {ground: green}, snow: {ground: white}, desert: {ground: yellow}, sea: {ground: blue}}
    name: $animal in the $place
    symbol: $sign
    colour: $ground
    picture: pictures/$art.svg

grid: {rows: 4, columns: 4}
markers:
  trail:   # marks the tile to follow
tracks:
  wins: {per_side: true, length: $rounds_to_win}
variables:
  first_out: {holds: side, lasts: round}

setup:
  - id: first-look
    each_side: [peek: {count: 2}]

round:
  until: {at_most: [sides: playing, 1]}
  score:
    - each_side: [advance: wins]
    - turn_down
    - lift: trail
    - play_next: $first_out

turn:
  - id: flip
    flip: {as: new}
    prompt: Flip a tile. After the first, it must share the last one's animal or place
  - id: fit
    if:
      any:
        - not: {has: $new}  # every tile is face up already
        - - has: {under: trail}
          - not: {same: {cells: [$new, under: trail], by: animal}}
          - not: {same: {cells: [$new, under: trail], by: place}}
    do:
      - {if: {not: {anyone: $first_out}}, mark_side: {sides: me, as: first_out}}
      - drop_out
  - put: {marker: trail, at: $new}

end:
  - id: wins
    text: The deciding round is won.
    when: {at_least: [track: wins, $rounds_to_win]}
    winners: {most: {track: wins}}

looks:
  trail: {symbol: ➜, colour: orange}
  wins: {symbol: ✿, picture: pictures/wins.svg}
  back: {colour: "#4f6b45", picture: pictures/back.svg}
