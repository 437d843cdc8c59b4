name: Ever higher
description: Flip a higher number than the last one, or lose a life. The last one in wins.
players: {min: 2, max: 4}
tiles:
  - each:
      height: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    name: Peak $height
tracks:
  lives: {per_side: true, start: 4}
  bar: {}

# The peak that wins a climb leaves the game, or whoever found the 12 would flip it every time.
turn:
  - flip: {as: peak}
  - set: {reached: {total: {trait: height, in: $peak}}}
  - if: {more_than: [$reached, track: bar]}
    do: [advance: {track: bar, to: $reached}]
    else:
      - discard: {face: up, valued: {trait: height, is: {track: bar}}}
      - turn_down
      - advance: {track: bar, to: 0}
      - advance: {track: lives, to: {minus: [{track: lives}, 1]}}
      - if: {at_most: [track: lives, 0]}
        drop_out: me
        else: [play_again]

end:
  - text: Only one climber is left.
    when: {at_most: [sides: playing, 1]}
    winners: {sides: playing}
  - text: The last peak is gone.
    when: {at_most: [tiles_left, 0]}
    winners: {most: {track: lives}}

scenarios:
  - name: A lower peak costs a life, the higher one leaves, and the loser starts afresh
    grid: [[peak-9, peak-4, ., .]]
    play:
      - flip a1
      - flip b1
      - expect: {seat: 1, tracks: {lives: [4, 3], bar: 0}, grid: {a1: empty, b1: down}}
