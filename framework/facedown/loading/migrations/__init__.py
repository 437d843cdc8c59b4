"""Brings what users stored with an earlier release up to date: mods, saves and drafts."""
