"""The game master, which answers the messages of screens. It does no I/O of its own."""
