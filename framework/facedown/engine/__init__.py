"""Plays compiled rules. Does no I/O and imports only the standard library."""
