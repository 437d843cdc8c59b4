name: Three posts
description: Carry your tower to the last post, one ring at a time and never onto a smaller one.
players: {min: 1, max: 2}
options:
  rings: {default: 3, min: 2, max: 6}
tiles:
  - {each: {size: [1, 2, 3, 4, 5, 6]}, name: Ring $size, if: $size <= $rings, copies: 2}
zones:
  box: {shape: hand, per_side: true, seen_by: all, holds: {copies: 1}}
  rest: {shape: pile, holds: all, shown: false}
  posts: {shape: grid, rows: 6, columns: 3, per_side: true, seen_by: all}

# Each ring has a row of its own, so a smaller one in its column lies on top of it.
setup:
  - each_side:
      - repeat:
          times: $rings
          do: [send: {top: {lowest: {trait: size, of: box}}, to: {in: posts, place: [1, 4, 7, 10, 13, 16]}}]

turn:
  - set: {covered: {toward: {of: {in: posts, face: up}, direction: down}}}
  - pick: {in: posts, not: $covered, verb: lift, as: ring}
  - pick: {in: posts, row: $ring, not: [$covered, $ring], gaps: true, verb: drop, as: spot}
  - {if: cells($spot) = 1, send: {cells: $ring, to: $spot}}

end:
  - text: The tower stands on the last post.
    when: tiles(posts, place = [3, 6, 9, 12, 15, 18]) = $rings
    winners: achiever
