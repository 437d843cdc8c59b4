# yaml-language-server: $schema=../../schemas/mod.json
name: Go fish
description: Ask for the cards that you need, and remember who asked for what. Most books wins.
version: "1.0"
since_release: 2
order: 11

players: {min: 2, max: 6}
tiles: [standard-deck]

zones:
  pond: {shape: pile, holds: all}
  hand: {shape: hand, per_side: true}
  books: {shape: pile, per_side: true, seen_by: all}

setup:
  - id: deal
    deal: {from: pond, to: hand, count: {look_up: {key: sides, table: {2: 7, 4: 5}}}}
  - each_side: [run: lay-down]

pass_over: [not: {has: hand}, not: {has: pond}]

turn:
  - id: refill
    if: {not: {has: hand}}
    send: {top: pond, to: hand}
  - id: whom
    choose_side: {among: {among: rivals, where: {has: hand}}, verb: ask, as: them}
  - id: ask
    if: {anyone: $them}
    do:
      - id: rank
        name: {trait: rank, from: hand, as: wanted}
        prompt: Name a rank that you hold
      - consult:
          trait: {name: rank, is: $wanted}
          among: {hand: $them}
          quiet: true
          as: catch
          then: [turn_up: $catch, send: {cells: $catch, to: hand}, play_again]
          otherwise: [say: Go fish!, run: fish]
    else: [send: {top: pond, to: hand}]
  - id: books
    run: lay-down

routines:
  fish:
    - send: {top: pond, to: hand, as: drawn}
    - consult:
        trait: {name: rank, is: $wanted}
        among: $drawn
        quiet: true
        then: [turn_up: $drawn, turn_down: $drawn, play_again]
  lay-down:
    - consult:
        sets_of: 4
        by: rank
        among: hand
        quiet: true
        as: book
        then: [send: {cells: $book, to: books}]

end:
  - id: books
    text: The last book is laid down.
    when: {not: {has: [pond, hand: all]}}
    winners: {most: {called: {name: books, number: {pairs: {size: 4, by: rank, in: books}}}}}
