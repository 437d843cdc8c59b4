tiles:
  - {name: Owl, copies: 12, traits: {points: 3}}
  - {name: Lark, copies: 12, traits: {points: 1}}
  - {name: Wren, copies: 12}
grid: {rows: 3, columns: 3}
stacks: 2
