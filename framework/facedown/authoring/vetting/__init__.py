"""Tries the settings of a form, so that a lobby offers what works and explains what does not."""
