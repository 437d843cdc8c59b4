name: Who is it
description: Ask about a rival's face, then name it. A wrong name loses.
players: {min: 2, max: 2}
options:
  lives: {default: 1, min: 1, max: 20, text: Wrong names that lose}
tiles:
  - {each: {hair: [red, black, grey], eyes: [blue, brown], hat: [cap, bare]}, name: $hair $eyes $hat}
zones:
  deck: {shape: pile, holds: all}
  face: {shape: hand, per_side: true}
tracks: {right: {per_side: true}, wrong: {per_side: true}}
setup: [deal: {from: deck, to: face, count: 1}]

turn:
  - choose:
      hair: [name: {trait: hair, as: hair}, consult: {in: {face: next}, hair: $hair}]
      eyes: [name: {trait: eyes, as: eyes}, consult: {in: {face: next}, eyes: $eyes}]
      hat: [name: {trait: hat, as: hat}, consult: {in: {face: next}, hat: $hat}]
      accuse:
        - name: {trait: art, as: who}
        - referee: [{if: "has(face(next), art = $who)", advance: right, else: [advance: wrong]}]

end:
  - {id: right, when: right = 1, winners: achiever}
  - {id: wrong, when: wrong = $lives, winners: others}
