# yaml-language-server: $schema=../../schemas/mod.json
name: Opposites
description: Memory for young readers. Find each word's opposite.
version: "1.0"
order: 17
extends: classic-memory

options:
  pairs: {default: 8, max: 20, text: Pairs in the game}

tiles:
  - pairs: [
      [hot, cold], [day, night], [big, small], [fast, slow], [wet, dry],
      [up, down], [full, empty], [loud, quiet], [happy, sad], [early, late],
      [push, pull], [open, shut], [near, far], [hard, soft], [asleep, awake],
      [clean, dirty], [first, last], [inside, outside], [thick, thin], [question, answer],
    ]

rulings:
  tradition: These are the rules of the traditional game, but a pair is a word and its opposite.
