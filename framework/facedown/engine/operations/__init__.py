"""All that a step can do to a state, and how the rules' use of a secret is noted."""
