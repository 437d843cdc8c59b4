extends: ../../examples/three-alike.yaml
players: {max: 4}
end: [{when: tiles >= 3, winners: achiever}]
