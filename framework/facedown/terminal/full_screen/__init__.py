"""The full screen, on Textual: the start screen, the table and its board."""
