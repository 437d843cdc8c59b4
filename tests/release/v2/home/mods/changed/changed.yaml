# Made in the browser. Edit it as you like: it is not written again without your consent.
format: 1
name: Changed
description: Classic memory, with tiles of your own.
extends: classic-memory

tiles:
  - {name: a, copies: 2}
  - {name: b, copies: 2}
