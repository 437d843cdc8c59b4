"""Playing in the browser, and printing: everything that has pictures."""
