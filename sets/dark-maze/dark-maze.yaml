# yaml-language-server: $schema=../../schemas/mod.json
name: Dark maze
description: Feel your way to the treasure, and remember where the walls were. From age 6.
version: "1.0"
since_release: 2
order: 15

players: {min: 2, max: 4}
options:
  treasures: {default: 3, min: 1, max: 20, text: Treasures that win}
  walls: {default: 6, min: 0, max: 8, text: Hidden walls}

tiles:
  - {name: Wall, copies: $walls, symbol: ▓, colour: brown, picture: pictures/wall.svg}
  - {name: Floor, copies: {minus: [25, $walls]}, symbol: ·, colour: grey, picture: pictures/floor.svg}
grid: {rows: 5, columns: 5}

markers:
  pawn: {per_side: true}
  treasure:
tracks:
  treasures: {per_side: true, length: $treasures}
dice:
  die: [1, 2, 2, 3, 3, 4]

setup:
  - id: build
    shuffle:
      until:
        - not: {has: {in: [a1, e1, a5, e5], not: {art: floor}}}
        - not: {has: {art: floor, not: {connected: {of: a1, through: {art: floor}}}}}
  - each_side: [run: go-home]
  - run: hide-treasure

turn:
  - id: roll
    roll: {as: steps}
  - id: walk
    repeat:
      times: $steps
      do:
        - id: step
          pick: {adjacent: {under: pawn}, verb: step, as: next}
          prompt: Take a step (you rolled $steps)
        - consult:
            art: floor
            among: $next
            quiet: true
            then: [put: {marker: pawn, at: $next}]
            otherwise: [turn_up: $next, turn_down: $next, run: go-home, end_turn]
        - id: found
          if: {has: {in: $next, under: treasure}}
          do: [advance: treasures, run: hide-treasure, end_turn]

routines:
  go-home:
    - put: {marker: pawn, at: {place: {look_up: {key: seat, table: {1: 1, 2: 25, 3: 5, 4: 21}}}}}
  hide-treasure:
    - consult:
        art: floor
        among: {not: [a1, e1, a5, e5, under: {marker: pawn, of: all}]}
        random: true
        quiet: true
        as: spot
    - put: {marker: treasure, at: $spot}

end:
  - id: treasures
    text: The deciding treasure is found.
    when: {at_least: [track: treasures, $treasures]}
    winners: {most: {track: treasures}}
turn_limit: 1000000

looks:
  pawn: {symbol: ♟, picture: pictures/pawn.svg}
  treasure: {symbol: ◆, colour: yellow, picture: pictures/treasure.svg}
  treasures: {symbol: ◆, colour: yellow, picture: pictures/treasures.svg}
  back: {colour: "#242a45", picture: pictures/back.svg}
