"""Reads a photo of any size, depth and colour space as a small upright sRGB image."""
