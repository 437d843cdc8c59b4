"""The lobby's page for making a game."""
