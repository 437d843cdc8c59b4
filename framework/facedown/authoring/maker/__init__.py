"""Makes a mod from pairs of words and photos, for somebody who writes no YAML."""
