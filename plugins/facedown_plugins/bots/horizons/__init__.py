"""How far the search looks, and what it makes of the positions where it stops."""
