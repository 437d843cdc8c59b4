"""`simulate`: many games of the same bots, and their figures."""
