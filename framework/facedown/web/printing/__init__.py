"""A game on paper: one HTML file to print, cut out and play."""
