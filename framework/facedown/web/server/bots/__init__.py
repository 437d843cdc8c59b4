"""A server's bots live in other processes, so that their thinking holds up no reply."""
