# yaml-language-server: $schema=../schemas/mod.json
name: Market day
description: Look under two stalls and buy from one. Most points after a few rounds wins.

players: {min: 2, max: 4}
options:
  rounds: {default: 5, min: 1, max: 6, text: Rounds in a game}

tiles:
  - {name: Saffron, copies: 3, traits: {points: 5}}
  - {name: Cheese, copies: 6, traits: {points: 3}}
  - {name: Bread, copies: 9, traits: {points: 2}}
  - {name: Turnip, copies: 12, traits: {points: 1}}
  - {name: Bad egg, copies: 6, traits: {points: -2}}
grid: {rows: 3, columns: 3}
stacks: 1

turn:
  - id: flip
    flip: {count: 2}
  - id: take
    take:
  - id: restock
    draw: {face: down}
  - turn_down

end:
  - id: closing
    text: The market closes.
    when: rounds >= $rounds
    winners: {most: total(points)}

scenarios:
  - name: The last seat still gets its turn, and points decide
    options: {rounds: 1}
    grid: [[bread, turnip, saffron]]
    play:
      - flip a1
      - flip b1
      - take a1
      - draw 1
      - flip b1
      - flip c1
      - take c1
      - expect: {over: false}
      - draw 1
      - expect: {winners: [1], turn: 2}
