"""Playing in a terminal: line by line, or on the full screen."""
