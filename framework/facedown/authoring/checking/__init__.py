"""`facedown check`: everything that can be found wrong with a mod."""
