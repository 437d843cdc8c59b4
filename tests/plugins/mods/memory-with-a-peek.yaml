extends: classic-memory
name: Memory with a peek
description: After your flips, you may look at one tile in secret.
options: {pairs: 8}
turn:
  add:
    - choose:
        pass: []
        look: [peek: {count: 1}]
