"""The author's table: a game that follows its files, with no secrets and no way that is final."""
