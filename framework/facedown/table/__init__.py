"""Sessions: seats, bots, saves and undo."""
