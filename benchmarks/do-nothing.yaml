# Four abilities that can be refreshed and do nothing, to measure others against.
abilities:
  sun: &nothing {offered: take, if: {at_least: [0, 1]}, do: []}
  water: *nothing
  forest: *nothing
  mountain: *nothing
