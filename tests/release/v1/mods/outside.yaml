# Every word of the outside plugin.
extends: outside-base
players: {min: 2, max: 3}
markers: {pawn: {locks: true}}
tracks: {gold: {per_side: true}}
dice: {die: [1, 2, 3]}
routines: {tidy: [turn_down]}
abilities:
  owl: {offered: flip, do: [peek]}
  spare: {offered: flip, do: [say: spare]}
turn:
  - bid: {most: 3, as: stake}
  - {id: flip, flip: {count: 2, as: flipped}}
  - sampler:
      cells: {in: $flipped, shiny: true}
      held: shiny
      marker: pawn
      track: gold
      tile: owl
      tiles: [lark, owl]
      when: rich
      whens: [rich, has: {face: up}]
      amount: glitter
      amounts: [1, $stake]
      gifts: [outside/spare]
      as: marked
      do: [take]
  - fork: {quiet: [], loud: [say: Hello], noisy: [tumble]}
  - twice: tidy
  - bundle: [draw: {face: down}]
  - {if: {equal: [$stake, 3]}, leave: }
  - say: The turn is over.
end:
  - {when: {rich: 9}, winners: achiever}
  - {when: {at_least: [turns, 10]}, winners: {nearest: {of: glitter, to: 4}}}
