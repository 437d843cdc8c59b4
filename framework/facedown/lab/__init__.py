"""Measuring: simulation, its figures, and the environment for learning agents."""
