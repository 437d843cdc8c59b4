"""Rule tests in YAML: an arranged deal, moves, and what must then be so."""
