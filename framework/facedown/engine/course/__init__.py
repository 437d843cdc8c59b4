"""The course of a game: its set-up, turns and rounds, abilities and endings."""
