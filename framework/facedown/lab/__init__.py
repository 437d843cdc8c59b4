"""For designers and researchers: checking mods, simulating games, and learning environments."""
