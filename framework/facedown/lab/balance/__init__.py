"""`balance`: trials of bots against each other, and what they tell a designer."""
