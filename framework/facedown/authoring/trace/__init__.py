"""Says which rule ran and why another did not. It tells every secret, so it is for authors."""
