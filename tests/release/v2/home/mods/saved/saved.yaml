# Made in the browser. Edit it as you like: it is not written again without your consent.
format: 1
name: Saved
description: Classic memory, with tiles of your own.
extends: classic-memory

tiles:
  - {name: Sea, art: sea, picture: pictures/sea-fa1d99e94f.jpg, label: false}
  - {name: Meer, art: sea}
  - {name: 2 + 5, art: 2-+-5}
  - {name: '7', art: 2-+-5}
  - {name: 3 + 4, art: 2-+-5}
  - {name: '7', art: 2-+-5}
