name: Thin ice
description: Cross more floes each round. A crack costs a life, and the last one in wins.
players: {min: 2, max: 4}
tiles:
  - {name: Ice, copies: 10}
  - {name: Crack, copies: 6}
tracks:
  lives: {per_side: true, start: 3}

# The walk grows by a floe each round until the ice cannot bear it, so the game always ends.
turn:
  - repeat:
      times: {plus: [2, rounds]}
      do:
        - flip: {as: floe}
        - if: {has: {in: $floe, art: crack}}
          do:
            - turn_down
            - advance: {track: lives, to: {minus: [{track: lives}, 1]}}
            - {if: {at_most: [track: lives, 0]}, drop_out: me}
            - end_turn
  - turn_down

end:
  - text: Only one player is still dry.
    when: {at_most: [sides: playing, 1]}
    winners: {sides: playing}

scenarios:
  - name: A crack takes the last life
    grid: [[ice, crack, ., .]]
    tracks: {lives: [1, 3]}
    play: [flip a1, flip b1, expect: {winners: [1]}]
