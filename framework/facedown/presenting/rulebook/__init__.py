"""The rulebook: its sections, their sentences and the picture of the set-up."""
