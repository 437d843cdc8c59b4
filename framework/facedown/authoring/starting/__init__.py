"""`facedown new`: a starter, or a game made of photos or a list."""
