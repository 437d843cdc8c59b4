"""Wraps the game master in HTTP and WebSockets."""
